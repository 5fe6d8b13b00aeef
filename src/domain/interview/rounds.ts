import { type Row, WORDING } from './profiles.js';

export const ROUNDS = [
  'purpose and users',
  'behaviours',
  'errors',
  'edge cases',
  'security',
  'operations',
] as const;
export type Round = (typeof ROUNDS)[number];

/** A question of the full interview whose answer goes to every brief. */
export interface Topic {
  key: string;
  topic: string;
  prompt: string;
  example: string;
  round: Round;
  into: 'notes' | 'must_not' | 'edge_cases';
}

export const topics = (round: Round, into: Topic['into'], rows: readonly Row[]): Topic[] =>
  rows.map(([key, topic, prompt, example]) => ({ key, topic, prompt, example, round, into }));

// prettier-ignore
export const SHARED_TOPICS: Topic[] = [
  ...topics('purpose and users', 'notes', [
    ['users', 'Users', 'Who uses it?', 'Editors who publish from a terminal'],
    ['problem', 'Problem today', 'What do they do today, and what goes wrong?', 'They type links by hand, and get duplicates'],
    ['success', 'Success', 'How will you know that it worked?', 'No broken link is reported in a month'],
  ]),
  ...topics('purpose and users', 'must_not', [
    ['out_of_scope', 'Build what is out of scope', 'What is out of scope?', 'Translating titles'],
  ]),
  ...topics('behaviours', 'notes', [
    ['inputs', 'Inputs', 'What comes in, and in what form?', 'UTF-8 text of up to 200 characters'],
    ['outputs', 'Outputs', 'What goes out, and in what form?', 'One line of a-z, 0-9 and hyphens'],
    ['storage', 'Storage', 'What is kept between runs, and where?', 'Nothing is kept'],
  ]),
  ...topics('errors', 'edge_cases', [
    ['invalid_input', 'Invalid input', 'What happens on invalid input?', 'It is refused, and the field is named'],
    ['outage', 'A dependency is down', 'What happens when something it needs is down?', 'It tries 3 times, then gives up'],
    ['interruption', 'Stopped halfway', 'What is left if it stops halfway?', 'The old data, unchanged'],
  ]),
  ...topics('errors', 'notes', [
    ['error_messages', 'Error messages', 'What must an error message tell?', 'The value at fault and how to correct it'],
  ]),
  ...topics('edge cases', 'edge_cases', [
    ['empty_input', 'Empty input', 'What happens on empty input?', 'It is refused with a usage message'],
    ['large_input', 'Very large input', 'How large can input be, and what happens past that?', 'Over 1 MB it is refused'],
    ['repeats', 'The same thing twice', 'What happens when the same thing is done twice, or at once?', 'The second changes nothing'],
    ['unusual_text', 'Unusual text', 'What happens to accents, emoji and other scripts?', 'Accents are dropped; other scripts stay'],
  ]),
  ...topics('security', 'notes', [
    ['access', 'Access', 'Who may do what, and how is that proved?', 'Only the owner, by a bearer token'],
    ['untrusted_input', 'Untrusted input', 'Which input comes from people you do not trust?', 'Titles, from a public form'],
    ['secrets', 'Secrets', 'Which secrets does it need, and where do they come from? Give names, never values.', 'API_KEY, from the environment'],
  ]),
  ...topics('security', 'must_not', [
    ['sensitive_data', 'Log or expose', 'Which data must never be logged or shown?', 'Email addresses and tokens'],
  ]),
  ...topics('operations', 'notes', [
    ['performance', 'Performance', 'How long may it take, and at what load?', 'Under 100 ms for 1,000 titles'],
    ['platforms', 'Platforms', 'Where does it run?', 'Linux and macOS, on Node 20'],
    ['configuration', 'Configuration', 'What can be configured, and how?', 'MAX_LENGTH in the environment, 60 by default'],
    ['logging', 'Logging', 'What should it log or measure?', 'One line on stderr for each refusal'],
  ]),
  ...topics('operations', 'must_not', [
    ['compatibility', 'Break', 'What works today and must keep working?', 'Links that are already published'],
  ]),
];

/**
 * The topics of all the profiles. An answer to any of them is accepted, whichever profile the interview is
 * for.
 */
export const ALL_TOPICS: Topic[] = [
  ...SHARED_TOPICS,
  ...Object.values(WORDING).flatMap(({ details }) => topics('behaviours', 'notes', details)),
];
