// A repository as people really leave one, and all that must still be true of it after a run.
import { execFileSync } from 'node:child_process';
import { chmodSync, lstatSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileBehavior, plannedProject } from './run.js';

export const SHARED = 'one\ntwo\nthree\nfour\nfive\nsix\n';

/** The shell command that does a file behaviour's work. */
export const OK = 'echo ok >"$INTENT_BEAD_ID.txt"';

/** What `changeIn` gives for a commit that holds the first bead's work and nothing else. */
export const ONLY_THE_WORK = { 'DEMO-001.txt': ['+ok'] };

/** A run whose agent is a shell script. */
export const runWith = (p, script, ...more) => p.json(['run', 'demo', '--agent-command', script, ...more]);

/** The environment in which each git command first runs this shell script, which is kept in `folder`. */
export function beforeGit(script, folder) {
  const real = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
  writeFileSync(join(folder, 'git'), `#!/bin/sh\n${script}\nexec "${real}" "$@"\n`, { mode: 0o755 });
  return { PATH: [folder, process.env.PATH].join(delimiter) };
}

/** Each way to be untidy. It gives the files and folders that it makes the user's own. */
export const HABITS = {
  edit(p) {
    p.write({ 'a.txt': 'a\nmy edit\n' });
    return ['a.txt'];
  },
  stage(p) {
    p.write({ 'b.txt': 'b\nstaged\n', 'staged.txt': 'new and staged\n' });
    p.git('add', 'b.txt', 'staged.txt');
    p.write({ 'b.txt': 'b\nstaged\nand more\n' });
    return ['b.txt', 'staged.txt'];
  },
  delete(p) {
    p.git('rm', '-q', 'old.txt');
    return ['old.txt'];
  },
  untracked(p) {
    p.write({ 'notes/my plan.md': 'one\r\ntwo\n', 'run.sh': '#!/bin/sh\n' });
    chmodSync(p.path('run.sh'), 0o700);
    return ['notes', 'run.sh'];
  },
  secrets(p) {
    p.write({ '.env': 'KEY=secret\n', 'private/key.pem': 'a key\n' });
    chmodSync(p.path('.env'), 0o600);
    return ['.env', 'private'];
  },
  packages(p) {
    p.write({ 'node_modules/dep/index.js': 'exports.x = 1;\n', 'node_modules/.package-lock.json': '{}' });
    return ['node_modules'];
  },
  branch(p) {
    const tree = p.git('rev-parse', 'HEAD~1^{tree}');
    p.git('branch', 'topic', p.git('commit-tree', tree, '-p', 'HEAD~1', '-m', 'A topic'));
    p.git('tag', 'v1');
    return [];
  },
  hidden(p) {
    p.git('update-index', '--assume-unchanged', 'settings.txt');
    p.write({ 'settings.txt': 'only on my machine\n' });
    return ['settings.txt'];
  },
};

/** Two commits, a stash if asked for, and two beads. */
export async function untidyProject({
  stash = false,
  spec,
  behaviors = [fileBehavior(1), fileBehavior(2)],
} = {}) {
  const files = {
    '.gitignore': '.env\nprivate/\nnode_modules\n',
    'a.txt': 'a\n',
    'b.txt': 'b\n',
    'c.txt': 'c\n',
    'old.txt': 'old\n',
    'settings.txt': 'for everyone\n',
    'shared.txt': SHARED,
    'stashed.txt': 'as committed\n',
  };
  const p = await plannedProject(behaviors, { files, spec });
  p.write({ 'last.txt': 'my last commit\n' });
  p.commit('My last commit');
  if (stash) {
    p.write({ 'stashed.txt': 'my stashed idea\n', 'idea.txt': 'stashed too\n' });
    p.git('stash', 'push', '-q', '-u', '-m', 'An idea');
  }
  return p;
}

export const untidyProjectWithOneBead = (more) => untidyProject({ behaviors: [fileBehavior(1, more)] });

function describePath(p, path) {
  const stats = lstatSync(p.path(path), { throwIfNoEntry: false });
  if (!stats) return [[path, 'absent']];
  if (!stats.isDirectory())
    return [[path, `${stats.mode.toString(8)} ${readFileSync(p.path(path), 'latin1')}`]];
  return readdirSync(p.path(path)).flatMap((name) => describePath(p, `${path}/${name}`));
}

/** These files as they are on disk and in the index, with the stashes, and every ref but the branch itself. */
export function stateOf(p, paths) {
  const refs = p.git('for-each-ref', '--format=%(refname) %(objectname)').split('\n');
  return {
    files: Object.fromEntries(paths.flatMap((path) => describePath(p, path))),
    index: p.git('ls-files', '--stage', '-v', '--', ...paths),
    stashes: p.git('stash', 'list', '--format=%H %gs'),
    refs: refs.filter((line) => !line.startsWith('refs/heads/main ')),
    branch: p.git('rev-parse', '--symbolic-full-name', 'HEAD'),
  };
}

/** The lines that a commit adds and removes, by file. */
export function changeIn(p, commit) {
  const paths = p.git('show', '--format=', '--name-only', '--no-renames', commit).split('\n');
  const linesOf = (path) =>
    p.git('show', '--format=', '-U0', commit, '--', path).match(/^[+-](?![+-]{2} ).*/gm);
  return Object.fromEntries(paths.map((path) => [path, linesOf(path)]));
}
