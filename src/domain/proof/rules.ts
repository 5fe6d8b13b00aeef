import { asksForOwnTests } from '../checks/index.js';
import type { BeadContent } from '../shapes/bead.js';
import type { Kind, Spec } from '../shapes/spec.js';
import type { Terms } from '../shapes/terms.js';
import { code, plural } from '../text.js';
import { hiddenChecks } from './hidden.js';
import { kindOf } from './kind.js';
import { foldersOf } from './package-suites.js';

const NOTICED =
  'Your change is undone, and its functions emptied, in a copy. A check or a test must then fail. Test the new behaviour where it is used, and not only in its helpers.';
const NAMED_FILES = 'The files that it names must change, and hold what is asked.';

const CHECKPOINT = 'The checks must pass over the work before this bead. If they do, nothing has to change.';
const IN_BROWSER =
  'A browser check finds things as a person does: by visible text, label, or role and accessible name. Use its words on the page.';

const OWN_TESTS =
  "Put the tests where their package keeps its others. They are found in your change, and run with that package's test runner. If it has none, add one to its manifest. If an earlier bead wrote failing tests for this one, those are enough. Work that changes no function, such as settings, styles or a move, needs none, and goes to a person for approval.";

const AUDITED =
  'Another agent then reads your change against this task. If it finds a part missing or wrong, the work waits for a person.';

const PROVEN_BY: Record<Kind, string> = {
  feature: NOTICED,
  fix: `${NOTICED} Leave a test for the bug in the project's suite.`,
  refactor: 'The code must change, and the same tests must pass as they are.',
  test: 'The new tests must run, and must fail while the code that they test is missing or does nothing.',
  docs: NAMED_FILES,
  chore: NAMED_FILES,
  manual: 'A person does this, and then runs `intent bead approve`.',
};

/** What the verdict will ask, for an agent to know beforehand. */
export function rulesFor(bead: BeadContent, spec: Spec, terms: Terms): string[] {
  const kind = kindOf(bead);
  if (kind === 'manual') return [PROVEN_BY.manual];
  const guards = [spec.test_command ?? [], terms.guards].flat().map(code);
  const hidden = hiddenChecks(bead.checks, terms.revealed).length;
  const rules = [bead.checkpoint ? CHECKPOINT : PROVEN_BY[kind]];
  if (bead.checks.some((check) => check.kind === 'browser')) rules.push(IN_BROWSER);
  if (bead.checks.some(asksForOwnTests)) rules.push(OWN_TESTS);
  if (hidden > 0) rules.push(`${plural(hidden, 'hidden example')} must pass too.`);
  if (guards.length > 0) rules.push(`Whatever passes now in ${guards.join(', ')} must still pass.`);
  for (const folder of foldersOf(bead.checks))
    rules.push(`The other tests of the package in ${code(folder)} must not get worse.`);
  rules.push(
    'Existing tests and test scripts are also run as they were, so editing or skipping one does not help.',
    "Leave no stub, leave out nothing that the bead names, and do not hard-code an example's answer.",
  );
  if (terms.audit) rules.push(AUDITED);
  return rules;
}
