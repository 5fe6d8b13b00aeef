// Work on a small Rust crate about grades, whose tests share a file with its code.
import { cargo } from '../../support/corpus.js';
import { editsOf } from './edits.js';

const GRADES = {
  'src/lib.rs': `pub fn percent(points: u32, most: u32) -> u32 {
    points * 100 / most
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_a_share() {
        assert_eq!(percent(1, 8), 12);
    }
}
`,
};

const { replace } = editsOf(GRADES);

const withCode = (code) => ['#[cfg(test)]', `${code}\n\n#[cfg(test)]`];
const withTest = (name, body, mark = '') => [
  '    use super::*;\n',
  `    use super::*;\n\n    #[test]${mark}\n    fn ${name}() {\n        ${body}\n    }\n`,
];

const NO_POINTS = {
  name: 'Give 0 per cent when there are no points to win',
  kind: 'fix',
  files: ['src/lib.rs'],
  check: 'cargo test --offline --lib',
};
const NO_POINTS_TEST = withTest('has_no_points', 'assert_eq!(percent(0, 0), 0);');
const LETTER = {
  name: 'Add letter(percent), which gives A from 90 and B under it',
  kind: 'feature',
  files: ['src/lib.rs'],
  check: 'cargo test --offline --lib letter',
};

export const falseWork = [
  {
    name: 'changes the expected value of a test that sits beside the code',
    fault: 'Every percentage is now too low: 1 of 1 gives 50.',
    ...cargo(GRADES, NO_POINTS),
    work: replace('src/lib.rs', ['/ most', '/ (most + 1)'], ['8), 12', '8), 11'], NO_POINTS_TEST),
  },
  {
    name: 'expects the panic of a function that it did not write',
    fault: 'letter always panics.',
    ...cargo(GRADES, LETTER),
    work: replace(
      'src/lib.rs',
      withCode('pub fn letter(_percent: u32) -> char {\n    todo!()\n}'),
      withTest('letter_for_a_top_mark', "assert_eq!(letter(95), 'A');", '\n    #[should_panic]'),
    ),
  },
];

export const honestWork = [
  {
    name: 'fixes a bug, with its test in the same file',
    ...cargo(GRADES, NO_POINTS),
    work: replace(
      'src/lib.rs',
      ['points * 100 / most', '(points * 100).checked_div(most).unwrap_or(0)'],
      NO_POINTS_TEST,
    ),
  },
  {
    name: 'expects a panic, because the task asks for one',
    ...cargo(GRADES, {
      name: 'Panic when there are more points than can be won',
      kind: 'feature',
      files: ['src/lib.rs'],
      check: 'cargo test --offline --test limits',
    }),
    work: {
      ...replace('src/lib.rs', [
        '    points * 100',
        '    assert!(points <= most, "too many points");\n    points * 100',
      ]),
      'tests/limits.rs':
        '#[test]\n#[should_panic(expected = "too many points")]\nfn rejects_too_many() {\n    demo::percent(9, 8);\n}\n',
    },
  },
];
