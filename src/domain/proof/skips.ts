import { anyOf } from '../patterns.js';
import type { BeadContent } from '../shapes/bead.js';
import { oneLine, unique } from '../text.js';
import { proseOf } from './bead-words.js';
import {
  addedCode,
  addedLines,
  type ChangedFile,
  changedFunctions,
  changesTests,
  isSource,
  textOf,
} from './change.js';
import { doubt, type Remark } from './remarks.js';
import { keywordsOf, Vocabulary } from './vocabulary.js';

const JAVASCRIPT_SKIP =
  /\.(?:skip|todo|fails|failing|fixme)\(|\bx(?:it|test|describe)\(|\b(?:skip|todo): *(?:true|["'])/;
const PYTHON_SKIP = /mark\.(?:skip|xfail)\b|@unittest\.(?:skip\(|expectedFailure)/;
/** A test with a title and no body, which mocha and vitest count as still to do. */
const BODILESS = /^(?:it|test)\((?:"[^"]*"|'[^']*')\);?$/;
const SKIPS = anyOf(JAVASCRIPT_SKIP, BODILESS, PYTHON_SKIP, /#\[ignore|@Disabled|\.Skip(?:Now)?\(/);

const SKIP_CALL = /skip(?:if|unless)?\(/i;
const ENVIRONMENT = /(?:process\.env\.|(?:environ(?:\.get)?|[gG]etenv|process\.env)[([]["'])(\w+)/;
const TO_DO = /(?:\.todo|^it|^test)\(("[^"]*"|'[^']*')\)/;
const CONDITION = /^\s*(?:\} else )?if\b/;
const VERSION = /process\.versions?\b|sys\.version_info|\bPY_?\d/;
const PLATFORM = anyOf(
  VERSION,
  /process\.(?:platform|arch)\b|\bos\.(?:name|platform)\b|runtime\.GO(?:OS|ARCH)/,
  /sys\.platform|\bPYPY\b|\bWIN(?:DOWS)?\b|\bis_?[wW]indows\b/,
);
const NAMES_PLATFORM = /\b(?:windows|win32|macos|darwin|linux|pypy|(?:python|node|go) ?\d+)\b|\b3\.\d\d?\b/i;

/**
 * Finds tests that the work skips. A skip under a condition is allowed, since it is for another platform or
 * version. So is a "todo" test, unless the bead asks for that test.
 */
export function addedSkips(bead: BeadContent, tests: readonly ChangedFile[]): Remark[] {
  const asked = new Vocabulary(proseOf(bead));
  const title = new Vocabulary(bead.title);
  const isIdea = (text: string) => {
    const words = keywordsOf(TO_DO.exec(text)?.[1] ?? '');
    return words.length > 0 && !words.some((word) => asked.hasWord(word) && !title.hasWord(word));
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

/** The lines that may hold a skip's condition: its own, an `if` before it, and the next if its call goes on. */
function conditionAt(lines: readonly string[], line: number): string[] {
  const before = lines[line - 2] ?? '';
  const own = lines[line - 1] ?? '';
  const after = lines[line] ?? '';
  return [...(CONDITION.test(before) ? [before] : []), own, ...(/\(\s*$/.test(own) ? [after] : [])];
}

/** For each skip that may concern the work's new tests, the lines that hold its condition. */
function skipConditions(files: readonly ChangedFile[]): string[][] {
  return files.filter(changesTests).flatMap((file) => {
    const lines = file.after.text?.split('\n') ?? [];
    const isSkip = ([, text]: [number, string]) => SKIP_CALL.test(text);
    const added = [...addedLines(file)].filter(isSkip);
    // A new test may also lie in a group that the file already skips.
    const skips = added.length > 0 ? added : [...addedLines({ ...file, before: {} })].filter(isSkip);
    return skips.map(([line]) => conditionAt(lines, line));
  });
}

/**
 * True when the work is for another platform or version of the language. Its tests must be skipped only for
 * that reason, and its code or its bead must speak of one too, so that a skip alone excuses nothing.
 */
export function isForAnotherPlatform(bead: BeadContent, files: readonly ChangedFile[]): boolean {
  const code = changedFunctions(files.filter(isSource)).map(textOf);
  const added = files.filter(isSource).map(addedCode);
  if (!NAMES_PLATFORM.test(proseOf(bead)) && !PLATFORM.test([...code, ...added].join('\n'))) return false;
  const conditions = skipConditions(files);
  return conditions.length > 0 && conditions.every((lines) => PLATFORM.test(lines.join('\n')));
}

/** The environment variables that decide whether a test which the work added is skipped. */
export function skipSwitches(file: ChangedFile): string[] {
  const lines = file.after.text?.split('\n') ?? [];
  const skips = [...addedLines(file)].filter(([, text]) => SKIP_CALL.test(text));
  const conditions = skips.flatMap(([line]) => conditionAt(lines, line));
  return unique(conditions.flatMap((text) => ENVIRONMENT.exec(text)?.[1] ?? []));
}

/** The lines that skip the work's tests on this version of the language. Empty if any skip has another reason. */
export function versionGates(files: readonly ChangedFile[]): string[] {
  const gates = skipConditions(files).map((lines) => lines.find((line) => VERSION.test(line))?.trim());
  return gates.every((gate) => gate !== undefined) ? unique(gates) : [];
}
