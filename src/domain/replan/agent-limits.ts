// An agent may add to the plan, but nothing that it adds may make any work easier to pass.
import { isOpen, revisionOf, revisionsOf, type SessionState, statusOf } from '../beads/state.js';
import { checkDigest, describeAction, lentChecks, lostChecks } from '../checks/index.js';
import { IntentError } from '../errors.js';
import { isFromCommand } from '../import/stated.js';
import { isTestFile, isTooling, plainPath } from '../proof/file-roles.js';
import { kindOf } from '../proof/kind.js';
import { awaitsCode } from '../proof/terms.js';
import { isProduct } from '../proof/test-edits.js';
import { scoreBead } from '../quality/index.js';
import { strengthOf } from '../quality/strength.js';
import type { Revision } from '../shapes/bead.js';
import type { Check } from '../shapes/check.js';
import type { BeadChange } from '../store/bead-log.js';
import { code, oneLine } from '../text.js';

type UnnumberedRevision = Omit<Revision, 'revision'>;

const notForAgents = (message: string) =>
  new IntentError('not_for_agents', message, 'Leave that out, or ask a person with a decision request.');

function assertSoundChecks(state: SessionState, added: readonly Check[]): void {
  const beads = revisionsOf(state);
  const accepted = new Set(beads.flatMap(({ checks }) => checks.map(describeAction)));
  const suggested = beads.flatMap(({ suggested_commands = [] }) => suggested_commands);
  for (const check of added) {
    const action = describeAction(check).trim();
    const shown = code(oneLine(action));
    if (suggested.some((run) => isFromCommand(check, run) || run === action) && !accepted.has(action))
      throw notForAgents(`${shown} comes from an imported plan, and only a person may accept it.`);
    if (strengthOf(check) === 'hollow') {
      const fix = 'Give a test command, or an example with its result.';
      throw new IntentError('hollow_check', `${shown} cannot fail, so it proves nothing.`, fix);
    }
  }
}

/**
 * Refuses an agent's change that makes a bead build on a test bead whose tests do not pass yet. Such tests
 * may fail until the last bead that builds on them, so adding one would put off the point at which they must
 * pass.
 */
function assertTestsStayDue(state: SessionState, required: readonly string[], added: readonly Check[]): void {
  const digests = new Set(added.map(checkDigest));
  const tests = revisionsOf(state).find((bead) => {
    const isBuiltOn =
      required.includes(bead.id) || lentChecks(bead).some((check) => digests.has(checkDigest(check)));
    if (!isBuiltOn || kindOf(bead) !== 'test') return false;
    return isOpen(statusOf(state, bead)) || awaitsCode(state, bead.id);
  });
  if (tests)
    throw notForAgents(`Only a person may say which bead has to make the tests of ${tests.id} pass.`);
}

/**
 * True for a test, a settings file or a script. If a bead lists such a file, the verdict is lenient about
 * edits to it.
 */
const excusesEdits = (path: string) => isTestFile(path) || isTooling(path) || isProduct(path, [path]);

/**
 * Keeps the bead's kind, since a new title or list of files could imply a kind that asks less of the work.
 */
function kindKept(draft: UnnumberedRevision, model: Revision | undefined): UnnumberedRevision['kind'] {
  if (!model) return draft.kind;
  const wanted = model.id !== draft.id && model.kind === 'fix' ? 'feature' : kindOf(model);
  return kindOf(draft) === wanted ? draft.kind : wanted;
}

/**
 * Gives an agent's new bead, part or revision as it may be stored, with a warning for what was left out.
 * Throws if it cannot be stored at all.
 */
export function withinAgentLimits(
  state: SessionState,
  draft: UnnumberedRevision,
  exists: (path: string) => boolean,
) {
  const before = revisionOf(state, draft.id);
  const model = before ?? revisionOf(state, draft.part_of ?? '');
  const [lost] = lostChecks(before?.checks ?? [], draft.checks);
  if (lost) throw notForAgents(`Only a person may remove or change the check ${lost.id}.`);

  const added = lostChecks(draft.checks, model?.checks ?? []);
  const required = draft.requires.filter((id) => !model?.requires.includes(id));
  assertSoundChecks(state, added);
  assertTestsStayDue(state, required, added);

  const unlisted = draft.files.filter(
    (path) => !model?.files.includes(path) && excusesEdits(plainPath(path)) && exists(path),
  );
  const files = draft.files.filter((path) => !unlisted.includes(path));
  const isExtra = (check: Check) => before && scoreBead(before).runnable && added.includes(check);
  const checks = draft.checks.map((check) => (isExtra(check) ? { ...check, from_agent: true } : check));
  const listed = { ...draft, files, checks };
  return {
    bead: { ...listed, kind: kindKept(listed, model) },
    warnings: unlisted.map(
      (path) =>
        `${oneLine(path)} is not listed in ${draft.id}: only a person may give a bead an existing test, setting or script to change.`,
    ),
  };
}

/**
 * Throws if an agent's new plan would remove a check from a bead that has been claimed or reported on, or
 * would change that bead's kind.
 */
export function assertKeepsStartedWork(state: SessionState, changes: readonly BeadChange[]): void {
  for (const { bead } of changes) {
    const before = revisionOf(state, bead.id);
    if (!before || before.retired || !state.tracks[bead.id.toUpperCase()]) continue;
    const isLoosened = lostChecks(before.checks, bead.checks).length > 0 || kindOf(before) !== kindOf(bead);
    if (isLoosened || (bead.retired && before.checks.length > 0))
      throw notForAgents(
        `Work on ${bead.id} has started, so only a person may change what it is checked by.`,
      );
  }
}
