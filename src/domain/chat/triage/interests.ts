import { escapePattern } from '../../patterns.js';
import { whole } from './address.js';

/**
 * Each entry gives the names of a field, and then the topics that belong to it. The topics are needed because
 * people talk about a field without naming it.
 */
const FIELDS: [RegExp, string][] = [
  [
    /^(?:dev(?:eloper|elopment)? ?tool(?:s|ing)|tooling|editors?|ides?)$/i,
    'vs ?code|neovim|vim|emacs|jetbrains|intellij|debugger|linter|eslint|prettier',
  ],
  [/^vs ?code$/i, 'vs ?code|visual studio code'],
  [/^(?:databases?|sql)$/i, 'postgres(?:ql)?|mysql|sqlite|mongo(?:db)?|redis|sql'],
  [/^testing$/i, 'vitest|jest|pytest|playwright|cypress|tdd|(?:unit|integration|e2e) tests?'],
  [/^(?:front-?end|web(?: dev(?:elopment)?)?)$/i, 'react|vue|svelte|angular|css|tailwind'],
  [/^(?:devops|infra(?:structure)?)$/i, 'docker|kubernetes|k8s|terraform|ansible'],
  [/^(?:ai|ml|machine learning)$/i, 'llms?|neural networks?|embeddings|fine-tuning'],
];

function patternFor(interest: string): RegExp {
  // A name of one or two letters, such as "Go" or "R", matches only with a capital, since in lower case it is
  // an ordinary word or letter.
  if (/^\p{L}{1,2}$/u.test(interest)) {
    return new RegExp(
      whole(`${interest.toUpperCase()}|${interest.charAt(0).toUpperCase()}${interest.slice(1)}`),
      'u',
    );
  }
  const stem = escapePattern(interest.replace(/(?<=\p{L}{3})s$/u, '')).replace(/\s+/g, '[ -]?');
  // A version may follow, as in "C++26".
  return new RegExp(whole(`${stem}s?\\d*`), 'iu');
}

/** The first interest that the text is about. */
export function interestIn(text: string, interests: readonly string[]): string | undefined {
  return interests
    .map((interest) => interest.trim())
    .find(
      (interest) =>
        patternFor(interest).test(text) ||
        FIELDS.some(([names, terms]) => names.test(interest) && new RegExp(whole(terms), 'iu').test(text)),
    );
}
