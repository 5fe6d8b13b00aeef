import { checkCommands } from '../../import/commands.js';
import { WORDING } from '../../interview/profiles.js';
import { RUNNER_NAMES } from '../../packages/test-kit.js';
import type { Revision } from '../../shapes/bead.js';
import type { Profile } from '../../shapes/spec.js';
import { oneLine, unique } from '../../text.js';
import { scoreBead } from '../index.js';
import { testability } from '../testability.js';
import { RUNNER_KEY } from './answers.js';
import type { MissingInput, NoProposal } from './proposal.js';

export interface FixQuestion {
  /** The key to answer under. */
  key: string;
  prompt: string;
  example: string;
}

/** What could stand in the place of a vague word, by the sort of word. */
const INSTEAD: [RegExp, string][] = [
  [/^(?:fast|quick|efficient|performant|schnell)/i, 'in under 200 ms'],
  [/^scalable/i, 'for 10,000 rows'],
  [/^(?:graceful|robust)/i, 'with the message "Try again" and exit 1'],
  [/^(?:etc|and so on|various|stuff|usw)/i, 'CSV, JSON and YAML'],
  [/^(?:as|if) (?:needed|necessary|possible)|^なるべく/i, 'when the list has over 50 items'],
  [
    /^(?:user-friendly|intuitive|seamless|nice|good|better|benutzerfreundlich|いい感じ)/i,
    'in one click, from the list',
  ],
  [/^(?:TB[DC]|TODO|FIXME|XXX|NEEDS|\?|to be|lorem|未定)/i, 'the owner of the project'],
];
const OTHERWISE = 'with status 400 for an empty name';

const ASKS: Record<Exclude<MissingInput, 'runner' | 'wording'>, string> = {
  language:
    'It is in a language whose test runners intent does not know. Which command or example shows that it is done? Answer "manual" if a person must look.',
  criteria:
    'How will you see that it is done? Give an example, a test command, a file that it changes, or an exact criterion. Answer "tests" if the tests that its work writes will show it.',
  proof:
    'Which new file, command or example shows that it is done? Answer "tests" if its work will write some, or "manual" if a person must look.',
  file: 'Which file does it write or change? Answer "tests" if its work will write some, or "manual" if a person must do it.',
  measure:
    'A unit test would not show this. Which command, example or visit to a page does? Answer "manual" if a person must look.',
  need: 'The project seems to have this already. Skip the bead if so, or else give a file, command or example that shows what is left.',
  parts: 'It is done when the beads under it are. Answer their questions, or give a check of its own.',
};

function onWording(bead: Revision, about: string): FixQuestion[] {
  return scoreBead(bead).findings.flatMap(
    ({ dimension, field, word, problem, question }): FixQuestion | [] => {
      if (word) {
        const [, example = OTHERWISE] = INSTEAD.find(([pattern]) => pattern.test(word)) ?? [];
        return {
          key: `${bead.id}/${word}`,
          prompt: `${about} ${problem} What should stand in its place?`,
          example,
        };
      }
      if (dimension !== 'clarity' || field !== 'title') return [];
      return {
        key: `${bead.id}/title`,
        prompt: `${about} ${problem} ${question}`,
        example: 'Add the login form',
      };
    },
  );
}

/** The plan's commands that could be checks, each with the number that accepts it. */
function offersOf(bead: Revision): string[] {
  return checkCommands({ ...bead, description: bead.what }).map(
    (run) => ` ${(bead.suggested_commands?.indexOf(run) ?? 0) + 1} accepts the plan's \`${oneLine(run)}\`.`,
  );
}

/**
 * True for a bead that lacks only a test runner. One shared question about the runner covers all such beads,
 * so they get no question about their check.
 */
export const needsRunner = ({ lacks }: NoProposal) => lacks === 'runner';

export function questionsOn(
  bead: Revision,
  lacking: NoProposal | undefined,
  profile: Profile,
): FixQuestion[] {
  const about = `"${oneLine(bead.title, 120)}":`;
  const wording = onWording(bead, about);
  const isWordingAlone = lacking ? needsRunner(lacking) || lacking.lacks === 'wording' : wording.length > 0;
  if (isWordingAlone) return wording;
  const [worst] = scoreBead(bead).findings.toSorted((a, b) => b.points - a.points);
  let ask = `${worst?.problem} ${worst?.question} (intent bead edit ${bead.id} ${worst?.fix})`;
  if (lacking && lacking.lacks in ASKS) ask = ASKS[lacking.lacks as keyof typeof ASKS];
  const weak =
    lacking && testability(bead).strength === 'broad' ? ' Its check could pass without the work.' : '';
  const example = lacking?.lacks === 'file' ? 'src/cart.ts' : WORDING[profile].behavior.replace(/^.*?: /, '');
  return [{ key: bead.id, prompt: `${about}${weak} ${ask}${offersOf(bead).join('')}`, example }];
}

export function runnerQuestion(waiting: readonly NoProposal[]): FixQuestion {
  const reasons = unique(waiting.flatMap(({ doubt }) => doubt?.why ?? [])).slice(0, 3);
  const choices = reasons.some((why) => why.includes('would fit'))
    ? []
    : [`One of: ${RUNNER_NAMES.join(', ')}.`];
  const ask = `Which test runner will the project use? The answer gives a check to ${waiting.length} of the beads.`;
  return { key: RUNNER_KEY, prompt: [ask, ...reasons, ...choices].join(' '), example: 'vitest' };
}
