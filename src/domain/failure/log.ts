import { anyOf, pattern } from '../patterns.js';
import { isTestFile } from '../proof/file-roles.js';
import type { Evidence, FailedTest, FailureKind } from '../shapes/evidence.js';
import { clip, oneLine, unique } from '../text.js';
import { diagnose, exceptionIn, isQuotedSource, UNDERLYING } from './diagnose.js';
import type { LoggedFailure } from './formats/format.js';
import { FORMATS } from './formats/index.js';
import { ranNoTests } from './no-tests.js';
import { isForeign, type OwnFile, placesIn, showPlace, type SourceLine } from './places.js';
import { withSignature } from './signature.js';
import { valuesIn } from './values.js';

export interface LogReading {
  evidence: Evidence;
  trace: string;
}

const MOST = { failures: 50, tests: 10, files: 10, bodyLines: 400, traceLines: 40, trace: 3000, value: 500 };

const TAP_FIELD = /^ +(?:(?:error|stack): \|-|code: 'ERR_(?:ASSERTION|TEST_FAILURE)'|operator: '\w+')$/;

const LAUNCHER_NOISE = anyOf(
  /npm (?:ERR!|error|warn)(?! Missing)|> \S+@\S* |Node\.js v\d|info Visit/,
  /ELIFECYCLE|error Command failed/,
);

const isNoise = (line: string) =>
  line.trim() === '' ||
  pattern`^${LAUNCHER_NOISE}`.test(line.trim()) ||
  /\bnode:[\w/]+:\d|\[eval\d*\]|File "<|\(<anonymous>\)|\(index \d+\)/.test(line) ||
  (/:\d/.test(line) && isForeign(line.slice(line.search(/[^\s(]*$/))) && /^\s*(?:at |❯ |\S+ \()/.test(line));

/**
 * The index of the line that best says what went wrong, or -1. It is the fallback for when no known pattern
 * matches.
 */
function mostRelevantLine(lines: readonly string[]): number {
  for (const sign of [
    /\b(?:fatal|panic|error|exception)\b/i,
    /\b(?:fail|cannot|could not|unable|denied|invalid|not found)/i,
  ]) {
    const at = lines.findIndex(
      (line) =>
        sign.test(line) &&
        !isNoise(line) &&
        !isQuotedSource(line) &&
        !/\b(?:0|no) (?:error|fail)/i.test(line),
    );
    if (at >= 0) return at;
  }
  return -1;
}

function headline(lines: readonly string[], at: number): string {
  const line = (lines[at] ?? '').trim();
  // Rust puts the reason on the line after the place.
  if (/panicked at .*:$/.test(line)) return `panicked: ${lines[at + 1] ?? ''}`;
  return line.replace(/^E +|^cause: /, '').replace(/^\/\S+\/(?=[\w.-]+\.go:)/, '');
}

interface DiagnosedFailure {
  kind: FailureKind;
  subject?: string;
  test: FailedTest;
  places: SourceLine[];
  lines: readonly string[];
}

function examine(failure: LoggedFailure, own: OwnFile): DiagnosedFailure {
  const lines = failure.body.slice(0, MOST.bodyLines);
  const found = diagnose(lines);
  const unexplained =
    !found ||
    (found.kind === 'crash' &&
      failure.otherwise === 'wrong_value' &&
      /^Error\b/.test(lines[found.at]?.trim() ?? ''));
  const kind = unexplained ? (failure.otherwise ?? 'unknown') : found.kind;
  const places = placesIn(lines, own);
  const { expected, actual } = kind === 'wrong_value' ? valuesIn(lines) : {};
  const test = {
    name: oneLine(failure.name),
    file: (failure.file && own(failure.file)) || places.find(({ file }) => isTestFile(file))?.file,
    location: places[0] && showPlace(places[0]),
    message: oneLine(headline(lines, found?.at ?? lines.findIndex((line) => !isNoise(line))), 300),
    expected: expected && clip(expected, MOST.value),
    actual: actual && clip(actual, MOST.value),
  };
  const known = Object.fromEntries(Object.entries(test).filter(([, value]) => value !== undefined));
  const shown = failure.shown?.slice(0, MOST.bodyLines) ?? lines;
  return { kind, subject: found?.subject, test: { ...known, name: test.name }, places, lines: shown };
}

function traceOf(lines: readonly string[]): string {
  const shown = lines.filter((line) => !isNoise(line) && !TAP_FIELD.test(line)).slice(0, MOST.traceLines);
  return clip(shown.map((line) => clip(line, 300)).join('\n'), MOST.trace);
}

function summarise(findings: readonly DiagnosedFailure[], main: DiagnosedFailure, tool?: string): Evidence {
  const { name, message = '', expected, actual, location } = main.test;
  const said = expected === undefined ? message : `got ${actual}, expected ${expected}`;
  const tests = new Map<string, FailedTest>();
  for (const { test } of [main, ...findings]) {
    const key = `${test.file}\n${test.name || test.message}`;
    if (!tests.has(key)) tests.set(key, test);
  }
  return withSignature({
    kind: main.kind,
    message: oneLine(name ? `${name}: ${said}` : said, 400),
    tool,
    exception: exceptionIn(message),
    location,
    subject: main.subject && clip(main.subject, 200),
    tests: tool ? [...tests.values()].slice(0, MOST.tests) : [],
    files: unique(
      [main, ...findings].flatMap(({ places, test }) =>
        [...places.map(({ file }) => file), test.file ?? []].flat(),
      ),
    ).slice(0, MOST.files),
  });
}

/**
 * Reads a log in no known format. It keeps the lines around the one that best shows the failure, and the end.
 */
function readUnknown(lines: readonly string[], own: OwnFile): LogReading {
  const at = diagnose(lines)?.at ?? mostRelevantLine(lines);
  const said = at < 0 ? lines.findLastIndex((line) => !isNoise(line)) : at;
  const traceback = lines.slice(0, said + 1).findLastIndex((line) => line.startsWith('Traceback '));
  const from = Math.max(0, said - 60, traceback < 0 ? said - (at < 0 ? 20 : 6) : traceback);
  const body = lines.slice(from, said + 20);
  const main = examine({ tool: '', name: '', body }, own);
  if (main.kind === 'unknown') main.test.message = oneLine(headline(lines, said), 300);
  if (main.kind === 'unknown' && ranNoTests(lines)) {
    main.kind = 'broken_check';
    main.test.message = 'The command ran no tests';
  }
  const end = lines
    .slice(said + 20)
    .filter((line) => !isNoise(line))
    .slice(-5);
  return {
    evidence: summarise([], main),
    trace: traceOf([...body, ...(end.length > 0 ? ['…', ...end] : [])]),
  };
}

/** Extracts the evidence and a trace from a log that has already been cleaned and masked. */
export function readLines(lines: readonly string[], own: OwnFile): LogReading {
  for (const format of FORMATS) {
    const failures = format(lines).slice(0, MOST.failures);
    const findings = failures.map((failure) => examine(failure, own));
    const main = findings.find(({ kind }) => UNDERLYING.includes(kind)) ?? findings[0];
    if (!main) continue;
    const shown = unique([main, ...findings]).flatMap(({ test, lines }) => [test.name, ...lines]);
    return { evidence: summarise(findings, main, failures[0]?.tool), trace: traceOf(shown) };
  }
  return readUnknown(lines, own);
}
