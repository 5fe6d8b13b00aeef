import { isCompleted, revisionOf, wasChecked } from '../beads/state.js';
import { lentChecks } from '../checks/index.js';
import { runsTests } from '../proof/check-summaries.js';
import type { Revision } from '../shapes/bead.js';
import type { Check } from '../shapes/check.js';
import { block, unique } from '../text.js';
import { brokenBeads } from './advice/other-work.js';
import { type Addition, evidenceOf, type FailureCase, type LessonSection } from './case.js';
import type { Culprit } from './investigation.js';
import { missingOf, prerequisiteFor, ruleAgainstPackages } from './missing.js';
import { filesOf } from './session-index.js';
import { listed, named, present, quote, showFunction } from './wording.js';

const MOST = { heldUp: 50, named: 5, guardsEach: 2, requires: 20, hunks: 3 };

type Named = Pick<Revision, 'id' | 'title'>;

function heldUp({ around, bead }: FailureCase): string | undefined {
  const held = around.heldUpBy(bead.id, MOST.heldUp);
  if (held.length === 0) return undefined;
  const rest = held.length - MOST.named;
  const more = rest > 0 ? ` and ${held.length === MOST.heldUp ? 'at least ' : ''}${rest} more` : '';
  return `Held up until this passes: ${held.slice(0, MOST.named).map(named).join(', ')}${more}.`;
}

/** The bead that has to come first: the reported blocker, the owner of what is missing, or a new one. */
function prerequisite(failure: FailureCase): Named | undefined {
  const { around, bead, report, earlier, evidence } = failure;
  if (report.blocked_by?.type === 'bead') return revisionOf(around.state, report.blocked_by.details);
  const missing = missingOf(failure);
  if (!missing || filesOf(bead).some((file) => missing.paths.includes(file))) return undefined;
  const [owner] = around.ownersOf('open', missing.paths, bead);
  if (owner) return owner;
  // One failed import may be a slip. A new bead is made only for something that an agent has failed to
  // provide.
  const persists =
    report.result === 'blocked' || earlier.some((one) => evidenceOf(one).subject === evidence.subject);
  if (!persists || (missing.what === 'package' && ruleAgainstPackages(failure))) return undefined;
  const wanted = prerequisiteFor(failure, missing);
  return wanted && around.provide(wanted);
}

function ordering(failure: FailureCase): { requires: string[]; note?: string } {
  const { around, bead } = failure;
  const first = bead.requires.length < MOST.requires ? prerequisite(failure) : undefined;
  if (!first || first.id === bead.id || isCompleted(around.state, first.id)) return { requires: [] };
  if (bead.requires.includes(first.id))
    return { requires: [], note: `${named(first)} has to be finished first.` };
  if (around.link(bead.id, first.id))
    return { requires: [first.id], note: `It now requires ${named(first)}, which has to be finished first.` };
  return {
    requires: [],
    note: `It needs ${named(first)}, which itself waits on this bead. A person has to choose the order.`,
  };
}

/** True when the bead's own checks run every test file that this check names. */
function isCovered({ found }: FailureCase, check: Check): boolean {
  const files = filesOf({ files: [], checks: [check] });
  return runsTests(check) && files.length > 0 && files.every((file) => found.testedFiles?.includes(file));
}

function guardsFrom(failure: FailureCase, owner: Revision): Check[] {
  return lentChecks(owner)
    .filter((check) => check.role !== 'guard' && !isCovered(failure, check))
    .slice(0, MOST.guardsEach)
    .map((check) => ({ ...check, id: `guard-${owner.id}-${check.id}`.toLowerCase(), role: 'guard' }));
}

function culpritLine({ mended, edits }: Culprit): string {
  const hunks = edits.slice(0, MOST.hunks).map((edit) => `${showFunction(edit)}:${block(edit.diff)}`);
  const which = edits.length === 1 ? 'this one hunk' : `these ${edits.length} hunks`;
  return `${listed(mended, 3)} passes again with ${which} undone, in ${hunks.join('and in ')}`;
}

/** What undoing the attempt's hunks showed, and who calls what they changed. */
export function whatBroke({ found: { culprits = [], callers = [] } }: FailureCase): LessonSection {
  const calls = callers.map(
    ({ name, places, more }) =>
      `${quote(name)} was changed. Its name is called in ${places.map(showFunction).join(', ')}${more > 0 ? ` and ${more} more` : ''}.`,
  );
  const heading = culprits.length > 0 ? 'What the attempt broke' : 'What the attempt may affect';
  return { heading, items: [...culprits.map(culpritLine), ...calls] };
}

/** The second-order strategy, which asks what else the attempt's change affected. */
export function secondOrder(failure: FailureCase): Addition {
  const { around, bead, evidence } = failure;
  const files = unique([...evidence.files, ...filesOf(bead)]);
  const broken = evidence.kind === 'regression' ? brokenBeads(failure) : [];
  const owners = unique([...broken, ...around.ownersOf('finished', files, bead)]).filter(({ id }) =>
    wasChecked(around.state, id),
  );
  const shared = owners.map((owner) => {
    const common = filesOf(owner).filter((file) => files.includes(file));
    return `${named(owner)} is finished and relies on ${listed(common.length > 0 ? common : filesOf(owner))}.`;
  });
  const { requires, note } = ordering(failure);
  const items = present(note, ...shared, heldUp(failure));
  // If a person chose this strategy and it finds nothing, the lesson says so. Under `auto` the section is
  // left out.
  const alone = present(
    !failure.isAuto && 'No other bead waits on this one, or has finished work in its files.',
  );
  return {
    sections: [{ heading: 'What else this touches', items: items.length > 0 ? items : alone }],
    checks: owners.flatMap((owner) => guardsFrom(failure, owner)),
    requires,
  };
}
