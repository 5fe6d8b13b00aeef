import { expect, test } from 'vitest';
import { claimed, SHOP } from '../support/shop.js';
import { BULK_CHECK, FIXED_SHOP, SHOP_FILES } from '../support/shop-tests.js';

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

test('the hunk behind a regression is found among harmless ones, even once the files have moved on', async () => {
  const { at, report, regenerate } = await claimed(SHOP_FILES, BULK_CHECK, { test_command: 'node --test' });
  const attempt = `const FREE_FROM = 100;\n${FIXED_SHOP}`
    .replace('sum >= 100', 'sum > FREE_FROM')
    .replace('let sum = 0;', 'let sum = +0;')
    .replace('return sum;', '// Done.\n  return Number(sum);');
  at.write({ 'shop.js': attempt });
  await report();
  at.write({ 'shop.js': SHOP });
  const { entry, brief } = await regenerate();
  const line = attempt.split('\n').findIndex((text) => text.includes('sum > FREE_FROM')) + 1;
  expect(entry.suspects[0]).toMatchObject({ file: 'shop.js', line, function: 'shipping' });
  expect(brief).toMatch(
    /`ships large orders free` passes again with this one hunk undone[^]*\+ .*sum > FREE_FROM/,
  );
  expect(brief).toMatch(/`shipping` was changed\. Its name is called in `checkout`/);
  expect(at.read('shop.js')).toBe(SHOP);
});
