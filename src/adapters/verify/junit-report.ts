// Writes results as JUnit XML, for a CI service to display.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { asDiskError } from '../errors.js';

export interface JunitCase {
  name: string;
  duration_ms: number;
  failure?: { message: string; details: string } | undefined;
  /** Why it was not run. */
  skipped?: string | undefined;
}

export interface JunitSuite {
  name: string;
  cases: JunitCase[];
}

/** XML 1.0 cannot hold most control characters, even as references. */
const NOT_XML = /[^\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

const escaped = (text: string) =>
  text.replace(NOT_XML, '\uFFFD').replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);

const seconds = (ms: number) => (ms / 1000).toFixed(3);

function totals(cases: readonly JunitCase[]): string {
  const failures = cases.filter(({ failure }) => failure).length;
  const skipped = cases.filter((each) => each.skipped !== undefined).length;
  const time = seconds(cases.reduce((sum, { duration_ms }) => sum + duration_ms, 0));
  return `tests="${cases.length}" failures="${failures}" errors="0" skipped="${skipped}" time="${time}"`;
}

function caseXml(suite: string, { name, duration_ms, failure, skipped }: JunitCase): string {
  const start = `    <testcase classname="${escaped(suite)}" name="${escaped(name)}" time="${seconds(duration_ms)}"`;
  if (failure)
    return `${start}><failure message="${escaped(failure.message)}">${escaped(failure.details)}</failure></testcase>`;
  return skipped === undefined
    ? `${start}/>`
    : `${start}><skipped message="${escaped(skipped)}"/></testcase>`;
}

export function writeJunit(path: string, suites: readonly JunitSuite[]): void {
  const lines = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="intent verify" ${totals(suites.flatMap(({ cases }) => cases))}>`,
    ...suites.flatMap(({ name, cases }) => [
      `  <testsuite name="${escaped(name)}" ${totals(cases)}>`,
      ...cases.map((each) => caseXml(name, each)),
      '  </testsuite>',
    ]),
    '</testsuites>',
  ];
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `${lines.join('\n')}\n`);
  } catch (error) {
    throw asDiskError(error, path);
  }
}
