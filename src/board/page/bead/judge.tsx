import type { Reopened } from '../../../app/review/reject.js';
import type { Bead } from '../../../domain/beads/state.js';
import type { StoryView } from '../../story-view.js';
import { type ActionResult, useAction } from '../acting.js';
import { useDraft } from '../drafts.js';
import { count } from '../parts.js';
import { keyOf } from '../route.js';
import { withSession } from '../sessions.js';
import type { BeadAction } from './displayed.js';

export const Revert = ({ bead: { id, session } }: { bead: Bead }) => (
  <>
    <code>{withSession(`intent bead revert ${id}`, session)}</code> takes the commit back.
  </>
);

function describeRejection({ reopened, dependents }: Reopened): ActionResult {
  const text = `Rejected. Open again: ${reopened.join(', ')}.`;
  const built = dependents.filter(({ status }) => status === 'completed');
  if (built.length === 0) return { text };
  const others = built.length > 1 ? ` and ${count(built.length - 1, 'other bead')}` : '';
  return { text: `${text} The finished work of ${built[0]?.id}${others} builds on it.`, warning: true };
}

/**
 * Approve and Reject. Both name the report that is on the page, so that nobody judges newer work without
 * seeing it.
 */
export function Judge({ story: { bead, work }, usable }: { story: StoryView; usable: BeadAction[] }) {
  const { busy, send } = useAction();
  const [reason, setReason] = useDraft(`reject ${keyOf(bead)}`);
  const subject = { id: bead.id, session: bead.session, report: work.report };
  const mayApprove = usable.includes('approve');
  const mayReject = usable.includes('reject');
  const approve = () => mayApprove && send('approve', subject, () => ({ text: `Approved ${bead.id}.` }));
  const reject = async (event: Event) => {
    event.preventDefault();
    if (mayReject && (await send('reject', { ...subject, reason }, describeRejection))) setReason('');
  };
  return (
    <>
      {bead.kind === 'manual' && <p class="soft">No agent is given this task. Approve it once it is done.</p>}
      {work.files.length > 0 && mayReject && (
        <p class="soft">
          Reject reopens the bead and leaves its work in the files. <Revert bead={bead} />
        </p>
      )}
      <form class="judge" onSubmit={reject}>
        <input
          aria-label="Reason for rejecting"
          placeholder="What is wrong? The next agent reads this first."
          required={mayReject}
          value={reason}
          onInput={(event) => setReason(event.currentTarget.value)}
        />
        <button class="danger" aria-disabled={busy || !mayReject}>
          Reject
        </button>
        <button type="button" class="primary" aria-disabled={busy || !mayApprove} onClick={approve}>
          Approve
        </button>
      </form>
    </>
  );
}
