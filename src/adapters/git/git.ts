import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { buffer, text } from 'node:stream/consumers';
import type { Context } from '../../domain/context.js';
import { EXIT, IntentError } from '../../domain/errors.js';
import { oneLine } from '../../domain/text.js';
import { WINDOWS } from '../process-tree.js';

/** Git's hooks and its own clean-up have no place in our bookkeeping, and a split index is written in `.git`. */
const SETTINGS = [
  'core.hooksPath=/dev/null',
  'gc.auto=0',
  'maintenance.auto=false',
  'core.splitIndex=false',
].flatMap((setting) => ['-c', setting]);

export interface GitRun {
  ok: boolean;
  stdout: Buffer;
  stderr: string;
}

/** Runs git in one folder. */
export class Git {
  constructor(
    readonly cwd: string,
    readonly env: Context['env'],
  ) {}

  with(env: Context['env'], cwd = this.cwd): Git {
    return new Git(cwd, { ...this.env, ...env });
  }

  async attempt(args: readonly string[], input?: string | Buffer): Promise<GitRun> {
    // In its own process group, git finishes a merge even when Ctrl-C reaches the terminal.
    const options = {
      cwd: this.cwd,
      env: { ...this.env, LC_ALL: 'C' },
      detached: !WINDOWS,
      windowsHide: true,
    };
    const child = spawn('git', [...SETTINGS, ...args], options);
    child.stdin.on('error', () => {}).end(input);
    try {
      const [[exit], stdout, stderr] = await Promise.all([
        once(child, 'close'),
        buffer(child.stdout),
        text(child.stderr),
      ]);
      return { ok: exit === 0, stdout, stderr };
    } catch {
      throw new IntentError(
        'git_missing',
        `git cannot be started in ${this.cwd}.`,
        'Install git.',
        EXIT.unavailable,
      );
    }
  }

  async bytes(args: readonly string[], input?: string | Buffer): Promise<Buffer> {
    const { ok, stdout, stderr } = await this.attempt(args, input);
    if (ok) return stdout;
    const message = `git ${args[0]} failed in ${this.cwd}: ${oneLine(stderr, 500)}`;
    throw new IntentError(
      'git_failed',
      message,
      'Correct that, then run the same command.',
      EXIT.unavailable,
    );
  }

  async text(args: readonly string[], input?: string | Buffer): Promise<string> {
    return (await this.bytes(args, input)).toString().trim();
  }

  /** Makes a commit that no branch points to yet. */
  async commit(tree: string, parent: string, message: string): Promise<string> {
    const args = ['commit-tree', tree, '-p', parent];
    const first = await this.attempt(args, message);
    if (first.ok) return first.stdout.toString().trim();
    // A build machine often has no name or address set.
    const identity = ['AUTHOR', 'COMMITTER'].flatMap((role) => [
      [`GIT_${role}_NAME`, 'intent'],
      [`GIT_${role}_EMAIL`, 'intent@localhost'],
    ]);
    return this.with(Object.fromEntries(identity)).text(args, message);
  }
}

export interface Repository {
  /** Runs at the top of the work tree. */
  git: Git;
  /** The project's path below the top, with a closing `/`, or empty. */
  prefix: string;
}

/** The repository that holds a folder, if it has a commit. */
export async function findRepository(root: string, env: Context['env']): Promise<Repository | undefined> {
  const { GIT_DIR, GIT_INDEX_FILE, GIT_WORK_TREE, ...rest } = env;
  const { ok, stdout } = await new Git(root, rest).attempt([
    'rev-parse',
    '--show-toplevel',
    '--show-prefix',
    'HEAD',
  ]);
  const [top = '', prefix = ''] = stdout.toString().split('\n');
  return ok ? { git: new Git(top, rest), prefix } : undefined;
}

export async function requireRepository(
  root: string,
  env: Context['env'],
  purpose: string,
): Promise<Repository> {
  const repository = await findRepository(root, env);
  if (repository) return repository;
  const message = `${purpose} needs a git repository with at least one commit.`;
  throw new IntentError('no_repository', message, 'Run `git init`, and commit the project.');
}
