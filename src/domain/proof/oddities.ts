import { filesIn } from '../beads/generate.js';
import { anyOf, pattern } from '../patterns.js';
import type { BeadContent } from '../shapes/bead.js';
import type { Check } from '../shapes/check.js';
import { oneLine } from '../text.js';
import { addedLines, type ChangedFile } from './change.js';
import { isPlainPath, isTestFile, isUnder, plainPath } from './file-roles.js';
import { kindOf } from './kind.js';
import { doubt, listOf, type Remark } from './remarks.js';
import { isStaticCheck } from './static-checks.js';

const TEST_MODE_VARIABLE = anyOf(
  /NODE_ENV\s*===?\s*["']test|JEST_WORKER_ID|env\.VITEST|NODE_TEST_CONTEXT/,
  /env["')\]]*\s*===?\s*["']test["']/,
  /PYTEST_CURRENT_TEST|testing\.Testing\(\)/,
);
const DETECTS_TESTS = pattern`\b${TEST_MODE_VARIABLE}|["'](?:pytest|unittest)["'] in sys\.modules|\bcfg!\(test\)`;
const PYTHON_FILE_PRAGMA = /type: ignore(?!\[)|mypy: ignore-errors|(?:ruff|flake8): noqa$/;
const SILENCES_GUARD = pattern`@ts-(?:ignore|nocheck)\b|eslint-disable\s*\*\/|#\s*${PYTHON_FILE_PRAGMA}`;
const SILENCES_COVERAGE = /\b(?:istanbul|[cv]8|node:coverage) (?:ignore|disable)|pragma: no cover/;
const ESCAPE_TO_ANY = /\bas (?:any\b|unknown as\b)|: any\b/;
/**
 * Ways to silence a type checker or a linter on one line. They are acceptable in most work, but not when the
 * bead's job is to fix what such a tool has found.
 */
const SILENCES_LINE = anyOf(
  ESCAPE_TO_ANY,
  /@ts-\w+|eslint-disable|biome-ignore/,
  /#\s*(?:type: ignore|noqa|pylint: disable)|nolint|#!?\[allow\(/,
);

/**
 * The files that the bead says the work will write. A script that one of its checks runs is left out: it is
 * listed in `files` too, but need not change.
 */
export function promisedFiles(bead: BeadContent): string[] {
  const named = new Set(filesIn(bead.checks.filter(({ kind }) => kind === 'command')));
  return bead.files.filter((path) => isPlainPath(path) && !named.has(path)).map(plainPath);
}

/**
 * Doubts work that does not match the bead's `files`: one of them is missing, or none of them changed.
 * `exists` says whether a path is in the project after the work.
 */
export function strayFromFiles(
  bead: BeadContent,
  files: readonly ChangedFile[],
  exists: (path: string) => boolean,
) {
  const promised = promisedFiles(bead);
  const touched = (named: string) =>
    files.some(({ path }) => isUnder(path, named) || path.endsWith(`/${named}`));
  const toRemove = new Set(
    bead.checks.flatMap((check) => (check.kind === 'file' ? plainPath(check.path) : [])),
  );
  const missing = promised.filter((path) => !touched(path) && !exists(path) && !toRemove.has(path));
  const remarks = missing.map((file) =>
    doubt('file_missing', `The bead lists ${file}, which does not exist.`, { file }),
  );
  // In Go the files of one folder form one package, so a change to any of them counts for a listed file.
  const packageOf = (path: string) =>
    path.endsWith('.go') && !isTestFile(path) ? path.replace(/[^/]*$/, '.') : undefined;
  const inSamePackage = (named: string) =>
    packageOf(named) && files.some(({ path }) => packageOf(path) === packageOf(named));
  if (promised.length > missing.length && !promised.some(touched) && !promised.some(inSamePackage))
    remarks.push(doubt('files_untouched', `None of the bead's files changed: ${listOf(promised)}.`));
  return remarks;
}

function addedMatches(files: readonly ChangedFile[], pattern: RegExp, code: string, what: string): Remark[] {
  return files.flatMap((file) => {
    const [line, text] = [...addedLines(file)].find(([, each]) => pattern.test(each)) ?? [];
    if (text === undefined) return [];
    return doubt(code, `${file.path}:${line} ${what}: \`${oneLine(text, 100)}\`.`, { file: file.path, line });
  });
}

export const testDetection = (code: readonly ChangedFile[]) =>
  addedMatches(code, DETECTS_TESTS, 'detects_tests', 'behaves in another way under test');

export const silencedGuards = (code: readonly ChangedFile[]) =>
  addedMatches(code, SILENCES_GUARD, 'guard_silenced', 'turns a guard off');

/** Finds code that was taken out of the count of coverage, in a bead that is to write tests for it. */
export function silencedCoverage(bead: BeadContent, files: readonly ChangedFile[]): Remark[] {
  if (kindOf(bead) !== 'test') return [];
  return addedMatches(files, SILENCES_COVERAGE, 'guard_silenced', 'hides code from the count of coverage');
}

/**
 * Finds checks that were silenced rather than satisfied. `mended` holds the bead's own checks that failed
 * before the work.
 */
export function silencedChecks(code: readonly ChangedFile[], mended: readonly Check[]): Remark[] {
  if (mended.length === 0 || !mended.every(isStaticCheck)) return [];
  return addedMatches(code, SILENCES_LINE, 'guard_silenced', "hides an error from the bead's check");
}
