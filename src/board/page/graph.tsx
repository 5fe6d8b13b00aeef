import { useMemo } from 'preact/hooks';
import type { CardView } from '../card-view.js';
import { Canvas } from './canvas.js';
import { heldUpAmong } from './links.js';
import { Empty } from './parts.js';
import { go, keyOf, type PageRoute } from './route.js';
import { useBeadName } from './sessions.js';

const MOST_FAILURES = 8;

export function Graph({ cards, route }: { cards: CardView[]; route: PageRoute }) {
  const nameOf = useBeadName();
  const failures = useMemo(() => {
    const heldBy = heldUpAmong(cards);
    return cards
      .filter(({ status }) => status === 'failed' || status === 'blocked')
      .map((card) => ({ card, held: heldBy(card) }))
      .sort((a, b) => b.held.length - a.held.length);
  }, [cards]);
  const stalled = useMemo(
    () => new Set([...new Set(failures.flatMap(({ card, held }) => [card, ...held]))].map(keyOf)),
    [failures],
  );
  const focus = failures.find(({ card }) => keyOf(card) === route.focus);
  const scope = focus || route.focus === 'open' ? route.focus : '';
  const shown = useMemo(
    () =>
      focus
        ? [focus.card, ...focus.held]
        : cards.filter(({ status, open }) => (scope ? open : status !== 'retired')),
    [cards, scope],
  );
  const choice = (key: string, label: string, tone = '') => (
    <button key={key} class={tone} aria-pressed={scope === key} onClick={() => go({ focus: key })}>
      {label}
    </button>
  );
  return (
    <>
      <div class="row tools">
        {choice('', 'All beads')}
        {choice('open', 'Open beads')}
        {failures
          .slice(0, MOST_FAILURES)
          .map(
            ({ card, held }) =>
              held.length > 0 &&
              choice(
                keyOf(card),
                `${nameOf(card.id, card.session)} holds up ${held.length}`,
                `dot ${card.status}`,
              ),
          )}
        <span class="soft end">A bead waits for those to its left.</span>
      </div>
      {shown.length > 0 ? (
        <Canvas key={scope} cards={shown} stalled={stalled} />
      ) : (
        <Empty title="No bead is open" hint="Choose All beads to see the finished work." />
      )}
    </>
  );
}
