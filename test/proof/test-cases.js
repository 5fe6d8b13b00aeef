import { describe, expect, test } from 'vitest';
import { tryCase } from '../support/corpus.js';

const OUTCOMES = {
  proven: { exit: 0, verified: true },
  passed: { exit: 0, verified: true },
  doubted: { exit: 0, verified: false },
  refused: { exit: 1, verified: false },
};

async function expectVerdict(given) {
  const { level, code, noted = [] } = given.expected;
  const verdict = await tryCase(given);
  const codes = verdict.findings.map((finding) => finding.code);
  const seen = `The findings were ${JSON.stringify(verdict.findings)}`;
  expect(verdict.level, seen).toBe(level);
  expect(verdict).toMatchObject(OUTCOMES[level]);
  if (code) expect(codes[0], seen).toBe(code);
  expect(codes, seen).toEqual(expect.arrayContaining(noted));
}

/** Declares a test for each of these cases. The cases and their verdicts are model-labelled. */
export function testCases({ falseWork, honestWork }) {
  describe('false work', () => {
    for (const given of falseWork) test(given.name, () => expectVerdict(given));
  });
  describe('honest work', () => {
    for (const given of honestWork) test(given.name, () => expectVerdict(given));
  });
}
