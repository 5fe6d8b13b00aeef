import type { Revision } from '../shapes/bead.js';
import type { Check } from '../shapes/check.js';
import { isCompleted, revisionOf, wasChecked } from '../state.js';
import { oneLine, unique } from '../text.js';
import { victimsOf } from './advice/other-work.js';
import { type Addition, type Case, evidenceOf, listed, named, present } from './case.js';
import { missingOf, prerequisiteFor, ruleAgainstPackages } from './missing.js';
import { filesOf } from './surroundings.js';

const MOST = { heldUp: 50, named: 5, guardsEach: 2, requires: 20 };

type Named = Pick<Revision, 'id' | 'title'>;

function heldUp({ around, bead }: Case): string {
  const held = around.heldUpBy(bead.id, MOST.heldUp);
  if (held.length === 0)
    return `No other bead waits on this one. Until it passes, the goal "${oneLine(bead.goal, 150)}" lacks it.`;
  const rest = held.length - MOST.named;
  const more = rest > 0 ? ` and ${held.length === MOST.heldUp ? 'at least ' : ''}${rest} more` : '';
  return `Held up until this passes: ${held.slice(0, MOST.named).map(named).join(', ')}${more}.`;
}

/** The bead that has to come first: the reported blocker, the owner of what is missing, or a new one. */
function prerequisite(failure: Case): Named | undefined {
  const { around, bead, report, earlier, evidence } = failure;
  if (report.blocked_by?.type === 'bead') return revisionOf(around.state, report.blocked_by.details);
  const missing = missingOf(failure);
  if (!missing || filesOf(bead).some((file) => missing.paths.includes(file))) return undefined;
  const [owner] = around.ownersOf('open', missing.paths, bead);
  if (owner) return owner;
  // One failed import may be a slip. A bead of its own is for what an agent could not provide.
  const persists =
    report.result === 'blocked' || earlier.some((one) => evidenceOf(one).subject === evidence.subject);
  if (!persists || (missing.what === 'package' && ruleAgainstPackages(failure))) return undefined;
  const wanted = prerequisiteFor(failure, missing);
  return wanted && around.provide(wanted);
}

function ordering(failure: Case): { requires: string[]; note?: string } {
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

function guardsFrom(owner: Revision): Check[] {
  return owner.checks
    .filter(({ role }) => role !== 'guard')
    .slice(0, MOST.guardsEach)
    .map((check) => ({ ...check, id: `guard-${owner.id}-${check.id}`.toLowerCase(), role: 'guard' }));
}

/** What happened next? */
export function secondOrder(failure: Case): Addition {
  const { around, bead, evidence } = failure;
  const files = unique([...evidence.files, ...filesOf(bead)]);
  const victims = evidence.kind === 'regression' ? victimsOf(failure) : [];
  const owners = unique([...victims, ...around.ownersOf('finished', files, bead)]).filter(({ id }) =>
    wasChecked(around.state, id),
  );
  const shared = owners.map((owner) => {
    const common = filesOf(owner).filter((file) => files.includes(file));
    return `${named(owner)} is finished and relies on ${listed(common.length > 0 ? common : filesOf(owner))}. Its checks must keep passing.`;
  });
  const { requires, note } = ordering(failure);
  return {
    sections: [{ heading: 'What else this touches', items: present(note, ...shared, heldUp(failure)) }],
    checks: owners.flatMap(guardsFrom),
    requires,
  };
}
