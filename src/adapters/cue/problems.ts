import * as v from 'valibot';
import { isNode, LineCounter, parseDocument } from 'yaml';
import { resolveSpec } from '../../domain/beads/generate.js';
import type { Env } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import { describeIssue, fieldNames, FORMAT_VERSION } from '../../domain/shapes/common.js';
import { Config } from '../../domain/shapes/config.js';
import { Spec } from '../../domain/shapes/spec.js';
import type { RecordKinds } from '../../domain/store/fold.js';
import { canonical } from '../../domain/text.js';
import { linesOf, parseLine } from '../store/log-lines.js';
import { parseOwnForm } from '../store/spec-file.js';
import { type CueProblem, evaluateCueText } from './evaluate.js';
import { locator, type TextPosition } from './locate.js';

type FieldPath = (string | number)[];

const newer = (version: unknown) =>
  `format version ${String(version)} is not ${FORMAT_VERSION}, which this intent knows`;

function shapeProblems(
  shape: v.GenericSchema,
  value: unknown,
  find: (path: FieldPath) => TextPosition,
): CueProblem[] {
  return (v.safeParse(shape, value).issues ?? []).slice(0, 200).map((issue) => ({
    ...find((issue.path ?? []).map(({ key }) => key as string | number)),
    message: describeIssue(issue, fieldNames(shape)),
  }));
}

/** Reports a duplicate key, an unknown requirement or a cycle, at the position of the behaviour concerned. */
function linkProblems(spec: Spec, find: (path: FieldPath) => TextPosition): CueProblem[] {
  try {
    resolveSpec(spec);
    return [];
  } catch (error) {
    if (!(error instanceof IntentError)) throw error;
    const { message, code } = error;
    const names = (text?: string) => [`"${text}"`, `${text} ->`].some((mark) => message.includes(mark));
    const field = code === 'duplicate_key' ? 'key' : 'requires';
    const index = spec.behaviors.findLastIndex(
      (each) => each[field] && (names(each.key) || names(each.name)),
    );
    return [{ ...find(['behaviors', index, field]), message }];
  }
}

export async function specProblems(text: string, env: Env): Promise<CueProblem[]> {
  let value: unknown;
  try {
    value = parseOwnForm(text) ?? (await evaluateCueText(text, '', env));
  } catch (error) {
    if (error instanceof IntentError) return (error.data as { problems: CueProblem[] }).problems;
    throw error;
  }
  const { version = FORMAT_VERSION, spec } = (value ?? {}) as { version?: unknown; spec?: object | null };
  const find = (path: FieldPath) => locator(text)(path);
  if (version !== FORMAT_VERSION) return [{ ...find(['version']), message: newer(version) }];
  const [only, ...others] = Object.entries(spec ?? {});
  if (!only || others.length > 0)
    return [{ ...find(['spec']), message: 'the file must hold one spec: "NAME": {…}' }];
  let locate: typeof find | undefined;
  const within = (path: FieldPath) => {
    locate ??= locator(text);
    return locate(['spec', only[0], ...path]);
  };
  const parsed = v.safeParse(Spec, only[1]);
  return parsed.success ? linkProblems(parsed.output, within) : shapeProblems(Spec, only[1], within);
}

/**
 * Validates a log line by line, as the store reads it. A CUE evaluator would take a minute for 10,000
 * records.
 */
export function logProblems(bytes: Buffer, kinds: RecordKinds): CueProblem[] {
  const problems: CueProblem[] = [];
  const seen = new Map<string, { line: number; offset: number }>();
  let line = 0;
  for (const [text, offset] of linesOf(bytes)) {
    line += 1;
    const at = { line, column: 1 };
    const read = parseLine(text);
    if (read.type === 'damaged') problems.push({ ...at, message: read.problem });
    if (read.type === 'version' && read.version !== FORMAT_VERSION)
      problems.push({ ...at, message: newer(read.version) });
    if (read.type !== 'record') continue;
    const { kind, key, body } = read;
    const first = seen.get(`${kind} ${key}`);
    if (!first) seen.set(`${kind} ${key}`, { line, offset });
    else if (canonical(parseLine(linesOf(bytes, first.offset).next().value?.[0] ?? '')) !== canonical(read)) {
      problems.push({ ...at, message: `line ${first.line} holds a different record under the key ${key}` });
    }
    const shape = Object.hasOwn(kinds, kind) ? kinds[kind] : undefined;
    if (!shape || Number(body.v) > FORMAT_VERSION) continue;
    problems.push(
      ...shapeProblems(shape, body, (path) => ({ ...locator(text)([kind, key, ...path]), line: at.line })),
    );
  }
  return problems;
}

export function configProblems(text: string): CueProblem[] {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const at = (offset = 0) => ({
    line: lineCounter.linePos(offset).line,
    column: lineCounter.linePos(offset).col,
  });
  if (document.errors.length > 0)
    return document.errors.map(({ pos, message }) => ({ ...at(pos[0]), message }));
  const find = (path: FieldPath): TextPosition => {
    const node = document.getIn(path, true);
    if (isNode(node)) return at(node.range?.[0]);
    return path.length > 0 ? find(path.slice(0, -1)) : at();
  };
  try {
    return shapeProblems(Config, document.toJS() ?? {}, find);
  } catch (error) {
    return [{ ...at(), message: (error as Error).message }];
  }
}
