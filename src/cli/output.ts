import { styleText } from 'node:util';
import { asProblem } from '../adapters/errors.js';
import { EXIT, IntentError, type Problem } from '../domain/errors.js';
import { toStrictJson } from '../domain/json.js';
import type { Outcome } from './command.js';
import { isTerminal, type StreamName, write } from './streams.js';

const ENVELOPE_VERSION = 1;
// Control characters other than tab and newline, and the marks that reverse the order of text.
// eslint-disable-next-line no-control-regex -- `\p{Cc}` takes far longer to compile than these ranges.
const DRIVES_TERMINAL = /[\0-\x08\x0B-\x1F\x7F-\x9F\u202A-\u202E\u2066-\u2069]/g;

/** Shows as escapes the characters that could move the cursor, recolour or retitle a terminal. */
export function escapeControls(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(DRIVES_TERMINAL, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

const STYLES = [
  { style: 'green', pattern: /^ *✓(?= )/gm },
  { style: 'red', pattern: /^ *✗(?= )|^error:/gm },
  { style: 'yellow', pattern: /^ *!(?= )/gm },
  { style: 'bold', pattern: /^#+ .*/gm },
  { style: 'dim', pattern: /^(?:Next|fix):/gm },
] as const;

/**
 * Colours each line by its form. This runs after control characters are escaped, so stored text cannot add
 * colours of its own.
 */
function paint(text: string): string {
  let painted = text;
  for (const { style, pattern } of STYLES) {
    painted = painted.replace(pattern, (match) => styleText(style, match, { validateStream: false }));
  }
  return painted;
}

function show(stream: StreamName, text: string): void {
  if (text.trim() === '') return;
  const safe = escapeControls(text.trimEnd());
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const colour = !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : isTerminal(stream) && TERM !== 'dumb');
  write(stream, `${colour ? paint(safe) : safe}\n`);
}

export const printProgress = (message: string) => show('stderr', message);

export const printResult = (text: string) => show('stdout', text);

function printEnvelope(data: object, problem?: Problem): void {
  const error = problem && { code: problem.code, message: problem.message, fix: problem.fix };
  const envelope = { version: ENVELOPE_VERSION, ok: !error, error, data };
  write('stdout', `${toStrictJson(envelope, isTerminal('stdout') ? 2 : undefined)}\n`);
}

const printProblem = ({ message, fix }: Problem) => show('stderr', `error: ${message}\nfix: ${fix}`);

export function printOutcome(
  { data, text, raw, next, warnings = [], failure }: Outcome,
  json: boolean,
): number {
  if (json) printEnvelope(warnings.length > 0 ? { warnings, ...data } : data, failure);
  else {
    if (raw && !isTerminal('stdout')) write('stdout', text());
    else show('stdout', text() + (next && !raw && !failure ? `\n\nNext: ${next}` : ''));
    for (const warning of warnings) show('stderr', `! ${warning}`);
    if (failure) printProblem(failure);
  }
  return failure?.exit ?? EXIT.ok;
}

export function printFailure(thrown: unknown, json: boolean, interrupted?: number): number {
  const error = interrupted
    ? new IntentError('interrupted', 'Interrupted.', 'Run the same command to go on.')
    : asProblem(thrown);
  if (json) printEnvelope(error.data, error);
  else printProblem(error);
  if (process.env.INTENT_DEBUG && thrown instanceof Error) show('stderr', thrown.stack ?? '');
  return interrupted ?? error.exit;
}
