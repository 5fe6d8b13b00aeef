import type { CardView } from '../card-view.js';
import { markSpace } from '../white-space.js';
import { count, Tag } from './parts.js';
import { addressOf, keyOf } from './route.js';
import { Name, SessionName } from './sessions.js';

export const isReady = (card: CardView) =>
  card.status === 'pending' && !card.gated && card.waiting_on.length === 0;

function Cause({ card: { cause, values } }: { card: CardView }) {
  if (!values) return cause ? <span class="cause">{cause}</span> : null;
  return (
    <>
      <span class="cause">expected {markSpace(values.expected)}</span>
      <span class="cause">{`actual   ${markSpace(values.actual)}`}</span>
    </>
  );
}

export function BeadCard({ card, held }: { card: CardView; held: number }) {
  const { id, title, status, score, gated, waiting_on, blocked_by, failures, claimed_by } = card;
  return (
    <a class={`card ${card.doubted ? 'blocked' : status}`} href={addressOf({ bead: keyOf(card) })}>
      <span class="spread">
        <Name text={id} />
        <span class="id whole">score {score}</span>
      </span>
      <SessionName of={card.session} />
      <span class="title">{title}</span>
      <Cause card={card} />
      <span class="row">
        {claimed_by && <Tag tone="in_progress">{claimed_by}</Tag>}
        {isReady(card) && <Tag tone="in_progress">{card.manual ? 'for a person' : 'ready'}</Tag>}
        {card.doubted && <Tag tone="blocked">doubted</Tag>}
        {card.rejected && <Tag tone="failed">rejected</Tag>}
        {card.approved && <Tag tone="completed">approved</Tag>}
        {card.stuck && <Tag tone="blocked">stuck</Tag>}
        {gated && <Tag tone="blocked">under the gate</Tag>}
        {held > 0 && <Tag tone="failed">holds up {held}</Tag>}
        {blocked_by && <Tag tone="blocked">blocked by {blocked_by}</Tag>}
        {card.open && waiting_on.length > 0 && (
          <Tag>after {waiting_on.length > 1 ? count(waiting_on.length, 'bead') : waiting_on[0]}</Tag>
        )}
        {failures > 0 && <Tag>{count(failures, 'failure')}</Tag>}
        {card.waived && <Tag>waived</Tag>}
        {status === 'completed' && !card.verified && !card.doubted && <Tag tone="blocked">unverified</Tag>}
      </span>
    </a>
  );
}
