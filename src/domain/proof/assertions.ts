import { anyOf, caseless } from '../patterns.js';
import { addedLines, type ChangedFile, changesTests } from './change.js';
import { importsOf } from './outline.js';

const ASSERTION_WORD = /expect|assert\w*|should|raises|throws?|panic|Fatalf?|Errorf?|exit/;
const ASSERTION = caseless`\b${ASSERTION_WORD}\b|\b(?:t|require)\.\w+\(|\bdiff\b|\bgrep\b`;
/** An import or a test's title. It may hold a word such as "assert" without asserting anything. */
const ONLY_NAMES_IT = /^(?:import|from|use)\b|^(?:it|test)\b(?!.*(?:assert|expect)[.(])|require\(/;
/** Assertions that check only a value's type, or that there is a value. */
const OF_TYPE = anyOf(
  /toBe(?:Defined|InstanceOf)|typeof|TypeOf|[iI]s[iI]nstance|isArray|is not None/,
  /IsNotNone|\.(?:exist|an?\()|doesNotThrow|not\.toThrow/,
  /not(?:Strict)?Equal\(.*, (?:undefined|null)\)|not\.toBe(?:Null|Undefined)/,
);
const OF_ANY_VALUE = /toBeTruthy|assert(?:\.ok|True)?[( ][\w.]+\([^()]*\)\)*;?$/;
const BARE_ASSERT = /assert(?:\.ok)?\((?!.*[^!=<>]===?)|assert (?!.*==)/;
/**
 * Assertions that check only a bound, or that a value is true. For a function that returns a boolean, that is
 * a full test.
 */
const OF_TRUTH = anyOf(
  /toBe(?:Truthy|GreaterThan|LessThan)|\bnot\.|[nN]ot(?:Strict)?Equal/,
  /assert(?:True|Greater|Less)/,
  BARE_ASSERT,
);

/** An `expect` with no matcher, or with one that is not called, can never fail. */
function lacksMatcher(line: string): boolean {
  if (!/^(?:await )?expect\(.*;$/.test(line)) return false;
  let depth = 0;
  for (let at = line.indexOf('('); at < line.length; at += 1) {
    if (line[at] === '(') depth += 1;
    if (line[at] === ')') depth -= 1;
    if (depth === 0) return /^\)(?:\.to[A-Z]\w+)?;$/.test(line.slice(at));
  }
  return false;
}

const testLines = (files: readonly ChangedFile[]) =>
  files.filter(changesTests).flatMap((file) => [...addedLines(file).values()]);

/** The lines that were added to tests and look as if they assert something. */
const assertionsIn = (files: readonly ChangedFile[]) =>
  testLines(files).filter((line) => ASSERTION.test(line) && !lacksMatcher(line) && !ONLY_NAMES_IT.test(line));

export const addsAssertion = (files: readonly ChangedFile[]) => assertionsIn(files).length > 0;

function allMatch(assertions: readonly string[], patterns: RegExp[]): boolean {
  return assertions.length > 0 && assertions.every((line) => patterns.some((pattern) => pattern.test(line)));
}

/**
 * True when these assertions check only types. An assertion that a value is merely truthy may stand among
 * them, since it is just as weak.
 */
const areOfTypes = (assertions: readonly string[]) =>
  allMatch(assertions, [OF_TYPE, OF_ANY_VALUE]) && assertions.some((line) => OF_TYPE.test(line));

export const assertsOnlyTypes = (files: readonly ChangedFile[]) => areOfTypes(assertionsIn(files));

export const assertsLoosely = (files: readonly ChangedFile[]) =>
  allMatch(assertionsIn(files), [OF_TYPE, OF_TRUTH]);

/** True when the new assertions that call this function, or else all of them, check only types. */
export function assertsLooselyOn(files: readonly ChangedFile[], name: string): boolean {
  const assertions = assertionsIn(files);
  const calling = assertions.filter((line) => line.includes(`${name}(`));
  return areOfTypes(calling.length > 0 ? calling : assertions);
}

/** Whether any line was added to a test, as against tests that were only cut. */
export const addsTestLines = (files: readonly ChangedFile[]) => testLines(files).length > 0;

const BUILD_OUTPUT = /["'](?:\.{1,2}\/)+(?:dist|build|out|lib)\b/;

const importsOfTests = (files: readonly ChangedFile[]) =>
  files.filter(changesTests).flatMap(({ after }) => importsOf(after));

export const importsBuild = (files: readonly ChangedFile[]) =>
  importsOfTests(files).some((line) => BUILD_OUTPUT.test(line));

/**
 * Whether a test imports something that could be another copy of the changed code: a build's output, or a
 * package whose name is in `names`.
 */
export function mayImportElsewhere(files: readonly ChangedFile[], names: readonly string[]): boolean {
  const packages = importsOfTests(files).filter((line) => !/["']\.|^from \./.test(line));
  return (
    importsBuild(files) ||
    packages.some((line) => line.split(/[\s"'./,;()]+/).some((word) => names.includes(word)))
  );
}
