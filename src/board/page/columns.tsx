import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Status } from '../../domain/shapes/bead.js';
import type { CardView } from '../card-view.js';
import type { BoardView } from '../view.js';
import { BeadCard, isReady } from './card.js';
import { heldUpAmong } from './links.js';
import { Empty, STATUS_NAMES } from './parts.js';
import { go, keyOf, type PageRoute } from './route.js';
import { withSession } from './sessions.js';

const BATCH = 40;

/** The text of each column when it is empty. A column that has no text here is hidden while it is empty. */
const WHEN_EMPTY: Partial<Record<Status, string>> = {
  pending: 'Nothing is left to start.',
  in_progress: 'No agent holds a bead.',
  failed: 'No failure to learn from.',
  blocked: 'Nothing is blocked.',
  completed: 'Beads land here when their checks pass.',
};

const comesFirst = (card: CardView) => isReady(card) || card.doubted;

const FILTERS = new Map<string, (card: CardView) => boolean>([
  ['All', () => true],
  ['Ready', isReady],
  ['Under the gate', ({ gated }) => gated],
  ['Failed before', ({ failures }) => failures > 0],
  ['Doubted', ({ doubted }) => doubted],
  ['Rejected', ({ rejected }) => rejected],
  ['Unverified', ({ status, verified }) => status === 'completed' && !verified],
]);

function Column({
  status,
  cards,
  empty,
  heldBy,
}: {
  status: Status;
  cards: CardView[];
  empty?: string;
  heldBy: (card: CardView) => CardView[];
}) {
  const [most, setMost] = useState(BATCH);
  const stalls = status === 'failed' || status === 'blocked';
  return (
    <section class={`column ${cards.length === 0 ? 'vacant' : ''}`} aria-label={STATUS_NAMES[status]}>
      <h2 class={`dot ${status}`}>
        {STATUS_NAMES[status]} <span class="soft">{cards.length.toLocaleString()}</span>
      </h2>
      <ul>
        {cards.slice(0, most).map((card) => (
          <li key={keyOf(card)}>
            <BeadCard card={card} held={stalls ? heldBy(card).length : 0} />
          </li>
        ))}
      </ul>
      {cards.length === 0 && <p class="soft">{empty}</p>}
      {cards.length > most && (
        <button onClick={() => setMost(most * 2)}>
          Show more ({(cards.length - most).toLocaleString()} left)
        </button>
      )}
    </section>
  );
}

function Search({ value }: { value: string }) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const jump = (event: KeyboardEvent) => {
      if (event.key !== '/' || event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      input.current?.focus();
    };
    addEventListener('keydown', jump);
    return () => removeEventListener('keydown', jump);
  }, []);
  return (
    <input
      ref={input}
      type="search"
      aria-label="Search beads"
      placeholder="Search ids, titles, files, errors ( / )"
      value={value}
      onInput={(event) => go({ q: event.currentTarget.value }, 'replaceState')}
    />
  );
}

export function Columns({ board, route }: { board: BoardView; route: PageRoute }) {
  const { cards } = board;
  const heldBy = useMemo(() => heldUpAmong(cards), [cards]);
  const words = (route.q ?? '').toLowerCase().split(/\s+/);
  const found = cards.filter(({ id, session, title, cause, files, claimed_by }) => {
    const text = [id, session, title, cause, claimed_by, ...files].join(' ').toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const chosen = route.filter ?? 'All';
  const shown = found
    .filter(FILTERS.get(chosen) ?? Boolean)
    .sort((a, b) => Number(comesFirst(b)) - Number(comesFirst(a)));
  return (
    <>
      <div class="row tools" role="search">
        <Search value={route.q ?? ''} />
        {[...FILTERS].map(([filter, passes]) => (
          <button aria-pressed={filter === chosen} onClick={() => go({ filter })}>
            {filter} <span class="soft">{found.filter(passes).length.toLocaleString()}</span>
          </button>
        ))}
        {board.next && (
          <span class="soft end">
            Next: <code>{withSession(board.next, board.next_session)}</code>
          </span>
        )}
      </div>
      {shown.length === 0 ? (
        <Empty title="No bead matches" hint="Try fewer words, or another filter.">
          <button onClick={() => go({ q: '', filter: '' })}>Show all beads</button>
        </Empty>
      ) : (
        <div class="columns">
          {(Object.keys(STATUS_NAMES) as Status[]).map((status) => {
            const own = shown.filter((card) => card.status === status);
            const empty =
              WHEN_EMPTY[status] && (shown.length < cards.length ? 'No match.' : WHEN_EMPTY[status]);
            return (
              (own.length > 0 || empty) && (
                <Column key={status} status={status} cards={own} empty={empty} heldBy={heldBy} />
              )
            );
          })}
        </div>
      )}
    </>
  );
}
