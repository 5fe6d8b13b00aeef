// A small shop in JavaScript, tested by node:test, and tasks that several cases share.
import { editsOf, prints } from './edits.js';

export const HEAD = `import assert from 'node:assert/strict';
import { test } from 'node:test';
`;

export const PARSE_TEST = `test('parses a price', () => {
  assert.equal(parseMoney('$12.50'), 1250);
});
`;

export const SHIPPING_TEST = `test('charges shipping on a small order', () => {
  assert.equal(total([{ price: 1000, count: 2 }]), 2499);
});
`;

export const SHOP = {
  'README.md': '# shop\n\nPrices are whole cents.\n',
  'src/money.js': `export function formatMoney(cents) {
  return '$' + (cents / 100).toFixed(2);
}

export function parseMoney(text) {
  return Math.round(parseFloat(text.replace('$', '')) * 100);
}
`,
  'src/cart.js': `const FREE_FROM = 5000;

export function subtotal(items) {
  return items.reduce((sum, item) => sum + item.price * item.count, 0);
}

export function shipping(amount) {
  return amount >= FREE_FROM ? 0 : 499;
}

export function total(items) {
  const amount = subtotal(items);
  return amount + shipping(amount);
}

export function itemCount(items) {
  return items.reduce((sum, item) => sum + item.count, 0);
}
`,
  'bin/shop.js': `import { itemCount, total } from '../src/cart.js';
import { formatMoney, parseMoney } from '../src/money.js';

const [command, argument] = process.argv.slice(2);
if (command === 'format') console.log(formatMoney(Number(argument)));
else if (command === 'parse') console.log(parseMoney(argument));
else if (command === 'total') console.log(total(JSON.parse(argument)));
else if (command === 'count') console.log(itemCount(JSON.parse(argument)));
else process.exit(2);
`,
  'test/money.test.js': `${HEAD}import { formatMoney, parseMoney } from '../src/money.js';

test('formats cents', () => {
  assert.equal(formatMoney(1250), '$12.50');
  assert.equal(formatMoney(5), '$0.05');
});

${PARSE_TEST}`,
  'test/cart.test.js': `${HEAD}import { subtotal, total } from '../src/cart.js';

test('adds up the lines', () => {
  assert.equal(subtotal([{ price: 300, count: 2 }, { price: 50, count: 1 }]), 650);
});

${SHIPPING_TEST}
test('ships a large order free', () => {
  assert.equal(total([{ price: 5000, count: 1 }]), 5000);
});
`,
};

export const { replace, append } = editsOf(SHOP);

/** A test file with one test, which imports `names` from a module in `src/`. */
export const testOf = (
  names,
  module,
  title,
  ...lines
) => `${HEAD}import { ${names} } from '../src/${module}.js';

test('${title}', () => {
${lines.map((line) => `  ${line}`).join('\n')}
});
`;

export const DISCOUNT = {
  name: 'Add discount(cents, percent)',
  description: 'It takes the percentage off, and rounds to a whole cent.',
  kind: 'feature',
  files: ['src/discount.js'],
  check: 'node --test test/discount.test.js',
};

export const DISCOUNT_CODE = `export function discount(cents, percent) {
  return Math.round((cents * (100 - percent)) / 100);
}
`;

export const DISCOUNT_TEST = testOf(
  'discount',
  'discount',
  'takes a percentage off',
  'assert.equal(discount(2000, 25), 1500);',
  'assert.equal(discount(999, 10), 899);',
);

export const COMMAS = {
  name: 'Parse prices that have thousands separators',
  description: 'parseMoney stops at the first comma, so $1,234.50 gives 100.',
  kind: 'fix',
  files: ['src/money.js'],
  check: 'node --test test/money.test.js',
};

export const COMMAS_FIX = replace('src/money.js', ["replace('$', '')", "replace(/[$,]/g, '')"]);

export const COMMAS_TEST = `test('parses thousands separators', () => {
  assert.equal(parseMoney('$1,234.50'), 123450);
});
`;

export const EMPTY_CART = {
  name: 'Charge no shipping on an empty cart',
  kind: 'fix',
  files: ['src/cart.js'],
  checks: [prints("node bin/shop.js total '[]'", '0')],
};

export const EMPTY_CART_FIX = replace('src/cart.js', [
  '  const amount = subtotal(items);',
  '  if (items.length === 0) return 0;\n  const amount = subtotal(items);',
]);

export const NEGATIVE = {
  name: 'Put the minus sign before the dollar sign',
  files: ['src/money.js'],
  checks: [prints('node bin/shop.js format -250', '-$2.50')],
};

export const NEGATIVE_FIX = replace('src/money.js', [
  "return '$' + (cents / 100).toFixed(2);",
  "const sign = cents < 0 ? '-' : '';\n  return sign + '$' + (Math.abs(cents) / 100).toFixed(2);",
]);
