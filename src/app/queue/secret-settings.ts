import { EXIT, IntentError } from '../../domain/errors.js';
import { maskSecrets } from '../../domain/secrets.js';
import type { AttemptOrder } from '../../domain/shapes/attempt.js';
import type { Config } from '../../domain/shapes/config.js';
import type { Agent, Team } from '../../domain/shapes/team.js';

const MORE_SECRET_NAMES = /(?:^|_)(?:AUTH|AUTHORIZATION|COOKIE|HEADERS?|PAT|PW|PWD)$/i;
const VARIABLE_REFERENCE = /\$\{?\w+\}?|%\w+%/g;

export const SETUP_SETTING = 'run.setup';

export const isRandomLooking = (value: string) =>
  (value.match(/[A-Za-z\d]{16,}/g) ?? []).some((run) => /\d/.test(run) && /[A-Za-z]/.test(run));

/** True if the variable's name or the shape of its value marks it as a secret. */
export const isSecretVariable = (name: string, value: string) =>
  maskSecrets(value, { [name]: value }) !== value;

/**
 * A broader test than `isSecretVariable`, for the few variables that someone has written into a settings
 * file.
 */
export const isSecretSetting = (name: string, value: string) =>
  isSecretVariable(name, value) || MORE_SECRET_NAMES.test(name) || isRandomLooking(value);

/** True if a command contains a secret's value. A reference such as `TOKEN=$TOKEN` does not count. */
function holdsSecret(...parts: (string | string[] | undefined)[]): boolean {
  const command = parts
    .flat()
    .join(' ')
    .replace(VARIABLE_REFERENCE, () => '${}');
  return maskSecrets(command) !== command;
}

function partEnv({ env = {} }: Agent) {
  const variables = Object.entries(env);
  return {
    plain: Object.fromEntries(variables.filter((variable) => !isSecretSetting(...variable))),
    secret: Object.fromEntries(variables.filter((variable) => isSecretSetting(...variable))),
  };
}

/**
 * Removes the secrets from an order so that it can be sent over the queue. Also returns the config path of
 * each setting that was removed.
 */
export function withoutSecrets(order: AttemptOrder): { order: AttemptOrder; withheld: string[] } {
  const withheld: string[] = [];
  const agents: Team['agents'] = {};
  for (const [name, agent] of Object.entries(order.team.agents)) {
    if (holdsSecret(agent.command, agent.args)) {
      withheld.push(`agents.${name}`);
      continue;
    }
    const { plain, secret } = partEnv(agent);
    withheld.push(...Object.keys(secret).map((variable) => `agents.${name}.env.${variable}`));
    agents[name] = { ...agent, env: plain };
  }
  const setup = holdsSecret(order.setup) ? undefined : order.setup;
  if (setup !== order.setup) withheld.push(SETUP_SETTING);
  return { order: { ...order, team: { ...order.team, agents }, setup }, withheld };
}

/**
 * The run's agents, with their secret variables filled in from the worker's own config. Agents that only the
 * worker's config defines are included too.
 */
export function withOwnSecrets(ofRun: Team['agents'], own: Team['agents']): Team['agents'] {
  const agents = { ...own };
  for (const [name, agent] of Object.entries(ofRun))
    agents[name] = { ...agent, env: { ...partEnv(own[name] ?? {}).secret, ...agent.env } };
  return agents;
}

/** A worker's set-up command, for a run that has withheld its own. */
export function ownSetup({ run }: Config): string {
  if (run.setup !== undefined) return run.setup;
  throw new IntentError(
    'setup_failed',
    "The run's set-up command holds a secret, so it was not sent.",
    `Set ${SETUP_SETTING} in .intent/config.yaml on each worker.`,
    EXIT.unavailable,
  );
}
