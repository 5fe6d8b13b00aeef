import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import type { Env } from '../../domain/context.js';
import { EXIT, IntentError } from '../../domain/errors.js';
import { oneLine } from '../../domain/text.js';
import { splitFields } from '../files/names.js';
import { WINDOWS } from '../process/tree.js';

/**
 * A folder of hooks that cannot exist, since it lies below a file. `/dev/null` will not do: Git LFS would
 * make a folder of it on Windows.
 */
const NO_HOOKS = join(process.execPath, 'hooks');

/**
 * Our own git commands run no hooks and no garbage collection. They use no split index either, since that
 * would be written in `.git`.
 */
const SETTINGS = [
  `core.hooksPath=${NO_HOOKS}`,
  'gc.auto=0',
  'maintenance.auto=false',
  'core.splitIndex=false',
].flatMap((setting) => ['-c', setting]);

export interface GitRun {
  ok: boolean;
  stdout: Buffer;
  stderr: string;
}

function gitFailed(args: readonly string[], cwd: string, stderr: string): IntentError {
  const message = `git ${args[0]} failed in ${cwd}: ${oneLine(stderr, 500)}`;
  return new IntentError('git_failed', message, 'Correct that, then run the same command.', EXIT.unavailable);
}

/** Runs git in one folder. */
export class Git {
  constructor(
    readonly cwd: string,
    readonly env: Env,
  ) {}

  with(env: Env, cwd = this.cwd): Git {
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
    throw gitFailed(args, this.cwd, stderr);
  }

  async text(args: readonly string[], input?: string | Buffer): Promise<string> {
    return (await this.bytes(args, input)).toString().trim();
  }

  /** The fields of a command that was given `-z`. */
  async fields(args: readonly string[], input?: string | Buffer): Promise<string[]> {
    return splitFields(await this.bytes(args, input));
  }

  async lines(args: readonly string[], input?: string | Buffer): Promise<string[]> {
    return (await this.text(args, input)).split('\n').filter(Boolean);
  }

  async isAncestor(commit: string, of: string): Promise<boolean> {
    return commit === of || (await this.attempt(['merge-base', '--is-ancestor', '--', commit, of])).ok;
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

export interface WorkTree {
  /** Runs at the top of the work tree. */
  git: Git;
  /** The project's path below the top, with a closing `/`, or empty. */
  prefix: string;
}

export interface Repository extends WorkTree {
  /** Git's folder for this work tree, with its index and its HEAD. */
  gitDir: string;
  /** Git's folder for what linked work trees share: the objects, the branches and the settings. */
  commonDir: string;
  hasCommit: boolean;
}

/** The repository that holds a folder. If there is one that git cannot read, this throws. */
export async function findRepository(root: string, env: Env): Promise<Repository | undefined> {
  const { GIT_DIR, GIT_INDEX_FILE, GIT_WORK_TREE, ...rest } = env;
  const git = new Git(root, rest);
  const places = ['--show-toplevel', '--show-prefix', '--absolute-git-dir', '--git-common-dir'];
  const args = ['rev-parse', ...places, '--verify', '-q', 'HEAD'];
  const { ok, stdout, stderr } = await git.attempt(args);
  const [top, prefix = '', gitDir = '', commonDir = ''] = stdout.toString().split('\n');
  if (!top) {
    // Check for `.git/objects` too, since git gives the same message for a repository with a damaged HEAD
    // file.
    const isAbsent =
      /not a git repository \(or any/.test(stderr) && !existsSync(join(root, '.git', 'objects'));
    if (isAbsent) return undefined;
    throw gitFailed(args, root, stderr);
  }
  // HEAD has no commit. This command succeeds if the branch is merely new, and throws if it is damaged.
  if (!ok) await git.text(['symbolic-ref', 'HEAD']);
  return { git: new Git(top, rest), prefix, gitDir, commonDir: resolve(root, commonDir), hasCommit: ok };
}

export async function requireRepository(root: string, env: Env, purpose: string): Promise<Repository> {
  const repository = await findRepository(root, env);
  if (repository?.hasCommit) return repository;
  const message = `${purpose} needs a git repository with at least one commit.`;
  throw new IntentError('no_repository', message, 'Run `git init`, and commit the project.');
}
