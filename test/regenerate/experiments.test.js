import { expect, test } from 'vitest';
import { claimed } from '../support/shop.js';
import { BULK_CHECK, SHOP_FILES } from '../support/shop-tests.js';

test('the line that only the failure runs comes first, beside the nearest passing test', async () => {
  const { at, fail } = await claimed(SHOP_FILES, BULK_CHECK);
  const { entry, brief } = await fail();
  expect(entry.suspects[0]).toEqual({
    file: 'shop.js',
    line: 3,
    function: 'lineTotal',
    why: 'run only by the failure',
  });
  expect(brief).toMatch(/The nearest passing test is `sums two`:[^]*count: 2/);
  expect(brief).toMatch(/>\d+\| +assert\.equal\(total\(\[\{ price: 10, count: 10/);
  expect(brief).toMatch(/## Files\n\n- `test\/bulk\.test\.js`\n- `shop\.js` \(suspected\)/);
  expect(brief.match(/\b80\b/g)).toHaveLength(1);
  expect(entry.bead.checks).toHaveLength(1);
  expect(at.read(/whole log .* `(.+)`/.exec(brief)[1])).toContain('ok 1 - sums two');
  expect(at.git('status', '--short', '--', ':!.intent')).toBe('');
});
