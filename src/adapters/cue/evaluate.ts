import { execFile } from 'node:child_process';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Env } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import { oneLine } from '../../domain/text.js';
import { errorCode } from '../errors.js';
import { MB, readText } from '../files/read.js';
import { NO_OPTIMISING } from '../wasm.js';
import { locator, repeatFinder } from './locate.js';

export interface CueProblem {
  line: number;
  column: number;
  message: string;
}

const MAX_BYTES = 8 * MB;
const TIMEOUT_S = 120;

/** With fewer characters than this, V8 would spend longer optimising CUE's WebAssembly than it saves. */
const WORTH_OPTIMISING = 150_000;

/** The text goes in on stdin, so neither evaluator sees a BOM, a Windows path or the files beside it. */
const EXPORT = ['export', '--all-errors', '--out', 'json', 'cue:', '-'];

interface CueRun {
  error: (Error & { killed?: boolean }) | null;
  stdout: string;
  stderr: string;
}

function run(program: string, args: string[], input: string, env: Env): Promise<CueRun> {
  const options = { env, cwd: tmpdir(), timeout: TIMEOUT_S * 1000, maxBuffer: 8 * MAX_BYTES };
  return new Promise((resolve) => {
    const child = execFile(program, args, options, (error, stdout, stderr) =>
      resolve({ error, stdout, stderr }),
    );
    // Ignore a broken pipe. An evaluator that stops reading early says why on stderr.
    child.stdin?.on('error', () => {}).end(input);
  });
}

async function exportJson(text: string, env: Env): Promise<CueRun> {
  const native = await run('cue', EXPORT, text, env);
  if (errorCode(native.error) !== 'ENOENT') return native;
  const program = join(import.meta.dirname, 'cue', 'program.cjs');
  const nodeOptions = text.length < WORTH_OPTIMISING ? [NO_OPTIMISING] : [];
  return run(process.execPath, [...nodeOptions, program, ...EXPORT], text, env);
}

/** CUE prints each message on a line of its own, and its positions indented below. */
function readProblems(stderr: string): CueProblem[] {
  return stderr
    .split(/\n(?=\S)/)
    .filter((block) => block.trim() !== '')
    .map((block) => {
      const [, line = 1, column = 1] = /-:(\d+):(\d+)/.exec(block) ?? [];
      const message = oneLine(block.split('\n', 1)[0] ?? '', 300).replace(/:$/, '');
      return { line: Number(line), column: Number(column), message };
    });
}

/** The labels of the path that starts a message, as in `spec."my-plan".behaviors.0: …`. */
function pathIn(message: string): string[] {
  const path = /^(?:"[^"]*"|[^\s":])+(?=: )/.exec(message)?.[0] ?? '';
  return [...path.matchAll(/"([^"]*)"|[^."]+/g)].map(([bare, quoted]) => quoted ?? bare);
}

/**
 * Rewrites the errors that a duplicate key causes, so that they name both places. CUE unifies the two values
 * and reports only that they conflict, sometimes with no position.
 */
function explained(problems: CueProblem[], text: string): CueProblem[] {
  const findRepeat = repeatFinder(text);
  const find = locator(text);
  return problems.map((problem) => {
    const path = pathIn(problem.message);
    const clash = /(?:conflicting values|incompatible list lengths).*/.exec(problem.message)?.[0];
    if (!clash) return problem;
    // Two lists of equal length conflict at an item, so check first whether an enclosing list is the
    // duplicate.
    const lists = path.flatMap((label, index) => (/^\d+$/.test(label) ? [path.slice(0, index)] : []));
    const key = lists.find((list) => findRepeat(list)) ?? path;
    const [first, again] = findRepeat(key) ?? [];
    if (!first || !again) return problem.line > 1 ? problem : { ...problem, ...find(path) };
    const message = `${key.join('.')} is given twice, here and on line ${first.line} (${clash}). Keep one of the two`;
    return { ...again, message };
  });
}

/** Evaluates CUE text. `source` names it in errors, whose `data.problems` lists every `CueProblem`. */
export async function evaluateCueText(text: string, source: string, env: Env): Promise<unknown> {
  const { error, stdout, stderr } = await exportJson(text.replaceAll('\r\n', '\n'), env);
  if (!error) return JSON.parse(stdout);
  const stopped = `evaluating it takes over ${TIMEOUT_S} s or gives over ${(8 * MAX_BYTES) / MB} MB`;
  const said = error.killed ? stopped : stderr.trim() || error.message;
  const problems = explained(readProblems(said), text);
  throw new IntentError(
    'invalid_cue',
    problems
      .slice(0, 5)
      .map(({ line, column, message }) => `${source}:${line}:${column}: ${message}`)
      .join('\n'),
    'Correct the file, or restore it from git. `intent validate` lists every problem.',
    undefined,
    { problems },
  );
}

/** The value of a hand-edited CUE file, through the `cue` on PATH or else the WebAssembly build. */
export async function evaluateCue(path: string, env: Env): Promise<unknown> {
  return evaluateCueText(readText(path, MAX_BYTES), path, env);
}
