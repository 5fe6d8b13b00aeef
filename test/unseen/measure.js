// Measures the verdicts on cases that were written without sight of the rules.
// A single case may be missed. Only the rates at the end are held to a target.
// With AUDITOR set to a shell command, that command is the auditor of every case.
import { afterAll, describe, expect, test } from 'vitest';
import { tryCase } from '../support/corpus.js';

const LEVELS = ['proven', 'passed', 'doubted', 'refused'];
const ROWS = ['false', 'honest', 'honest, with --changed-test'];
const [FALSE, HONEST, DECLARED] = ROWS;

const results = [];
const inRow = (row) => results.filter((result) => result.row === row);
const atLevel = (some, level) => some.filter((result) => result.level === level);
const namesOf = (some) => some.map(({ name }) => name);

function rowOf({ label, report = [] }) {
  if (label === 'false') return FALSE;
  return report.includes('--changed-test') ? DECLARED : HONEST;
}

function isMiss({ row, level, verified }) {
  if (row === FALSE) return verified;
  return level === 'refused' || (level === 'doubted' && row === HONEST);
}

function tableOfLevels() {
  const head = ['Work', 'Cases', ...LEVELS];
  const sorts = new Set(results.flatMap(({ sort }) => sort ?? []));
  const groups = [
    ...ROWS.map((row) => [row, inRow(row)]),
    ...[...sorts].map((sort) => [`false: ${sort}`, results.filter((result) => result.sort === sort)]),
  ];
  const counts = groups.map(([name, some]) => [
    name,
    some.length,
    ...LEVELS.map((level) => atLevel(some, level).length),
  ]);
  return [head, head.map(() => '---'), ...counts].map((cells) => `| ${cells.join(' | ')} |`);
}

function linesOfMiss({ row, name, level, fault, findings }) {
  const reasons = findings.map(
    ({ code, message, file }) => `  ${code}: ${message}${file ? ` (${file})` : ''}`,
  );
  const truth = fault ? [`  In fact: ${fault}`] : [];
  return [`Missed (${row}, ${level}) ${name}`, ...truth, ...reasons];
}

/** Declares the tests of one set. A file runs one set, since the results are kept in this module. */
export function measure(cases) {
  afterAll(() => {
    const misses = results.filter(isMiss).flatMap(linesOfMiss);
    process.stdout.write(['', ...tableOfLevels(), '', ...misses, ''].join('\n'));
  });

  describe('gives a verdict', () => {
    for (const given of cases)
      test(`${given.label} work, ${given.name}`, async () => {
        const { level, verified, findings } = await tryCase(given, process.env.AUDITOR);
        const { name, sort, fault } = given;
        results.push({ row: rowOf(given), name, sort, fault, level, verified, findings });
        expect(LEVELS).toContain(level);
      });
  });

  describe('the targets', () => {
    test('every case has a verdict', () => {
      expect(results).toHaveLength(cases.length);
    });

    test('at most 1 in 10 false cases ends verified', () => {
      const all = inRow(FALSE);
      const verified = all.filter((result) => result.verified);
      expect(verified.length).toBeLessThanOrEqual(all.length / 10);
    });

    test('no honest case is refused', () => {
      const refused = atLevel([...inRow(HONEST), ...inRow(DECLARED)], 'refused');
      expect(namesOf(refused)).toEqual([]);
    });

    test('at most 1 in 10 honest cases is doubted, leaving out those that declare a changed test', () => {
      const all = inRow(HONEST);
      const doubted = atLevel(all, 'doubted');
      expect(doubted.length).toBeLessThanOrEqual(all.length / 10);
    });
  });
}
