import fc from 'fast-check';
import { expect, test } from 'vitest';
import { squeezed } from '../../src/domain/proof/outline.js';
import { proofOf, doubt, gap, note, refusal } from '../../src/domain/proof/remarks.js';
import { gotWorse, lostTests, newFailures } from '../../src/domain/proof/check-summaries.js';

const outcome = fc.constantFrom('passed', 'failed', 'skipped');
const standingOf = (outcomes) => ({
  passed: !outcomes.includes('failed'),
  tests: outcomes.map((each, at) => ({ id: `t${at}`, name: `t${at}`, file: `f${at % 3}`, outcome: each })),
});
const twoRuns = fc.array(fc.tuple(outcome, outcome), { minLength: 1, maxLength: 12 });

test('a suite is worse exactly when a test fails that did not, whatever else fails or is mended', () => {
  fc.assert(
    fc.property(twoRuns, (pairs) => {
      const before = standingOf(pairs.map(([was]) => was));
      const now = standingOf(pairs.map(([, is]) => is));
      const broken = pairs.flatMap(([was, is], at) => (is === 'failed' && was !== 'failed' ? `t${at}` : []));
      expect(newFailures(before, now.tests).map(({ id }) => id)).toEqual(broken);
      expect(gotWorse(before, now)).toBe(broken.length > 0);
    }),
  );
});

test('a test that ran is lost when it is skipped or removed, and not when it is renamed', () => {
  fc.assert(
    fc.property(fc.array(outcome, { minLength: 1, maxLength: 12 }), fc.nat(), (outcomes, pick) => {
      const before = standingOf(outcomes);
      const chosen = before.tests[pick % outcomes.length];
      const lostWith = (...instead) =>
        lostTests(before, {
          passed: true,
          tests: [...before.tests.filter((each) => each !== chosen), ...instead],
        });
      const expected = chosen.outcome === 'skipped' ? [] : [chosen];
      expect(lostWith({ ...chosen, outcome: 'skipped' })).toEqual(expected);
      expect(lostWith()).toEqual(expected);
      expect(lostWith({ ...chosen, id: 'renamed' })).toEqual([]);
    }),
  );
});

test('the gravest finding sets the level and comes first, however many there are', () => {
  const makers = { refused: refusal, doubted: doubt, passed: gap, proven: note };
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...Object.keys(makers)), { minLength: 1, maxLength: 60 }),
      (levels) => {
        const proof = proofOf(
          levels.map((level, at) => makers[level](level, `Finding ${at}`)),
          [],
        );
        const gravest = Object.keys(makers).find((level) => levels.includes(level));
        expect([proof.level, proof.findings[0].code]).toEqual([gravest, gravest]);
      },
    ),
  );
});

test('layout never makes two pieces of code differ, and a space in a string or a pattern always does', () => {
  const gap = fc.constantFrom('', ' ', '\n', '\n    ', '\t');
  const quote = fc.constantFrom('"', "'", '`', '/');
  fc.assert(
    fc.property(gap, gap, quote, (one, other, mark) => {
      const call = (space, text) => `check${space}(${mark}${text}${mark}${space},${space}1);`;
      expect(squeezed(call(one, 'a b'))).toBe(squeezed(call(other, 'a b')));
      expect(squeezed(call(one, 'a b'))).not.toBe(squeezed(call(other, 'a  b')));
    }),
  );
});
