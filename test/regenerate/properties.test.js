import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clipApart, diffOf } from '../../src/domain/failure/value-diff.js';
import { narrow } from '../../src/domain/regenerate/bisect.js';
import { hunksOf, undone } from '../../src/domain/regenerate/hunks.js';

const seeded = { seed: Number(process.env.SEED ?? 2), numRuns: 200 };
const upTo = (count) => [...Array(count).keys()];

test('the one guilty hunk is found by halves, even where another hunk cannot be undone without it', async () => {
  const cases = fc
    .integer({ min: 1, max: 64 })
    .chain((n) => fc.tuple(fc.constant(n), fc.nat(n - 1), fc.nat(n - 1)));
  const property = fc.asyncProperty(cases, async ([count, guilty, needed]) => {
    let runs = 0;
    const undo = async (hunks) => {
      runs += 1;
      if (hunks.includes(guilty)) return 'mended';
      return hunks.includes(needed) ? 'other' : 'same';
    };
    expect(await narrow(upTo(count), undo)).toEqual([guilty]);
    expect(runs).toBeLessThanOrEqual(2 * Math.ceil(Math.log2(count)));
  });
  await fc.assert(property, seeded);
});

test('hunks that each break a test are found together', async () => {
  const property = fc.asyncProperty(fc.subarray(upTo(8), { minLength: 1 }), async (guilty) => {
    const undo = async (hunks) => (guilty.every((hunk) => hunks.includes(hunk)) ? 'mended' : 'same');
    expect(await narrow(upTo(8), undo)).toEqual(guilty);
  });
  await fc.assert(property, seeded);
});

test('undoing every hunk gives the old text back, whatever its line endings', () => {
  const text = fc
    .array(fc.constantFrom('a', 'b', ' ', '\n', '\r\n'), { maxLength: 40 })
    .map((all) => all.join(''));
  const version = (content) => ({ text: content, content });
  const property = fc.property(text, text, (before, after) => {
    const file = { path: 'a.js', fullPath: 'a.js', before: version(before), after: version(after) };
    expect(undone(hunksOf(file))).toMatchObject([{ content: before }]);
  });
  fc.assert(property, seeded);
});

test('two values never look alike, however long they are and wherever they differ', () => {
  const filler = fc
    .tuple(fc.constantFrom('x', 'row\n', '😀'), fc.nat(3000))
    .map(([unit, n]) => unit.repeat(n));
  const property = fc.property(filler, filler, (start, end) => {
    const [expected, actual] = ['§', '¶'].map((mark) => start + mark + end);
    expect(clipApart(expected, actual, 500)).toEqual([
      expect.stringContaining('§'),
      expect.stringContaining('¶'),
    ]);
    const diff = diffOf(expected, actual);
    expect(diff).toMatch(/^- .*§.*\n\+ .*¶/m);
    expect(diff.length).toBeLessThan(1200);
  });
  fc.assert(property, seeded);
});
