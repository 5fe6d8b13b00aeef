import { useState } from 'preact/hooks';
import type { WaitingBead } from '../../inbox-view.js';
import { Hint, Tag } from '../parts.js';
import { addressOf, keyOf } from '../route.js';
import { useBeadName, withSession } from '../sessions.js';

/** A bead that waits for a person's approval, which is given on the bead's own page. */
export function Bead({ bead, waits }: { bead: WaitingBead; waits: boolean }) {
  const { id, session, title, kind, message } = bead;
  // The name is fixed at the first render. If a second session appeared, the name would grow, and the line
  // could wrap and move the controls.
  const [name] = useState(useBeadName()(id, session));
  const isDoubted = kind === 'doubted';
  return (
    <article class={`panel ${kind} ${waits ? '' : 'settled'}`}>
      <h3>
        <Tag tone="blocked">{isDoubted ? 'doubted' : 'for a person'}</Tag> {title}
      </h3>
      <p class="typed">
        <Hint text={withSession(message, session)} />
      </p>
      <p>
        <a href={addressOf({ bead: keyOf(bead) })}>
          {isDoubted ? 'Review' : 'Open'} {name}
        </a>
      </p>
      <p class="standing" aria-live="polite">
        {waits ? 'It waits for you to judge it.' : 'This no longer waits for you.'}
      </p>
    </article>
  );
}
