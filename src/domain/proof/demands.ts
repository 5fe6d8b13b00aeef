// Finds the specific details that a bead's prose asks for, and that should therefore appear in the work:
// names, limits, messages and errors.
import { anyOf, caseless, pattern } from '../patterns.js';
import type { BeadContent } from '../shapes/bead.js';
import { asksForNoChange, clausesIn, rulesOfCode, statementsOf } from './statements.js';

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

const NAME = anyOf(
  'g',
  /(?<![\w-])--[a-z][\w-]+/,
  /\b[A-Z][a-z]\w*(?:Error|Exception)\b/,
  /(?<![\w/-])[A-Za-z_]\w{2,}(?=\((?!s\)))/,
  /(?<![\w/-])[a-z]{2,}(?:[A-Z][a-z\d]+|_[a-z\d]+)+(?![\w/-]|\.\w)/,
  /(?<![\w/-])[A-Z]{2,}(?:_[A-Z\d]+)+(?![\w/-]|\.\w)/,
);
/** A field with its value, as in `permanent: true`. Even a negated sentence needs the code to read it. */
const FIELD = /(?<![\w-])([a-z]\w{2,})(?=(?:: | ?= ?)(?:true|false|True|False)\b)/g;
const PATH = /(?<![\w./-])\w[\w./-]*\.[a-z]{2,3}\b/g;
const LIMIT_WORDS = anyOf(
  '',
  /at (?:most|least)|up to|(?:more|fewer|less|longer|shorter|older) than|over|above|below|modulo/,
  /(?:cap(?:ped|s)?|max(?:imum)?|min(?:imum)?|limit(?:ed)?|defaults?)(?: (?:of|at|to|is))?/,
);
const LIMIT = new RegExp(`\\b(?:${LIMIT_WORDS.source}) \\$?(\\d+(?:,\\d{3})*)(?!\\.?\\d)`, 'gi');
const STATUS =
  /\b(?:answers?|returns?|responds?|gives?|gets?|status|with|is)(?: an?| HTTP)? ([45]\d\d)\b(?![.,]?\d)/gi;
const EXIT_CODE = /\bexit(?:s|ing)?(?: with)?(?: (?:exit )?(?:code|status))? ([1-9]\d?)\b/gi;
const NUMBER = /(?<![\w.,:/#-])-?\$?(\d+(?:,\d{3})*(?:\.\d+)?)(?![\w:/-]|[.,]\d)/g;
const MESSAGE =
  /\b(?:prints?|says?|shows?|logs?|warns?|message|error|with):? ["'“]([^"'” ]{1,40} [^"'”]{1,160})["'”]/gi;
const ERROR =
  /\b(?:throws?|raises? (?:an? )?\w*(?:error|exception)|raises?(?=[.,]|$)|returns? (?:an|the) error)/i;

/** A part of the program that its users reach: a request, a flag or a command. */
const SURFACE = /\b(?:GET|POST|PUT|PATCH|DELETE) \/\S*|(?<![\w-])--[a-z][\w-]+|\b(?:command|CLI)\b/g;
const FUNCTION = /`?(?:\w+\.)?([A-Za-z_]\w{2,})(?:\([^()]*\))?`?/;
const FUNCTIONS = pattern`(?:both )?${FUNCTION}(?:, ${FUNCTION})?(?:,? and (?:in )?${FUNCTION})?`;
const AFTER_FUNCTIONS = /to|so|in|with|return|accept|take|use|call|throw|raise|reject|ignore|skip|handle/;
/** The ways in which a sentence asks for a change to functions. Each captures up to three names. */
const CHANGES_FUNCTIONS = [
  caseless`\b(?:use|call|apply|wire|check|enforce|validate) (?:it|this|them) (?:in|into|from|inside) ${FUNCTIONS}`,
  caseless`^(?:update|change|make|extend|teach) ${FUNCTIONS}(?= ${AFTER_FUNCTIONS}\b|[,.]|$)`,
  caseless`^${FUNCTIONS} (?:both |all |each )?(?:should|must|now|needs? to)\b`,
];

const ITEM = /(?:["'`][^"'`\s]+["'`]|\w+(?:[./:-]\w+)*)/.source;
const LIST = new RegExp(`(?<![\\w"'\`])${ITEM}(?:, ${ITEM}){0,8},? (?:and|or) ${ITEM}`, 'g');

function matchesIn(bead: BeadContent, pattern: RegExp, sentences = statementsOf(bead)): Demand[] {
  return sentences.flatMap((sentence) =>
    [...sentence.matchAll(pattern)].map(([whole, part]) => ({ text: part ?? whole, sentence })),
  );
}

/** Functions, flags, variables, fields and types of error. */
export const namesDemanded = (bead: BeadContent) => [
  ...matchesIn(bead, NAME),
  ...matchesIn(bead, FIELD, rulesOfCode(bead)),
];

export const numbersDemanded = (bead: BeadContent) => matchesIn(bead, NUMBER);

export const exitCodesDemanded = (bead: BeadContent) => matchesIn(bead, EXIT_CODE);

export const pathsDemanded = (bead: BeadContent) => matchesIn(bead, PATH);

export const surfacesDemanded = (bead: BeadContent) => matchesIn(bead, SURFACE);

/** The words that may name a function whose behaviour must change. */
export function functionsToChange(bead: BeadContent): Demand[] {
  const sentences = statementsOf(bead).filter((sentence) => !asksForNoChange(sentence));
  return sentences.flatMap((sentence) => {
    const matches = clausesIn(sentence).flatMap((clause) =>
      CHANGES_FUNCTIONS.map((each) => each.exec(clause)),
    );
    const names = matches.flatMap((match) => match?.slice(1).filter(Boolean) ?? []);
    return names.map((text) => ({ text, sentence }));
  });
}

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
