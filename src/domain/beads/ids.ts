import type { BeadHeads } from '../store/bead-log.js';
import { slug } from '../text.js';

const ALPHABET = '23456789ABCDEFGHJKMNPQRSTVWXYZ';

export const prefixOf = (session: string) => slug(session, 16).toUpperCase();

/** Makes a random text for an id. `random` must give a number from 0 up to 1. */
export function randomSuffix(random: () => number, length = 5): string {
  return Array.from({ length }, () => ALPHABET.charAt(Math.floor(random() * ALPHABET.length))).join('');
}

/**
 * Gives a function that makes bead ids. A session's first beads are numbered. Later ids are random, so that
 * two branches do not make the same one. A bead that was exported and is imported again keeps its `former`
 * id, if that is free.
 */
export function idMinter(session: string, heads: BeadHeads, random: () => number, numbered = false) {
  const minted = new Set<string>();
  const isFree = (id: string) => !heads[id] && !minted.has(id);
  const ownForm = new RegExp(`^${prefixOf(session)}-[0-9A-Z]{3,8}$`, 'u');
  return (former = ''): string => {
    let id = ownForm.test(former) ? former : undefined;
    for (let number = minted.size + 1; id === undefined || !isFree(id); number++) {
      id = `${prefixOf(session)}-${numbered ? String(number).padStart(3, '0') : randomSuffix(random)}`;
    }
    minted.add(id);
    return id;
  };
}
