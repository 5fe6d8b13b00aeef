import { slug } from '../text.js';

const FILLER = new Set('a an the to of in into for and with from let by on is that'.split(' '));

/** A session name for a goal or title: its first three words, not counting filler such as "the". */
export function sessionNameFor(text: string): string {
  const words = slug(text, 200).split('-');
  const telling = words.filter((word) => !FILLER.has(word));
  return slug(telling.slice(0, 3).join(' '), 30) || 'plan';
}
