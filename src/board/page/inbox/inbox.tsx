import { useRef, useState } from 'preact/hooks';
import type { InboxView, OpenDecision, WaitingBead } from '../../inbox-view.js';
import { keyOf } from '../route.js';
import { Answered } from './answered.js';
import { Bead } from './bead.js';
import { Decision } from './decision.js';
import { describeWaiting } from './waiting.js';

type InboxItem = OpenDecision | WaitingBead;

/** The items that wait, by key. A bead's key includes its report, so new work on it becomes a new item. */
function itemsOf({ decisions, beads }: InboxView): Map<string, InboxItem> {
  const items = new Map<string, InboxItem>();
  for (const decision of decisions) items.set(decision.id, decision);
  for (const bead of beads) items.set(`${keyOf(bead)} ${bead.report}`, bead);
  return items;
}

/**
 * An answer cannot be taken back, so nothing may move under the pointer. Each item stays where it was first
 * drawn, even once it is settled, and new items are added at the end. Only the list of answers below moves,
 * and it has no controls.
 */
export function Inbox({ inbox }: { inbox: InboxView }) {
  const waiting = itemsOf(inbox);
  const { current: shown } = useRef(new Map<string, InboxItem>());
  const [, redraw] = useState({});
  for (const [key, item] of waiting) if (!shown.has(key)) shown.set(key, item);
  const settled = [...shown.keys()].filter((key) => !waiting.has(key));
  const clearSettled = () => {
    for (const key of settled) shown.delete(key);
    redraw({});
  };
  const answerTo = (id: string) => inbox.answered.find((one) => one.id === id)?.answer;
  return (
    <div class="inbox">
      <div class="spread lead">
        <h2>{describeWaiting(inbox)}</h2>
        <button aria-disabled={settled.length === 0} onClick={clearSettled}>
          Clear settled
        </button>
      </div>
      {shown.size === 0 && (
        <p class="soft">
          An agent's questions show here, and so do beads that are stuck, doubted or for a person to do.
        </p>
      )}
      {[...shown].map(([key, item]) =>
        'prompt' in item ? (
          <Decision key={key} decision={item} waits={waiting.has(key)} answer={answerTo(item.id)} />
        ) : (
          <Bead key={key} bead={item} waits={waiting.has(key)} />
        ),
      )}
      <Answered inbox={inbox} />
    </div>
  );
}
