import { exampleToCheck, splitExample } from '../checks/examples/index.js';
import { isJsonObject } from '../json.js';
import { anyOf, caseless } from '../patterns.js';
import type { CheckDraft } from '../shapes/check.js';
import type { Behavior, Profile } from '../shapes/spec.js';
import { oneLine } from '../text.js';
import { WORDING } from './profiles.js';

const VAGUE_WORDS = anyOf(
  /fast|quick(?:ly)?|slow|proper(?:ly)?|correctly|gracefully|appropriate(?:ly)?/,
  /robust|scalable|secure(?:ly)?|user-friendly|intuitive|easy|nice|good|reasonable/,
  /as needed|as usual|somehow|stuff|whatever|maybe|not sure|it depends|etc|tbd/,
);
const VAGUE = caseless`\b${VAGUE_WORDS}\b`;

/** Why an answer is too vague to work from. A number or an example makes it exact enough. */
export function vagueness(answer: string): string | undefined {
  const word = /\d/.test(answer) || splitExample(answer) ? undefined : VAGUE.exec(answer)?.[0];
  return word && `"${word}" can mean many things. Which number, rule or example do you have in mind?`;
}

export function lineCheck(line: string, profile: Profile): CheckDraft | undefined {
  const example = splitExample(line);
  return example && exampleToCheck(example, profile);
}

/** The checks that a behaviour's own example and fields give it. */
export function mainChecks({ input, output, check, checks = [] }: Behavior, profile: Profile): CheckDraft[] {
  const example = input !== undefined && output !== undefined && exampleToCheck({ input, output }, profile);
  const command: CheckDraft[] = check ? [{ kind: 'command', run: check, expect: {} }] : [];
  return [...(example ? [example] : []), ...command, ...checks];
}

const NAMED: [RegExp, Profile][] = [
  [/^(?:cli|command)$/, 'cli'],
  [/^(?:library|sdk)$/, 'library'],
  [/^(?:api|endpoints?|routes?)$/, 'api'],
  [/^(?:pipeline|etl)$/, 'data'],
  [/^workflow$/, 'workflow'],
];

/**
 * The profile that the answers so far suggest. It goes by the kind of their examples, or else by a word in
 * the goal.
 */
export function profileSoFar({ goal, behaviors }: Record<string, unknown>): Profile | undefined {
  const lines = [behaviors]
    .flat()
    .map((each) => (isJsonObject(each) ? `${each.input} -> ${each.output}` : String(each)));
  const kinds = lines.map((line) => lineCheck(line, 'library')?.kind);
  if (kinds.includes('browser')) return 'ui';
  if (kinds.includes('http')) return 'api';
  if (kinds.includes('call')) return 'library';
  const words = String(goal).toLowerCase().split(/\W+/);
  return words.flatMap((word) => NAMED.find(([sign]) => sign.test(word))?.[1] ?? [])[0];
}

export function notALanguage(answer: string): string | undefined {
  const isName = /^[\p{L}.][\p{L}\d#+./ ()-]{0,29}$/u.test(answer.trim());
  return isName ? undefined : `"${oneLine(answer, 70)}" is not the name of a language, such as python.`;
}

export function cannotBeChecked(answer: string, profile: Profile): string {
  const hint = splitExample(answer) ? ' If its input is a command, put it in backticks.' : '';
  return `"${oneLine(answer, 70)}" cannot become a check.${hint} This can: ${WORDING[profile].behavior}`;
}
