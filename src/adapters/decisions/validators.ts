import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Context } from '../../domain/context.js';
import { clip } from '../../domain/text.js';
import { MB, readText } from '../files/read.js';
import type { Workspace } from '../store/workspace.js';

const TIMEOUT_S = 5;

/** The user's own validator for a decision type, else the project's. */
export function findValidator(ctx: Context, workspace: Workspace, type: string): string | undefined {
  const config = ctx.env.XDG_CONFIG_HOME || join(ctx.env.HOME || homedir(), '.config');
  return [join(config, 'intent', 'validators'), join(workspace.dir, 'validators')]
    .flatMap((folder) => ['sh', 'js'].map((extension) => join(folder, `decision-type-${type}.${extension}`)))
    .find((path) => existsSync(path));
}

function commandFor(path: string): string[] {
  if (path.endsWith('.js')) return [process.execPath, path];
  // A script's own #! line decides, whether or not the file is marked executable.
  const shebang = /^#!(.+)/.exec(readText(path, MB))?.[1];
  return process.platform !== 'win32' && shebang ? [...shebang.trim().split(/\s+/), path] : ['sh', path];
}

/** Runs a validator on a context. Gives its objection, or nothing if it accepts. */
export async function runValidator(
  ctx: Context,
  path: string,
  cwd: string,
  context: object,
): Promise<string | undefined> {
  const { runProcess } = await import('../process/run.js');
  const { env, signal } = ctx;
  const input = `${JSON.stringify(context)}\n`;
  const result = await runProcess({
    argv: commandFor(path),
    cwd,
    env,
    signal,
    input,
    timeoutMs: TIMEOUT_S * 1000,
  });
  if (result.timedOut) return `${path} timed out after ${TIMEOUT_S} s.`;
  if (result.missing) return `${path} cannot be run: its interpreter is missing.`;
  return result.exit === 0 ? undefined : clip(result.stderr.trim(), 4000) || `${path} exited ${result.exit}.`;
}
