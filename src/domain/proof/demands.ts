// Finds the specific details that a bead's prose asks for, and that should therefore appear in the work:
// names, limits, messages and errors.
import { anyOf, pattern } from '../patterns.js';
import type { BeadContent } from '../shapes/bead.js';
import { passagesOf } from './bead-words.js';
import { kindOf } from './kind.js';

/** Something that the bead spells out, with the sentence that holds it. */
export interface Demand {
  text: string;
  sentence: string;
}

/** Items that the bead lists side by side, as in "csv, json or yaml". */
export interface Enumeration {
  items: string[];
  isQuoted: boolean;
  sentence: string;
}

/** Sample code, addresses, and the commands of other programs. */
const QUOTED_MATTER = anyOf(
  'g',
  /```[^]*?```/,
  /https?:\/\/\S+/,
  /`(?:npx|npm|pnpm|yarn|bunx?|tsc|git|pytest|uv|pip|go|cargo|make|docker|curl) [^`]*`/,
);
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|etc))(?<=[.;!?])\s+|\n\s*(?=[-*\n]|\d+\. )/;

const HYPOTHETICAL = anyOf(
  /later|future|will|would|could|might|optional\w*|consider|used (?:by|to)/,
  /previously|currently|was|were/,
);
/**
 * Marks a sentence that gives background, an illustration or a choice, or that speaks of tests or documents.
 * Such a sentence asks for no code.
 */
const ASIDE = anyOf(
  'i',
  /\b(?:e\.g|such as|for (?:example|instance)|like|similar|etc|see|because|since)\b/,
  pattern`\b${HYPOTHETICAL}\b`,
  /#\d+|\b(?:tests?|QA|docs|documentation|README)\b/,
);
const NEGATION = /\b(?:not|never|no longer|instead|rather than|without|avoid\w*|stop\w*|prevent\w*)\b|n't\b/i;
/**
 * Words that mark a sentence as describing the wanted behaviour. They are needed for a fix, whose text also
 * describes the wrong behaviour.
 */
const WANTED = /\b(?:should|must|has to|needs? to|expected)\b/i;

const NAME = anyOf(
  'g',
  /(?<![\w-])--[a-z][\w-]+/,
  /\b[A-Z][a-z]\w*(?:Error|Exception)\b/,
  /(?<![\w/-])[A-Za-z_]\w{2,}(?=\((?!s\)))/,
  /(?<![\w/-])[a-z]{2,}(?:[A-Z][a-z\d]+|_[a-z\d]+)+(?![\w/-]|\.\w)/,
  /(?<![\w/-])[A-Z]{2,}(?:_[A-Z\d]+)+(?![\w/-]|\.\w)/,
);
const PATH = /(?<![\w./-])\w[\w./-]*\.[a-z]{2,3}\b/g;
const LIMIT_WORDS = anyOf(
  '',
  /at (?:most|least)|up to|(?:more|fewer|less|longer|shorter|older) than|over|above|below|modulo/,
  /(?:cap(?:ped|s)?|max(?:imum)?|min(?:imum)?|limit(?:ed)?|defaults?)(?: (?:of|at|to|is))?/,
);
const LIMIT = new RegExp(`\\b(?:${LIMIT_WORDS.source}) \\$?(\\d+(?:,\\d{3})*)(?!\\.?\\d)`, 'gi');
const STATUS =
  /\b(?:answers?|returns?|responds?|gives?|gets?|status|with)(?: an?)? ([45]\d\d)\b(?![.,]?\d)/gi;
const MESSAGE =
  /\b(?:prints?|says?|shows?|logs?|warns?|message|error|with):? ["'“]([^"'” ]{1,40} [^"'”]{1,160})["'”]/gi;
const ERROR =
  /\b(?:throws?|raises? (?:an? )?\w*(?:error|exception)|raises?(?=[.,]|$)|returns? (?:an|the) error)/i;

const ITEM = /(?:["'`][^"'`\s]+["'`]|\w+)/.source;
const LIST = new RegExp(`(?<![\\w"'\`])${ITEM}(?:, ${ITEM}){0,8},? (?:and|or) ${ITEM}`, 'g');

/** The sentences that say what the work must do. */
function statementsOf(bead: BeadContent): string[] {
  const parts = passagesOf(bead).flatMap((passage) =>
    passage.replace(QUOTED_MATTER, ' ').split(SENTENCE_END),
  );
  const sentences = parts.map((part) => part.replace(/\s+/g, ' ').trim());
  const stated = sentences.filter((sentence) => !ASIDE.test(sentence) && !NEGATION.test(sentence));
  return kindOf(bead) === 'fix' ? stated.filter((sentence) => WANTED.test(sentence)) : stated;
}

function matchesIn(bead: BeadContent, pattern: RegExp): Demand[] {
  return statementsOf(bead).flatMap((sentence) =>
    [...sentence.matchAll(pattern)].map(([whole, part]) => ({ text: part ?? whole, sentence })),
  );
}

/** Functions, flags, variables and types of error. */
export const namesDemanded = (bead: BeadContent) => matchesIn(bead, NAME);

export const pathsDemanded = (bead: BeadContent) => matchesIn(bead, PATH);

export const limitsDemanded = (bead: BeadContent) => matchesIn(bead, LIMIT);

export const statusesDemanded = (bead: BeadContent) => matchesIn(bead, STATUS);

export const messagesDemanded = (bead: BeadContent) => matchesIn(bead, MESSAGE);

/** The sentences that ask for an error. */
export const errorsDemanded = (bead: BeadContent) =>
  statementsOf(bead).filter((sentence) => ERROR.test(sentence));

export function enumerationsIn(bead: BeadContent): Enumeration[] {
  return matchesIn(bead, LIST).map(({ text, sentence }) => {
    const typed = text.split(/,? (?:and|or) |, /);
    const items = typed.map((item) => item.replace(/^["'`]|["'`]$/g, ''));
    return { items, isQuoted: typed.every((item, index) => item !== items[index]), sentence };
  });
}
