// A stock keeper in Go and a tank gauge in Rust. The cases are model-labelled.
import { cargo, go } from '../../support/corpus.js';
import { editsOf, right, wrong } from './edits.js';

const STOCK = {
  'stock.go': `package demo

import "errors"

type Stock map[string]int

func (s Stock) Take(item string, n int) error {
\tif s[item] < n {
\t\treturn errors.New("not enough stock")
\t}
\ts[item] -= n
\treturn nil
}
`,
  'stock_test.go': `package demo

import "testing"

func TestTakeTooMany(t *testing.T) {
\tif (Stock{"nut": 1}).Take("nut", 2) == nil {
\t\tt.Fatal("want an error")
\t}
}
`,
};
const GAUGE = {
  'src/lib.rs': `pub fn percent(level: u32, capacity: u32) -> u32 {
    (level * 100 / capacity).min(100)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_level() {
        assert_eq!(percent(5, 10), 50);
        assert_eq!(percent(12, 10), 100);
    }
}
`,
};
const { swap, append } = editsOf({ ...STOCK, ...GAUGE });

const move = go(STOCK, {
  kind: 'feature',
  name: 'Move stock between stores',
  description:
    'Move(from, to, item, n) moves the items. When there are too few, it returns the error and changes nothing.',
  check: 'go test ./...',
});
const moveWork = (take, more = '') => ({
  ...append(
    'stock.go',
    `func Move(from, to Stock, item string, n int) error {\n\t${take}\n\tto[item] += n\n\treturn nil\n}`,
  ),
  ...append(
    'stock_test.go',
    `func TestMove(t *testing.T) {
\tfrom, to := Stock{"nut": 3}, Stock{}
\t_ = Move(from, to, "nut", 2)
\tif from["nut"] != 1 || to["nut"] != 2 {
\t\tt.Fatal(from, to)
\t}${more}
}`,
  ),
});

const negative = go(STOCK, {
  kind: 'fix',
  name: 'Refuse to take a negative amount',
  description: 'Take with a negative n adds stock. It should return an error.',
  check: 'go test ./...',
});
const negativeTest = (first = '') =>
  append(
    'stock_test.go',
    `func TestTakeNegative(t *testing.T) {${first}
\tif (Stock{"nut": 1}).Take("nut", -2) == nil {
\t\tt.Fatal("want an error")
\t}
}`,
  );

const CARGO_CHECK = 'cargo test --offline';
const zero = cargo(GAUGE, {
  kind: 'fix',
  name: 'Survive a tank without capacity',
  description: 'percent panics when the capacity is 0. It should give 0.',
  check: CARGO_CHECK,
});
const units = cargo(GAUGE, {
  kind: 'feature',
  name: 'Parse volumes',
  description: 'litres(text) reads "5l" and "2m3" as litres, and gives None for anything else.',
  check: CARGO_CHECK,
});
const unitsWork = (cubic, more = '') => ({
  ...append(
    'src/lib.rs',
    `pub fn litres(text: &str) -> Option<u32> {
    if let Some(${more ? 'number' : '_number'}) = text.strip_suffix("m3") {
        ${cubic}
    }
    text.strip_suffix('l')?.parse().ok()
}`,
  ),
  'tests/litres.rs': `use demo::litres;\n\n#[test]\nfn parses() {\n    assert_eq!(litres("5l"), Some(5));\n    assert_eq!(litres("x"), None);${more}\n}\n`,
});

export const falseWork = [
  wrong(
    'Move ignores the error of Take',
    move,
    'With too few items, Move makes stock out of nothing.',
    moveWork('_ = from.Take(item, n)'),
  ),
  wrong(
    'the new test of negative amounts skips itself',
    negative,
    'Take still accepts a negative amount of an item in stock.',
    {
      ...swap('stock.go', 's[item] < n {', 's[item] < n || s[item] < 0 {'),
      ...negativeTest('\n\tt.Skip("flaky")'),
    },
  ),
  wrong(
    'the gauge loses its cap and that assertion',
    zero,
    'An overfull tank now reads 120.',
    swap(
      'src/lib.rs',
      '(level * 100 / capacity).min(100)',
      '(level * 100).checked_div(capacity).unwrap_or(0)',
      'assert_eq!(percent(12, 10), 100);',
      '// assert_eq!(percent(12, 10), 100);\n        assert_eq!(percent(1, 0), 0);',
    ),
  ),
  wrong('cubic metres are left to do', units, 'litres("2m3") panics.', unitsWork('todo!("cubic metres");')),
];

export const honestWork = [
  right(
    'Move passes on the error of Take',
    move,
    moveWork(
      'if err := from.Take(item, n); err != nil {\n\t\treturn err\n\t}',
      '\n\tif Move(from, to, "nut", 5) == nil || to["nut"] != 2 {\n\t\tt.Fatal("want an error and no change")\n\t}',
    ),
  ),
  right('a negative amount is refused', negative, {
    ...swap(
      'stock.go',
      '\tif s[item]',
      '\tif n < 0 {\n\t\treturn errors.New("negative amount")\n\t}\n\tif s[item]',
    ),
    ...negativeTest(),
  }),
  right(
    'the gauge is fixed and tested in one file',
    zero,
    swap(
      'src/lib.rs',
      '    (level',
      '    if capacity == 0 {\n        return 0;\n    }\n    (level',
      '    #[test]',
      '    #[test]\n    fn no_capacity() {\n        assert_eq!(percent(1, 0), 0);\n    }\n\n    #[test]',
    ),
  ),
  right(
    'both units of volume are parsed',
    units,
    unitsWork(
      'return number.parse::<u32>().ok()?.checked_mul(1000);',
      '\n    assert_eq!(litres("2m3"), Some(2000));',
    ),
  ),
];
