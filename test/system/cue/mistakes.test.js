import { expect, test } from 'vitest';
import { HAND_SPEC } from '../../support/hand-spec.js';
import { project } from '../../support/project.js';
import { problemsIn, SPEC_FILE } from '../../support/validate.js';

test.each([
  [
    'check: "node --test"',
    'chekc: "node --test"',
    '18:3: behaviors.1.chekc is not a known field (did you mean check?)',
  ],
  ['output: "a-b"', 'output: 7', '15:3: behaviors.0.output should be string, not 7'],
  ['"a-b"', '"a-b', '15:11: string literal not terminated'],
  ['behaviors[0].name', '"Nothing"', '19:3: "Keep a \\ and a ]" requires "Nothing"'],
])('a mistake in it is found at its line and column: %s', async (right, wrong, problem) => {
  const [first] = await problemsIn(project({ [SPEC_FILE]: HAND_SPEC.replace(right, wrong) }));
  expect(first).toContain(`${SPEC_FILE}:${problem}`);
});
