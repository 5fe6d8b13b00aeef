import { showPlace } from '../failure/places.js';
import type { Revision } from '../shapes/bead.js';
import type { Frame } from '../shapes/evidence.js';
import { clip, code, oneLine, shortList } from '../text.js';

/**
 * A value from a log, as Markdown code on one line. If it starts or ends with white space, it is put in
 * quotes to show that.
 */
export function quote(text: string, max = 200): string {
  const shown = text === text.trim() ? text.replaceAll('\n', '\\n') : JSON.stringify(text);
  return code(clip(shown, max));
}

/** A place, by the name of its function if it has one. */
export const showFunction = (frame: Frame) =>
  frame.function ? `${quote(frame.function)} (${quote(showPlace(frame))})` : quote(showPlace(frame));

export const listed = (texts: readonly string[], most = 4) => shortList(texts, most, quote);

export const named = ({ id, title }: Pick<Revision, 'id' | 'title'>) => `${id} (${oneLine(title, 80)})`;

/** The items that apply, where each is written as `condition && text`. */
export const present = <T>(...items: (T | false | '' | undefined)[]) =>
  items.filter((item): item is T => Boolean(item));
