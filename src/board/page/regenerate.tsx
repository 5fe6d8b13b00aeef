import type { Regeneration } from '../regeneration.js';
import { type ActionResult, useAction } from './acting.js';
import { count } from './parts.js';

export function describeRegeneration({ regenerated, notes }: Regeneration): ActionResult {
  const done = regenerated > 0 ? `Regenerated ${count(regenerated, 'bead')}.` : 'Nothing was regenerated.';
  return { text: [done, ...notes].join(' '), warning: notes.length > 0 };
}

interface RegenerateProps {
  label: string;
  enabled: boolean;
  session: string;
  ids?: string[];
  strategy?: string;
}

export function Regenerate({ label, enabled, ...request }: RegenerateProps) {
  const { busy, send } = useAction();
  return (
    <button
      class="primary"
      aria-disabled={busy || !enabled}
      onClick={() => enabled && send('regenerate', request, describeRegeneration)}
    >
      {label}
    </button>
  );
}
