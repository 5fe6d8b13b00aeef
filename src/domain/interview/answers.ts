import * as v from 'valibot';
import { splitExample } from '../checks/examples/index.js';
import { asList, badAnswers, conform, foldKey, rejoin } from '../conform.js';
import { oneOf } from '../errors.js';
import { isJsonObject } from '../json.js';
import { Name, parseShape, Text, Texts } from '../shapes/common.js';
import { Behavior, PROFILES, Spec } from '../shapes/spec.js';
import { notALanguage } from './review.js';
import { ALL_TOPICS } from './rounds.js';

export const MAX_BEHAVIORS = 2000;

const Given = v.strictObject({
  ...Spec.entries,
  profile: v.optional(Text),
  /** A behaviour that is given as an example alone takes that example as its name. */
  behaviors: v.array(v.strictObject({ ...Behavior.entries, name: v.optional(Name) })),
  language: v.optional(Name),
  session: v.optional(Name),
});
const TopicAnswers = Object.fromEntries(ALL_TOPICS.map(({ key }) => [key, v.optional(Texts)]));
const Everything = v.strictObject({ ...Given.entries, ...TopicAnswers });

export type Answers = Omit<v.InferOutput<typeof Given>, 'profile'> & {
  profile?: Spec['profile'];
  /** The answers to the full interview's other questions, by key. */
  topics: Record<string, string[]>;
};

const BEHAVIOR_KEYS = new Set(Object.keys(Behavior.entries).map(foldKey));

function expandBehavior(item: unknown): unknown {
  if (typeof item === 'string') return { name: item };
  if (!isJsonObject(item)) return item;
  const [first = ''] = Object.keys(item);
  const line = rejoin(item);
  const isLine = typeof line === 'string' && !BEHAVIOR_KEYS.has(foldKey(first));
  if (isLine && (first.includes(' ') || splitExample(line))) return { name: line };
  // An `output` that is given as a map or a list is converted to JSON text.
  const isData = (key: string, value: unknown) =>
    foldKey(key) === 'output' && value && typeof value === 'object';
  return Object.fromEntries(
    Object.entries(item).map(([key, value]) => [key, isData(key, value) ? JSON.stringify(value) : value]),
  );
}

/**
 * Expands the short forms of an answer: a single line for a behaviour or a note, and a command or URL for the
 * service.
 */
function expand([key, value]: [string, unknown]): [string, unknown] {
  const name = foldKey(key);
  if (typeof value === 'string' && value.trim() === '') return [key, null];
  if (name === 'behaviors') return [key, asList(value).map(expandBehavior)];
  if (name === 'notes') {
    const notes = asList(value).map(rejoin);
    return [key, notes.map((note) => (typeof note === 'string' ? { topic: 'Note', text: note } : note))];
  }
  if (name === 'service' && typeof value === 'string') {
    return /^https?:\/\//.test(value) ? ['base_url', value] : [key, { start: value }];
  }
  const isProse = typeof value === 'string' && ALL_TOPICS.some((topic) => foldKey(topic.key) === name);
  return [key, isProse ? [value] : value];
}

/** Checks answers as a person or an agent gave them. */
export function readAnswers(raw: unknown): Answers {
  const fix = '`intent interview --questions` lists the keys, each with an example.';
  if (!isJsonObject(raw))
    throw badAnswers('The answers are not a map of keys such as goal and behaviors.', fix);
  const tidy = conform(Object.fromEntries(Object.entries(raw).map(expand)), Everything);
  const { profile, ...given } = parseShape(Everything, tidy, {
    code: 'invalid_answers',
    source: 'The answers',
    fix,
  });
  if (given.behaviors.length === 0) throw badAnswers('The answers name no behaviour.', fix);
  if (given.behaviors.length > MAX_BEHAVIORS) {
    throw badAnswers(
      `The answers hold over ${MAX_BEHAVIORS} behaviours.`,
      'Split them into several sessions.',
    );
  }
  const doubt = given.language && notALanguage(given.language);
  if (doubt) throw badAnswers(`language: ${doubt}`, fix);
  const pick = (isTopic: boolean) => Object.entries(given).filter(([key]) => key in TopicAnswers === isTopic);
  return {
    ...(Object.fromEntries(pick(false)) as typeof given),
    ...(profile !== undefined && { profile: oneOf('profile', profile, PROFILES) }),
    topics: Object.fromEntries(pick(true)) as Answers['topics'],
  };
}
