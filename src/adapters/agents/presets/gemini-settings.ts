import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import type { Env } from '../../../domain/context.js';
import { MB, readIfPresent } from '../../files/read.js';

export const userFolder = (env: Env) => join(env.GEMINI_CLI_HOME || env.HOME || homedir(), '.gemini');

/**
 * Reads a Gemini CLI settings file, which may have comments. Syntax errors are left for Gemini CLI to report.
 */
async function readSettings(path: string): Promise<Record<string, unknown>> {
  const { parse } = await import('jsonc-parser');
  return Object(parse(readIfPresent(path, MB)?.toString() ?? ''));
}

function holds(folder: string, path: string): boolean {
  if (!existsSync(folder)) return false;
  const way = relative(realpathSync(folder), realpathSync(path));
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/**
 * True when the user has told Gemini CLI to trust the folder. If several rules cover it, the one with the
 * longest path decides.
 */
export async function isTrusted(folder: string, env: Env): Promise<boolean> {
  if (env.GEMINI_CLI_TRUST_WORKSPACE === 'false') return false;
  const file = env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(userFolder(env), 'trustedFolders.json');
  const [decisive] = Object.entries(await readSettings(file))
    .filter(([path, level]) => holds(level === 'TRUST_PARENT' ? dirname(path) : path, folder))
    .sort(([a], [b]) => b.length - a.length);
  return decisive?.[1] === 'TRUST_FOLDER' || decisive?.[1] === 'TRUST_PARENT';
}

/**
 * The paths of the user's own policies. These must be passed explicitly, because Gemini CLI stops loading
 * them once it is given any --policy.
 */
export async function userPolicies(env: Env): Promise<string[]> {
  const { policyPaths } = await readSettings(join(userFolder(env), 'settings.json'));
  if (Array.isArray(policyPaths) && policyPaths.length > 0) return policyPaths.map(String);
  return [join(userFolder(env), 'policies')].filter((folder) => existsSync(folder));
}
