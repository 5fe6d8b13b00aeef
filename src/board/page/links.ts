import { holdsUp } from '../../domain/beads/graph.js';
import type { CardView } from '../card-view.js';

/** The ids, with the bead that this one was reported as blocked by. */
export const withBlocker = (ids: string[], { blocked_by }: CardView) =>
  blocked_by && !ids.includes(blocked_by) ? [...ids, blocked_by] : ids;

/** Gives a function from a card to the open cards that wait for it, directly or not. */
export function heldUpAmong(cards: CardView[]): (card: CardView) => CardView[] {
  const open = cards
    .filter((card) => card.open)
    .map((card) => ({ ...card, waiting_on: withBlocker(card.waiting_on, card) }));
  const heldBy = holdsUp(open);
  // Two beads can block each other, so the search may come back to the card itself, which is left out.
  return (card) => heldBy(card).filter(({ id }) => id !== card.id);
}
