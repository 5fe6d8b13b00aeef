import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Context } from '../../domain/context.js';
import { IntentError, unknownName } from '../../domain/errors.js';
import { asDiskError, errorCode } from '../errors.js';
import { writeAtomically } from '../files/write.js';

export interface Workspace {
  /** The caller's project: where checks run. */
  root: string;
  /** The `.intent` folder. With INTENT_DIR it can lie outside `root`. */
  dir: string;
  /** True when not even `local/` may be written to. */
  readOnly?: boolean;
}

/**
 * True if the folder has a `.git` file, which points to a repository elsewhere, or a `.git` folder with a
 * HEAD. HEAD is required because Codex's sandbox puts an empty `.git` in every writable folder, `/tmp`
 * included, while it runs a command.
 */
function isTopOfRepository(folder: string): boolean {
  const git = join(folder, '.git');
  if (!existsSync(git)) return false;
  const isLink = statSync(git, { throwIfNoEntry: false })?.isFile() ?? false;
  return isLink || existsSync(join(git, 'HEAD'));
}

/** The nearest folder that holds `.intent` or is the top of a repository, else the current one. */
export function locate({ cwd, env, readOnly }: Pick<Context, 'cwd' | 'env' | 'readOnly'>): Workspace {
  let root = resolve(cwd);
  while (!existsSync(join(root, '.intent')) && !isTopOfRepository(root)) {
    if (dirname(root) === root) {
      root = resolve(cwd);
      break;
    }
    root = dirname(root);
  }
  return { root, dir: env.INTENT_DIR ? resolve(cwd, env.INTENT_DIR) : join(root, '.intent'), readOnly };
}

export const specPath = ({ dir }: Workspace, session: string) => join(dir, `session-${session}.cue`);
export const beadsPath = ({ dir }: Workspace, session: string) => join(dir, `beads-${session}.cue`);
export const feedbackPath = ({ dir }: Workspace, session: string) => join(dir, `feedback-${session}.cue`);
export const decisionsPath = ({ dir }: Workspace) => join(dir, 'decisions.cue');
export const configPath = ({ dir }: Workspace) => join(dir, 'config.yaml');

export const isLog = (path: string) => /(?:^|\/)(?:(?:beads|feedback)-[^/]+|decisions)\.cue$/.test(path);

/** A path under `.intent/local/`, which git ignores: caches, drafts, transcripts. */
export const localPath = ({ dir }: Workspace, ...parts: string[]) => join(dir, 'local', ...parts);

/** Where the verdicts of this checkout keep their snapshots and test results. */
export const proofFolder = (workspace: Workspace) => localPath(workspace, 'proof');

export const STARTER_FILES = {
  '.gitattributes': [
    '# Logs only grow, so a merge keeps the lines of both sides.',
    ...['beads-*.cue', 'feedback-*.cue', 'decisions.cue'].map((name) => `${name} merge=union text eol=lf`),
  ],
  '.gitignore': ['local/', '*.lock', '*.cue.[0-9]*'],
};

/** Creates a file unless it exists, and says whether it did. */
export function createIfMissing(path: string, text: string): boolean {
  if (existsSync(path)) return false;
  try {
    // Write atomically. An empty file left by a full disk would count as present for ever.
    writeAtomically(path, text);
    return true;
  } catch (error) {
    throw asDiskError(error, path);
  }
}

/** Makes `.intent/` and its git settings where they are missing. Gives the files that it made. */
export function ensureWorkspace(workspace: Workspace): string[] {
  return Object.entries(STARTER_FILES)
    .filter(([name, lines]) => createIfMissing(join(workspace.dir, name), `${lines.join('\n')}\n`))
    .map(([name]) => name);
}

export function checkSessionName(name: string): string {
  if (/^[\p{L}\p{N}][\p{L}\p{N}._-]{0,63}$/u.test(name) && !name.includes('..')) return name;
  throw new IntentError(
    'bad_session_name',
    `"${name.slice(0, 100)}" cannot be a session name.`,
    'Use up to 64 letters, digits, dots, hyphens and underscores, such as "checkout-api". A path is not a name.',
  );
}

export function listSessions(workspace: Workspace): string[] {
  try {
    const names = readdirSync(workspace.dir).flatMap(
      (file) => /^(?:session|beads)-(.+)\.cue$/.exec(file)?.[1] ?? [],
    );
    return [...new Set(names)].sort();
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return [];
    if (errorCode(error) !== 'ENOTDIR') throw asDiskError(error, workspace.dir);
    throw new IntentError('not_a_folder', `${workspace.dir} is not a folder.`, 'Move that file away.');
  }
}

/** The session's name as stored, if it exists in any letter case. */
export function findSession(workspace: Workspace, name: string): string | undefined {
  const sessions = listSessions(workspace);
  const lower = checkSessionName(name).toLowerCase();
  return sessions.includes(name) ? name : sessions.find((session) => session.toLowerCase() === lower);
}

export const NO_SESSIONS = 'Start one with `intent interview --light` or `intent import PATH`.';

export function requireSession(workspace: Workspace, name: string): string {
  const found = findSession(workspace, name);
  if (found) return found;
  const sessions = listSessions(workspace);
  throw unknownName('session', name, sessions, sessions.length === 0 ? NO_SESSIONS : undefined);
}
