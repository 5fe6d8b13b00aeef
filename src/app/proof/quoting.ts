import type { Context } from '../../domain/context.js';
import { SourceText, titleInSource } from '../../domain/failure/source.js';
import { maskSecrets } from '../../domain/secrets.js';
import type { Evidence, FailedTest, Frame } from '../../domain/shapes/evidence.js';
import { versionOf } from './change.js';

export type ReadSource = (path: string) => Promise<SourceText | undefined>;

/**
 * Returns a reader that parses each file only once. `read` takes a path relative to the project's root, and
 * returns that file's bytes.
 */
export function sourceReader(read: (path: string) => Buffer | undefined): ReadSource {
  const known = new Map<string, Promise<SourceText | undefined>>();
  const parse = async (path: string) => {
    const { text, outline } = await versionOf(path, read(path));
    return text === undefined ? undefined : new SourceText(text, outline);
  };
  return (path) => {
    if (!known.has(path)) known.set(path, parse(path));
    return known.get(path) as Promise<SourceText | undefined>;
  };
}

async function quoteFrame(ctx: Context, frame: Frame, sourceOf: ReadSource): Promise<Frame> {
  const source = await sourceOf(frame.file);
  if (!source) return frame;
  const code = maskSecrets(source.codeAt(frame.line), ctx.env);
  return { ...frame, function: source.functionAt(frame.line)?.name || undefined, code };
}

/**
 * Quotes a test's source around its failing line. If no stack frame is in the test's file, it quotes from the
 * start of the test.
 */
export async function quoteTest(
  ctx: Context,
  { name, file, frames }: Pick<FailedTest, 'name' | 'file' | 'frames'>,
  sourceOf: ReadSource,
): Promise<string | undefined> {
  const source = file === undefined ? undefined : await sourceOf(file);
  const lines = frames?.flatMap((frame) => (frame.file === file ? frame.line : [])) ?? [];
  // Prefer a frame inside the test itself, since the innermost frame may be in a helper in the same file.
  const failing = lines.find((each) => source?.isInTest(each)) ?? lines.at(-1);
  const line = failing ?? source?.lineOfTest(titleInSource(name));
  const text = line && source?.testAt(line, { marked: failing !== undefined });
  return text ? maskSecrets(text, ctx.env) : undefined;
}

/**
 * Adds each reported test's source, and the code at its stack frames, to the evidence. Call it while the
 * files are still as they were when the tests ran.
 */
export async function withSources(ctx: Context, evidence: Evidence, sourceOf: ReadSource): Promise<Evidence> {
  const quoted = async (test: FailedTest): Promise<FailedTest> => {
    if (!test.id) return test;
    const frames =
      test.frames && (await Promise.all(test.frames.map((each) => quoteFrame(ctx, each, sourceOf))));
    return { ...test, frames, source: await quoteTest(ctx, test, sourceOf) };
  };
  return { ...evidence, tests: await Promise.all(evidence.tests.map(quoted)) };
}
