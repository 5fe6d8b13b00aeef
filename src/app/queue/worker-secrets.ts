import { readFileSync, statSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { MB } from '../../adapters/files/read.js';
import type { Env } from '../../domain/context.js';
import { refused } from '../../domain/run/refusal.js';
import { maskSecrets, maskValues } from '../../domain/secrets.js';
import type { AttemptResult, Fault } from '../../domain/shapes/attempt.js';
import type { Team } from '../../domain/shapes/team.js';
import { isRandomLooking, isSecretSetting, isSecretVariable } from './secret-settings.js';

/** Masking a shorter value would spoil ordinary words. */
const SHORTEST_SECRET = 6;
/** These fields hold one of a few fixed words, so they are never masked. */
const FIXED_FIELDS = new Set(['kind', 'type', 'result', 'code', 'level', 'status']);

type Variable = [name: string, value: string];

const variablesIn = (env: Env = {}) =>
  Object.entries(env).map(([name, value = '']): Variable => [name, value]);

/** The `NAME=value` lines of a file. */
function variablesOfFile(path: string): Variable[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > MB) return [];
  return variablesIn(parseEnv(readFileSync(path, 'utf8')) as Env);
}

function mapTexts<T>(value: T, change: (text: string) => string): T {
  if (typeof value === 'string') return change(value) as T;
  if (Array.isArray(value)) return value.map((item: unknown) => mapTexts(item, change)) as T;
  if (typeof value !== 'object' || value === null) return value;
  const fields = Object.entries(value).map(([name, field]) => [
    name,
    FIXED_FIELDS.has(name) ? field : mapTexts(field, change),
  ]);
  return Object.fromEntries(fields) as T;
}

/** The secrets that a worker's agents can read, which must stay out of what it sends. */
export class WorkerSecrets {
  private readonly variables: Variable[];

  /** `files` are the local files of the worker's clone, such as `.env`, that go into each agent's copy. */
  constructor(env: Env, team: Team, files: readonly string[]) {
    const settings = [
      ...Object.values(team.agents).flatMap((agent) => variablesIn(agent.env)),
      ...files.flatMap(variablesOfFile),
    ];
    this.variables = [
      ...variablesIn(env).filter((variable) => isSecretVariable(...variable)),
      ...settings.filter((variable) => isSecretSetting(...variable)),
    ].filter(([, value]) => value.length >= SHORTEST_SECRET);
  }

  /** Masks the known secrets, and whatever else has the shape of one. */
  mask = (text: string): string => maskSecrets(this.maskKnown(text));

  maskFault = (fault: Fault): Fault => mapTexts(fault, this.mask);

  /**
   * Masks the secrets in a result so that it can be sent over the queue, and adds `tail`, the end of its
   * transcript.
   */
  removeFrom(returned: AttemptResult, tail: string): AttemptResult {
    const result = this.refuseLeak(returned);
    return {
      ...result,
      // The code that produced these fields has already masked anything shaped like a secret, so only the
      // known values are left to mask.
      routes: result.routes.map((route) => ({ ...route, note: this.maskKnown(route.note) })),
      questions: result.questions.map(this.maskKnown),
      note: result.note && this.maskKnown(result.note),
      usage_warnings: result.usage_warnings?.map(this.maskKnown),
      findings: mapTexts(result.findings, this.maskKnown),
      fault: result.fault && this.maskFault(result.fault),
      // Drop the tail's first line, since it may start in the middle of a secret that masking would then
      // miss.
      transcript: this.mask(tail.replace(/^.*/, '')),
    };
  }

  private maskKnown = (text: string): string =>
    maskValues(
      text,
      this.variables.map(([, value]) => value),
    );

  /**
   * Refuses a patch that contains a random-looking secret, since a patch cannot be masked. Other secrets are
   * allowed, because a password such as "postgres" may well belong in a patch.
   */
  private refuseLeak(result: AttemptResult): AttemptResult {
    const lines = Buffer.from(result.patch ?? '', 'base64')
      .toString()
      .split('\n');
    const added = lines.flatMap((line) => (line.startsWith('+') ? line.slice(1) : [])).join('\n');
    const [leaked] =
      this.variables.find(
        ([name, value]) => isSecretVariable(name, value) && isRandomLooking(value) && added.includes(value),
      ) ?? [];
    if (!leaked) return result;
    const message = `The change is refused: it holds the value of ${leaked}, which is a secret. Read that from the environment.`;
    return { ...result, patch: undefined, questions: [], findings: refused(message) };
  }
}
