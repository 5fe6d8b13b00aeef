import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import type { CueProblem } from '../../adapters/cue/evaluate.js';
import { decodeText, MB, readIfPresent } from '../../adapters/files/read.js';
import { configText } from '../../adapters/store/config-file.js';
import { MAX_SPEC_BYTES } from '../../adapters/store/spec-file.js';
import {
  beadsPath,
  configPath,
  decisionsPath,
  feedbackPath,
  listSessions,
  locate,
  requireSession,
  specPath,
} from '../../adapters/store/workspace.js';
import type { Context } from '../../domain/context.js';
import { EXIT, IntentError } from '../../domain/errors.js';
import { DECISION_KINDS } from '../../domain/shapes/decision.js';
import { FEEDBACK_KINDS } from '../../domain/shapes/feedback.js';
import { BEAD_KINDS } from '../../domain/store/bead-log.js';

const MAX_LOG_BYTES = 1024 * MB;

export interface FileProblem extends CueProblem {
  file: string;
}

export interface Validation {
  /** The files that were read, from the caller's folder. */
  files: string[];
  problems: FileProblem[];
}

type Judge = (bytes: Buffer, path: string) => CueProblem[] | Promise<CueProblem[]>;

async function problemsIn(path: string, limit: number, judge: Judge): Promise<CueProblem[]> {
  try {
    const bytes = readIfPresent(path, limit);
    return bytes ? await judge(bytes, path) : [{ line: 1, column: 1, message: 'the file is missing' }];
  } catch (error) {
    if (!(error instanceof IntentError) || error.exit !== EXIT.usage) throw error;
    return [{ line: 1, column: 1, message: `${error.message} ${error.fix}` }];
  }
}

/** Checks the specs, logs and configuration, of one session or of all, against their shapes. */
export async function validate(
  ctx: Context,
  input: { session?: string | undefined } = {},
): Promise<Validation> {
  const { configProblems, logProblems, specProblems } = await import('../../adapters/cue/problems.js');
  const workspace = locate(ctx);
  const sessions =
    input.session === undefined ? listSessions(workspace) : [requireSession(workspace, input.session)];
  const result: Validation = { files: [], problems: [] };
  const check = async (path: string, limit: number, judge: Judge, required = false) => {
    if (!required && !existsSync(path)) return;
    const file = relative(ctx.cwd, path);
    result.files.push(file);
    for (const problem of await problemsIn(path, limit, judge)) result.problems.push({ file, ...problem });
  };
  for (const session of sessions) {
    await check(
      specPath(workspace, session),
      MAX_SPEC_BYTES,
      (bytes, path) => specProblems(decodeText(bytes, path), ctx.env),
      true,
    );
    await check(beadsPath(workspace, session), MAX_LOG_BYTES, (bytes) => logProblems(bytes, BEAD_KINDS));
    await check(feedbackPath(workspace, session), MAX_LOG_BYTES, (bytes) =>
      logProblems(bytes, FEEDBACK_KINDS),
    );
  }
  await check(decisionsPath(workspace), MAX_LOG_BYTES, (bytes) => logProblems(bytes, DECISION_KINDS));
  await check(configPath(workspace), MB, (bytes, path) => configProblems(configText(bytes, path)));
  return result;
}
