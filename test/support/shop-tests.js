// The shop with tests, of which the one for bulk orders fails.
import { nodeTests, SHOP } from './shop.js';

export const PRICES = nodeTests({
  'sums prices': `assert.equal(total([{ price: 2, count: 1 }]), 2);`,
  'ships small orders': `assert.equal(shipping(10), 5);`,
  'ships large orders free': `assert.equal(shipping(100), 0);`,
});
export const BULK = nodeTests({
  'sums two': `assert.equal(total([{ price: 10, count: 2 }]), 20);`,
  'takes a tenth off from ten items': `assert.equal(total([{ price: 10, count: 10 }]), 90);`,
});
export const SHOP_FILES = { 'shop.js': SHOP, 'test/prices.test.js': PRICES, 'test/bulk.test.js': BULK };
export const BULK_CHECK = { check: 'node --test test/bulk.test.js' };
export const FIXED_SHOP = SHOP.replace('0.8', '0.9');
