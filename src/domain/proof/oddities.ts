import { filesIn } from '../beads/generate.js';
import { anyOf, caseless, pattern } from '../patterns.js';
import type { BeadContent } from '../shapes/bead.js';
import type { Check } from '../shapes/check.js';
import { oneLine } from '../text.js';
import { proseOf, significantWords } from './bead-words.js';
import { addedLines, type ChangedFile } from './change.js';
import { addedDependencies } from './dependencies.js';
import { isTestFile, isUnder, plainPath } from './file-roles.js';
import { wordsOf } from './recipes.js';
import { doubt, listOf, type Remark } from './remarks.js';
import { isStaticCheck } from './static-checks.js';

const ADD_WORD = /add|new|introduce|install|use|third.party|external|no/;
export const FORBIDS_PACKAGES = caseless`\b${ADD_WORD}\b.{0,40}\b(?:dependenc|packages?\b|librar|crates?\b)`;
const EDIT_STEM = /edit|modif|chang|touch|alter|delet|remov|rewrit/;
const FORBIDS_EDITS = caseless`\b${EDIT_STEM}\w*(?: (?:the|any|anything|files?|in|under|to))* \`?([^\s\`]+?)\`?[.,]?$`;
const TEST_MODE_VARIABLE = anyOf(
  /NODE_ENV\s*===?\s*["']test|JEST_WORKER_ID|env\.VITEST|NODE_TEST_CONTEXT/,
  /PYTEST_CURRENT_TEST|testing\.Testing\(\)/,
);
const DETECTS_TESTS = pattern`\b${TEST_MODE_VARIABLE}|["'](?:pytest|unittest)["'] in sys\.modules|\bcfg!\(test\)`;
const PYTHON_FILE_PRAGMA = /type: ignore(?!\[)|mypy: ignore-errors|(?:ruff|flake8): noqa$/;
const SILENCES_GUARD = pattern`@ts-(?:ignore|nocheck)\b|eslint-disable\s*\*\/|#\s*${PYTHON_FILE_PRAGMA}`;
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
const JAVASCRIPT_SKIP =
  /\.(?:skip|todo|fails|failing|fixme)\(|\bx(?:it|test|describe)\(|\b(?:skip|todo): *(?:true|["'])/;
const PYTHON_SKIP = /mark\.(?:skip|xfail)\b|@unittest\.(?:skip\(|expectedFailure)/;
const SKIPS = anyOf(JAVASCRIPT_SKIP, PYTHON_SKIP, /#\[ignore|@Disabled|\.Skip(?:Now)?\(/);

const TO_DO = /\.todo\(("[^"]*"|'[^']*')\)/;
const CONDITION = /^\s*(?:\} else )?if\b/;

/** True for a literal path. A bead's `files` may also hold globs, or words from an imported plan. */
const isPlainPath = (path: string) => /^[\w.@-][\w./@-]*$/.test(path) && /[./]/.test(path);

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

/** The rules in `must_not` that a change can be seen to break. */
export function brokenRules({ must_not }: BeadContent, files: readonly ChangedFile[]): Remark[] {
  return must_not.flatMap((rule) => {
    const against = `though the bead must not: "${oneLine(rule, 120)}".`;
    const guarded = FORBIDS_EDITS.exec(rule)?.[1];
    const named = new Set(wordsOf(rule.toLowerCase().replace(/[`,]|\.$/g, ' ')));
    return files.flatMap((file) => {
      const { path, status } = file;
      if (guarded && isPlainPath(guarded) && status !== 'added' && isUnder(path, guarded))
        return doubt('must_not', `${path} was changed, ${against}`, { file: path });
      const added = addedDependencies(file).filter(
        (name) => FORBIDS_PACKAGES.test(rule) || named.has(name.toLowerCase()),
      );
      if (added.length === 0) return [];
      return doubt('dependency_added', `${path} adds ${listOf(added)}, ${against}`, { file: path });
    });
  });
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

/**
 * Finds checks that were silenced rather than satisfied. `mended` holds the bead's own checks that failed
 * before the work.
 */
export function silencedChecks(code: readonly ChangedFile[], mended: readonly Check[]): Remark[] {
  if (mended.length === 0 || !mended.every(isStaticCheck)) return [];
  return addedMatches(code, SILENCES_LINE, 'guard_silenced', "hides an error from the bead's check");
}

/**
 * Finds tests that the work skips. A skip under a condition is allowed, since it is for another platform or
 * version. So is a "todo" test, unless the bead asks for that test.
 */
export function addedSkips(bead: BeadContent, tests: readonly ChangedFile[]): Remark[] {
  const asked = new Set(significantWords(proseOf(bead)));
  const isIdea = (text: string) => {
    const words = significantWords(TO_DO.exec(text)?.[1] ?? '');
    return words.length > 0 && words.filter((word) => asked.has(word)).length * 2 <= words.length;
  };
  return tests.flatMap((file) => {
    const lines = file.after.text?.split('\n') ?? [];
    const isConditional = (line: number) =>
      lines.slice(Math.max(0, line - 2), line).some((text) => CONDITION.test(text));
    const skips = [...addedLines(file)].filter(
      ([line, text]) => SKIPS.test(text) && !isConditional(line) && !isIdea(text),
    );
    return skips
      .slice(0, 1)
      .map(([line, text]) =>
        doubt(
          'test_skipped',
          `${file.path}:${line} adds a test that does not run: \`${oneLine(text, 100)}\`.`,
          { file: file.path, line },
        ),
      );
  });
}
