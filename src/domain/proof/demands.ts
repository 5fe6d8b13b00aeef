// Finds the specific details that a bead's prose asks for, and that should therefore appear in the work:
// names, limits, messages and errors.
import { anyOf, caseless, pattern } from '../patterns.js';
import type { BeadContent } from '../shapes/bead.js';
import { proseOf } from './bead-words.js';
import { asksForNoChange, clausesIn, isNegated, sentencesIn, statementsOf } from './statements.js';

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
  /(?<![\w-])[a-z]\w{2,}(?=(?:: | ?= ?)(?:true|false|True|False)\b)/,
  /(?<![\w./<>{}*-])[a-z][\w-]+\.(?:csv|json|txt|ya?ml|toml|html|xml|log)\b/,
);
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

const itemsOf = (list: string) => list.split(/,? (?:and|or) |, /);

function matchesIn(bead: BeadContent, pattern: RegExp): Demand[] {
  return statementsOf(bead).flatMap(({ sentence, demand }) =>
    [...demand.matchAll(pattern)].map(([whole, part]) => ({ text: part ?? whole, sentence })),
  );
}

/** The sentences that ask for something with no negation in them. */
const plainStatements = (bead: BeadContent) =>
  statementsOf(bead)
    .map(({ sentence }) => sentence)
    .filter((sentence) => !isNegated(sentence));

/** Functions, flags, variables, fields, data files and types of error. */
export const namesDemanded = (bead: BeadContent) => matchesIn(bead, NAME);

export const numbersDemanded = (bead: BeadContent) => matchesIn(bead, NUMBER);

export const exitCodesDemanded = (bead: BeadContent) => matchesIn(bead, EXIT_CODE);

export const pathsDemanded = (bead: BeadContent) => matchesIn(bead, PATH);

export const surfacesDemanded = (bead: BeadContent) => matchesIn(bead, SURFACE);

/** The words that may name a function whose behaviour must change. */
export function functionsToChange(bead: BeadContent): Demand[] {
  const sentences = plainStatements(bead).filter((sentence) => !asksForNoChange(sentence));
  return sentences.flatMap((sentence) => {
    const matches = clausesIn(sentence).flatMap((clause) =>
      CHANGES_FUNCTIONS.map((each) => each.exec(clause)),
    );
    const names = matches.flatMap((match) => match?.slice(1).filter(Boolean) ?? []);
    return names.map((text) => ({ text, sentence }));
  });
}

/**
 * The words that the bead lists beside one of these functions, as in "mean and peak both panic". What it
 * says of one, it says of all.
 */
export function listedBeside(bead: BeadContent, functions: ReadonlySet<string>): Demand[] {
  const sentences = proseOf(bead).split('\n').flatMap(sentencesIn);
  return sentences
    .filter((sentence) => !asksForNoChange(sentence) && !isNegated(sentence))
    .flatMap((sentence) => {
      const lists = (sentence.replace(/`|\([^()]*\)/g, '').match(LIST) ?? []).map(itemsOf);
      const items = lists.filter((list) => list.some((item) => functions.has(item))).flat();
      return items.map((text) => ({ text, sentence }));
    });
}

export const limitsDemanded = (bead: BeadContent) => matchesIn(bead, LIMIT);

export const statusesDemanded = (bead: BeadContent) => matchesIn(bead, STATUS);

export const messagesDemanded = (bead: BeadContent) => matchesIn(bead, MESSAGE);

/** The sentences that ask for an error. */
export const errorsDemanded = (bead: BeadContent) =>
  statementsOf(bead)
    .filter(({ demand }) => ERROR.test(demand))
    .map(({ sentence }) => sentence);

export function enumerationsIn(bead: BeadContent): Enumeration[] {
  return matchesIn(bead, LIST).map(({ text, sentence }) => {
    const typed = itemsOf(text);
    const items = typed.map((item) => item.replace(/^["'`]|["'`]$/g, ''));
    return { items, isQuoted: typed.every((item, index) => item !== items[index]), sentence };
  });
}
