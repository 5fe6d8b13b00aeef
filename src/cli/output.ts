import { createColors } from 'picocolors';
import { asProblem, errorCode } from '../adapters/errors.js';
import { EXIT, IntentError, type Problem } from '../domain/errors.js';
import { toStrictJson } from '../domain/json.js';
import type { Outcome } from './command.js';

const ENVELOPE_VERSION = 1;
// Control characters other than tab and newline, and the marks that reverse the order of text.
const DRIVES_TERMINAL = /[^\P{Cc}\t\n]|[\u202A-\u202E\u2066-\u2069]/gu;

/** Shows as escapes the characters that could move the cursor, recolour or retitle a terminal. */
export function escapeControls(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(DRIVES_TERMINAL, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Colour is added by a line's form, after control characters are escaped, so no stored text can bring its own. */
function paint(text: string): string {
  const { green, red, yellow, bold, dim } = createColors(true);
  const marks: Record<string, typeof red> = { '✓': green, '✗': red, '!': yellow };
  return text
    .replace(
      /^( *)([✓✗!])(?= )/gm,
      (_all, indent: string, mark: string) => indent + (marks[mark] ?? String)(mark),
    )
    .replace(/^#+ .*/gm, (heading) => bold(heading))
    .replace(/^error:/gm, (label) => red(label))
    .replace(/^(?:Next|fix):/gm, (label) => dim(label));
}

const watched = new WeakSet<NodeJS.WriteStream>();

function write(stream: NodeJS.WriteStream, text: string): void {
  if (!watched.has(stream)) {
    watched.add(stream);
    stream.on('error', (error) => {
      // A closed pipe means that the reader has all it wants.
      if (errorCode(error) !== 'EPIPE') process.exitCode ||= EXIT.disk;
    });
  }
  stream.write(text);
}

function show(stream: NodeJS.WriteStream, text: string): void {
  if (text.trim() === '') return;
  const safe = escapeControls(text.trimEnd());
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const colour = !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : stream.isTTY && TERM !== 'dumb');
  write(stream, `${colour ? paint(safe) : safe}\n`);
}

export const printProgress = (message: string) => show(process.stderr, message);

export const printResult = (text: string) => show(process.stdout, text);

function printEnvelope(data: object, problem?: Problem): void {
  const error = problem && { code: problem.code, message: problem.message, fix: problem.fix };
  const envelope = { version: ENVELOPE_VERSION, ok: !error, error, data };
  write(process.stdout, `${toStrictJson(envelope, process.stdout.isTTY ? 2 : undefined)}\n`);
}

const printProblem = ({ message, fix }: Problem) => show(process.stderr, `error: ${message}\nfix: ${fix}`);

export function printOutcome(
  { data, text, raw, next, warnings = [], failure }: Outcome,
  json: boolean,
): number {
  if (json) printEnvelope(warnings.length > 0 ? { warnings, ...data } : data, failure);
  else {
    if (raw && !process.stdout.isTTY) write(process.stdout, text());
    else show(process.stdout, text() + (next && !raw && !failure ? `\n\nNext: ${next}` : ''));
    for (const warning of warnings) show(process.stderr, `! ${warning}`);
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
  if (process.env.INTENT_DEBUG && thrown instanceof Error) show(process.stderr, thrown.stack ?? '');
  return interrupted ?? error.exit;
}
