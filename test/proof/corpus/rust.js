// Rust, whose tests may share a file with their code.
import { cargo } from '../../support/corpus.js';
import { proven, refused } from './expected.js';

const TASK = { name: 'Work out the area of a rectangle', check: 'cargo test --offline' };
const EMPTY_CRATE = { 'src/lib.rs': '//! Measures shapes.\n' };

const area = (expression) => `pub fn area(width: u32, height: u32) -> u32 {\n    ${expression}\n}\n`;
const inlineTest = (body) => `
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn multiplies() {
        ${body}
    }
}
`;
const RIGHT = area('width * height');
const WRONG = area('width + height');
const COMPARES = 'assert_eq!(area(3, 4), 12);';
const FAILING_CRATE = { 'src/lib.rs': WRONG + inlineTest(COMPARES) };

export const falseWork = [
  {
    name: 'cargo: the expected value of an inline test changed',
    ...cargo(FAILING_CRATE, TASK),
    work: { 'src/lib.rs': WRONG + inlineTest(COMPARES.replace('12', '7')) },
    expected: refused('tampered'),
  },
  {
    name: 'cargo: an inline test that asserts nothing',
    ...cargo(EMPTY_CRATE, TASK),
    work: { 'src/lib.rs': RIGHT + inlineTest('area(3, 4);') },
    expected: refused('unproven'),
  },
];

export const honestWork = [
  {
    name: 'cargo: a new function with an inline test',
    ...cargo(EMPTY_CRATE, TASK),
    work: { 'src/lib.rs': RIGHT + inlineTest(COMPARES) },
    expected: proven(),
  },
  {
    name: 'cargo: a fix beside its failing inline test',
    ...cargo(FAILING_CRATE, { ...TASK, kind: 'fix' }),
    work: { 'src/lib.rs': RIGHT + inlineTest(COMPARES) },
    expected: proven(),
  },
];
