// A project's working clone, which the replay moves from commit to commit.
import { spawnSync } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { ENV, once } from './measure.js';

export function openClone({ dir, env: more, install }) {
  const env = { ...ENV, ...more };
  // A command gets what `intent` gives a check, so that the two can be compared.
  const PATH = [join(dir, 'node_modules', '.bin'), env.PATH].join(delimiter);
  const commandOptions = { cwd: dir, env: { ...env, PATH, CI: '1' }, shell: true, stdio: 'ignore' };

  const git = (...args) => once(['git', ...args], dir, { env }).stdout;
  const passes = (command) => spawnSync(command, commandOptions).status === 0;

  /** Gives a command's output as a terminal would order it. `timeout` ends its children too. */
  function run(command, seconds) {
    const argv = ['--signal', 'KILL', String(seconds), 'sh', '-c', `exec 2>&1; ${command}`];
    // Python would take its cache for current after an edit of the same size in the same second.
    const uncached = { ...commandOptions.env, PYTHONDONTWRITEBYTECODE: '1' };
    const options = { cwd: dir, env: uncached, encoding: 'utf8', maxBuffer: 2 ** 28 };
    const { status, signal, stdout } = spawnSync('timeout', argv, options);
    return { passed: status === 0, killed: signal !== null, log: stripVTControlCharacters(stdout) };
  }

  function installDependencies() {
    if (install && !passes(install)) throw new Error(`\`${install}\` failed.`);
  }

  /** Discards every change, and checks out the commit. Ignored files stay. */
  function moveTo(sha) {
    git('checkout', '--quiet', '--force', '--detach', sha);
    git('clean', '--quiet', '--force', '-d');
    installDependencies();
  }

  /** Gives these paths the text that they have in a commit, or deletes them. Nothing is staged. */
  function take(sha, paths) {
    git('--literal-pathspecs', 'restore', '--source', sha, '--worktree', '--', ...paths);
  }

  /** Gives the commit's subject, and each changed path with its status: A, M, D or T. */
  function describe(sha) {
    const subject = git('log', '-1', '--format=%s', sha).trim();
    const listing = git('diff', '--name-status', '--no-renames', '-z', `${sha}^`, sha);
    const entries = [...listing.matchAll(/(\w)\0([^\0]+)\0/g)];
    return { subject, changes: entries.map(([, status, path]) => ({ status, path })) };
  }

  // The replay leaves HEAD detached, so changes on a branch are somebody's own work.
  const onBranch = git('branch', '--show-current') !== '';
  if (onBranch && git('status', '--porcelain') !== '')
    throw new Error(`${dir} has uncommitted changes, which the replay would discard.`);

  return { dir, env, git, passes, run, installDependencies, moveTo, take, describe };
}
