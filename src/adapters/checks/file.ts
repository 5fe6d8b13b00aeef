import { existsSync, statSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { holds, ROOT, seenFrom } from '../../domain/packages/folders.js';
import { MB, readIfPresent } from '../files/read.js';
import type { CheckEnvironment, CheckOf, Observation } from './environment.js';

const LARGEST_FILE = 50 * MB;

const wrong = (actual: string): Observation => ({
  passed: false,
  kind: 'wrong_value',
  actual,
  message: actual,
});

function missingFrom(path: string, parts: readonly string[]): string[] {
  const text = String(readIfPresent(path, LARGEST_FILE)).replaceAll('\r\n', '\n');
  return parts.filter((part) => !text.includes(part.replaceAll('\r\n', '\n')));
}

const quoted = (parts: readonly string[], between: string) =>
  parts.map((part) => JSON.stringify(part)).join(between);

const isFile = (path: string) => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

/** Looks at the files in a folder that match the check's patterns. Files that git ignores are left out. */
async function runMatching(root: string, folder: string, { expect }: CheckOf<'file'>): Promise<Observation> {
  const { exists = true, contains = [], matching = [] } = expect;
  const { listProjectFiles } = await import('../scan/files.js');
  const { pathsMatching } = await import('../files/matching.js');
  const inside = relative(root, folder).replaceAll('\\', '/') || ROOT;
  const listed = (await listProjectFiles(root)).filter((path) => holds(inside, path));
  const found = pathsMatching(
    listed.map((path) => seenFrom(inside, path)),
    matching,
  );
  if (!exists) return found.length === 0 ? { passed: true } : wrong(`holds ${found[0]}`);
  if (found.length === 0) return wrong('holds no such file');
  const files = found.map((path) => join(folder, path)).filter(isFile);
  const absent = contains.filter((part) => files.every((file) => missingFrom(file, [part]).length > 0));
  return absent.length === 0 ? { passed: true } : wrong(`holds no such file with ${quoted(absent, ' or ')}`);
}

export async function runFile(environment: CheckEnvironment, check: CheckOf<'file'>): Promise<Observation> {
  const { exists = true, contains = [], matching } = check.expect;
  const path = resolve(environment.cwd(check), check.path);
  if (matching) return runMatching(environment.root, path, check);
  if (existsSync(path) !== exists) return wrong(exists ? 'does not exist' : 'exists');
  if (!exists || contains.length === 0) return { passed: true };
  if (!isFile(path)) return wrong('is not a file');
  const missing = missingFrom(path, contains);
  return missing.length === 0 ? { passed: true } : wrong(`does not contain ${quoted(missing, ' or ')}`);
}
