// Reads the sentences in which a bead asks for a name to move to another file, or to leave the code.
import { anyOf, pattern } from '../patterns.js';
import type { BeadContent } from '../shapes/bead.js';
import { proseOf } from './bead-words.js';
import { isNegated, requestsOf } from './statements.js';

export interface Relocation {
  name: string;
  sentence: string;
  /** The file that it moves to. Missing if it is renamed, replaced or removed. */
  to?: string | undefined;
  /** True when the name must be gone from all the code. */
  isTotal: boolean;
}

/** A name that is written as code: in backticks, with brackets, with a dot, or of several words. */
const NAME = anyOf(
  /`[\w.$]+(?:\(\))?`|[\w.$]+\(\)/,
  /[a-z]+\.[a-z]\w{2,}|[a-z]+(?:[A-Z][a-z\d]+|_[a-z\d]+)+\b/,
);
const SOURCE_PATH = /[\w./-]+\.(?:[cm]?[jt]sx?|py|go|rs|java)\b/;
const MOVES = pattern`\b[Mm]ove (?:the )?(?:function )?(${NAME}|\w+)(?: function)?(?: (?:from|out of) \S+)? (?:to|into) \`?(${SOURCE_PATH})`;
const EVERY_USE = /(?:all|every|each)(?: the)?(?: remaining)?(?: (?:uses?|calls?|usages?) (?:of|to))?/;
const GOES = anyOf(
  pattern`\b[Rr]ename (?:the )?(?:function )?(${NAME}) to\b`,
  pattern`\b(?:[Rr]eplace|[Rr]emove|[Dd]elete|[Mm]igrate) ${EVERY_USE} (${NAME})`,
);
/** The bead lets the old name live on, or limits the change to a part of the project. */
const IN_PART = /\b(?:alias|deprecated? (?:wrapper|shim)|backwards?|compatib\w+|re-?export|except|only)\b/i;
const NO_ALIAS = /\b(?:no|without an?) alias/i;

const bare = (name: string) => name.replace(/`|\(\)/g, '');

export function relocationsIn(bead: BeadContent): Relocation[] {
  const prose = proseOf(bead);
  const isWhole = !IN_PART.test(prose) || NO_ALIAS.test(prose);
  return requestsOf(bead)
    .filter((sentence) => !isNegated(sentence))
    .flatMap((sentence): Relocation | [] => {
      const [, moved, to] = MOVES.exec(sentence) ?? [];
      if (moved) return { name: bare(moved), sentence, to, isTotal: false };
      const [whole = '', ...names] = GOES.exec(sentence) ?? [];
      const name = bare(names.join(''));
      const isLimited = /\b(?:in|from|under|within) (?!the (?:code|project|repo))/.test(
        sentence.split(whole)[1] ?? '',
      );
      return name === '' ? [] : { name, sentence, isTotal: isWhole && !isLimited };
    });
}
