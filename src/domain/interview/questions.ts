import type { Codebase, Profile, Service } from '../shapes/spec.js';
import { WORDING } from './profiles.js';
import { type Round, ROUNDS, SHARED_TOPICS, topics } from './rounds.js';

/** What the scan of the project's files found, so that the interview need not ask it. */
export interface KnownFacts {
  codebase: Codebase;
  /** The folder's name, which a new project takes as its own. */
  name: string;
  /** The command that starts Python on this platform. */
  python: string;
  runner?: string;
  imports?: string[];
  service?: Service;
}

export interface InterviewQuestion {
  key: string;
  prompt: string;
  example: string;
  round: Round;
  /** The answer is a list. */
  list: boolean;
  required: boolean;
}

const LIGHT_LIMIT = 5;

export const hasProject = (known: KnownFacts) => known.codebase.language !== 'unknown';

function ask(round: Round, key: string, prompt: string, example: string): InterviewQuestion {
  const list = ['behaviors', 'edge_cases', 'must_not', 'imports'].includes(key);
  return { key, prompt, example, round, list, required: key === 'goal' || key === 'behaviors' };
}

/** The one further question, if any, that must be answered before the examples can be run. */
function howToRun(profile: Profile, known: KnownFacts): InterviewQuestion[] {
  if (!hasProject(known)) {
    return [
      ask(
        'purpose and users',
        'language',
        'No project was found here. Which language will it use?',
        'python',
      ),
    ];
  }
  if (profile === 'library' && !known.imports) {
    const example = known.codebase.language.toLowerCase() === 'python' ? 'slugs' : './src/slug.js';
    return [ask('behaviours', 'imports', 'Which module do those calls come from?', example)];
  }
  if ((profile === 'api' || profile === 'ui') && !known.service) {
    const prompt = 'Which command starts the server on $PORT? Or give the URL of one that you run.';
    return [ask('behaviours', 'service', prompt, 'node server.js')];
  }
  return [];
}

/** The questions in the order that they are asked, without those that the scan answers. */
export function questionsFor(profile: Profile, light: boolean, known: KnownFacts): InterviewQuestion[] {
  const wording = WORDING[profile];
  const essential = [
    ask('purpose and users', 'goal', `What is the ${wording.thing} for, in one sentence?`, wording.goal),
    ask('behaviours', 'behaviors', wording.ask, wording.behavior),
    ...howToRun(profile, known),
    ask(
      'edge cases',
      'edge_cases',
      'Which odd cases matter? One with an example becomes a check.',
      wording.edge,
    ),
    ask('security', 'must_not', 'What must the work never do?', 'Add a dependency'),
  ];
  if (hasProject(known) && !known.codebase.test_command) {
    essential.push(ask('operations', 'test_command', 'Which command runs all the tests?', 'make test'));
  }
  if (!hasProject(known) && profile === 'library')
    essential.push(
      ask('behaviours', 'imports', `Which module will hold those calls, if not "${known.name}"?`, 'slugs'),
    );
  if (light) return essential.slice(0, LIGHT_LIMIT);
  const more = [...SHARED_TOPICS, ...topics('behaviours', 'notes', wording.details)].map((topic) =>
    ask(topic.round, topic.key, topic.prompt, topic.example),
  );
  return [...essential, ...more].sort((a, b) => ROUNDS.indexOf(a.round) - ROUNDS.indexOf(b.round));
}

/** The profile that a framework points to, when none is given. */
export function likelyProfile({ framework }: Codebase): Profile {
  if (/express|fastify|koa|hono|nest|fastapi|flask|django|gin|axum|actix|spring|sinatra/i.test(framework))
    return 'api';
  return /react|next|vue|nuxt|svelte|angular/i.test(framework) ? 'ui' : 'cli';
}
