import { useState } from 'preact/hooks';
import type { Bead } from '../../../domain/beads/state.js';
import { useAction } from '../acting.js';
import { useDraft } from '../drafts.js';
import { STATUS_NAMES, STRATEGY_NAMES } from '../parts.js';
import { Regenerate } from '../regenerate.js';
import { keyOf } from '../route.js';
import type { DisplayedBead } from './displayed.js';
import { Judge } from './judge.js';

interface ActionsProps {
  bead: Bead;
  enabled: boolean;
}

function Repair({ bead, enabled }: ActionsProps) {
  const [strategy, setStrategy] = useState('auto');
  return (
    <div class="row">
      <Regenerate
        label="Regenerate"
        enabled={enabled}
        session={bead.session}
        ids={[bead.id]}
        strategy={strategy}
      />
      <select
        aria-label="Strategy"
        value={strategy}
        onChange={(event) => setStrategy(event.currentTarget.value)}
      >
        {Object.entries({ auto: 'Automatic strategy', ...STRATEGY_NAMES }).map(([value, name]) => (
          <option value={value}>{name}</option>
        ))}
      </select>
    </div>
  );
}

function Waive({ bead, enabled }: ActionsProps) {
  const { id, session } = bead;
  const { busy, send } = useAction();
  const [reason, setReason] = useDraft(`waive ${keyOf(bead)}`);
  const describe = () => ({ text: `Waived the gate for this revision of ${id}.` });
  const submit = async (event: Event) => {
    event.preventDefault();
    if (enabled && (await send('waive', { id, session, reason }, describe))) setReason('');
  };
  return (
    <form class="row" onSubmit={submit}>
      <input
        aria-label="Reason for the waiver"
        placeholder="Why may it start as it is?"
        required={enabled}
        value={reason}
        onInput={(event) => setReason(event.currentTarget.value)}
      />
      <button aria-disabled={busy || !enabled}>Waive the gate</button>
    </form>
  );
}

/**
 * The bar of controls. It is fixed to the bottom of the page and grows upwards, so that its buttons never
 * move.
 */
export function Actions({ seen, latest }: { seen: DisplayedBead; latest: Bead }) {
  const { story, offered, usable, catchUp } = seen;
  const { bead } = story;
  return (
    <div class="actions">
      {catchUp && (
        <p class="notice blocked spread" role="status">
          This bead has moved on, and is now {STATUS_NAMES[latest.status].toLowerCase()}.
          <button onClick={catchUp}>Show the latest</button>
        </p>
      )}
      {usable.includes('regenerate') && bead.waiver && (
        <p class="soft">Its waiver covers only this revision, so the gate may stop the next.</p>
      )}
      {offered.includes('judge') && <Judge story={story} usable={usable} />}
      {offered.includes('regenerate') && <Repair bead={bead} enabled={usable.includes('regenerate')} />}
      {offered.includes('waive') && <Waive bead={bead} enabled={usable.includes('waive')} />}
    </div>
  );
}
