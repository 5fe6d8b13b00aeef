// Escapes users' and agents' text for GitHub's Markdown, so that it is shown as written and makes no
// formatting, links or mentions.
import { code, oneLine } from '../text.js';

const CONTROL = /[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu;
const PUNCTUATION = /[\\`*_[\]<>&|~$#!]/g;
/** GitHub makes a mention, a link or an emoji of these even when they are escaped, but not inside code. */
const ACTIVE = /@|#\d|GH-\d|:\/\/|www\.|:[\w+-]+:/i;
const CODE_SPAN = /(`[^`\s](?:[^`]*[^`\s])?`)/;
/**
 * Splits text into words. Punctuation at the end of a word is split off too, so that it stays outside any
 * code span.
 */
const BETWEEN_WORDS = /([.,;]? |[.,;]$)/;
/** At the start of a line, these make a list or a heading. */
const BLOCK_START = /^(\d*)([-+=.):])/;

interface InlineText {
  text: string;
  isCode: boolean;
}

function piecesOf(line: string): InlineText[] {
  return line.split(CODE_SPAN).flatMap((part, at) => {
    if (at % 2 === 1) return [{ text: part.slice(1, -1), isCode: true }];
    const words = part.split(BETWEEN_WORDS).filter(Boolean);
    return words.map((text) => ({ text, isCode: ACTIVE.test(text) }));
  });
}

/** Merges code spans that touch. Markdown would read them as one span with backticks inside. */
function joined(pieces: readonly InlineText[]): InlineText[] {
  const result: InlineText[] = [];
  for (const piece of pieces) {
    const last = result.at(-1);
    if (last?.isCode && piece.isCode) last.text += piece.text;
    else result.push({ ...piece });
  }
  return result;
}

const clean = (text: string) => text.replace(/\s+/g, ' ').replace(CONTROL, '\uFFFD').trim().toWellFormed();

/** One line of text. What it already has in backticks stays code, and nothing else in it has any effect. */
export function asText(text: string): string {
  const pieces = joined(piecesOf(clean(text)));
  const line = pieces.map((piece) =>
    piece.isCode ? code(piece.text) : piece.text.replace(PUNCTUATION, '\\$&'),
  );
  return line.join('').replace(BLOCK_START, '$1\\$2');
}

/** One line that is cut to `max` characters. Code that the cut goes through stays code. */
export function asExcerpt(text: string, max: number): string {
  const cut = oneLine(text, max);
  const hasOpenSpan = cut.split('`').length % 2 === 0;
  return asText(cut.endsWith('…') && hasOpenSpan ? `${cut}\`` : cut);
}

export const asCode = (text: string) => code(clean(text));

/** A quotation that keeps the text's lines. */
export function asQuotation(text: string): string {
  const lines = text.split('\n').map(asText).filter(Boolean);
  return lines.map((line) => `> ${line}`).join('\\\n');
}
