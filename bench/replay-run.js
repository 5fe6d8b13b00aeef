// Runs `intent run --parallel 2` on real projects, with an agent that applies their real commits.
//
// Usage: replay-run.js LIST.json [--cli PATH] [--project NAME]
//
// The list is that of replay.js, with these differences. Those with a ? may be left out.
//   dir           A clone with its dependencies, at the parent of the first commit. The run commits to it.
//   history?      A repository that holds the commits, if `dir` does not.
//   commits       Consecutive ones, oldest first. A bead requires the earlier ones that share a file with it.
//   left_out?     A regular expression for the paths that the agent does not apply, such as a changelog.
//   install       Makes a fresh clone ready. It is timed there, with the package manager's cache warm.
//   environments  The folders of installed packages, which must be the same after the run.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once as nextEvent } from 'node:events';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';
import { ENV, intent, median, once, table } from './measure.js';
import { checkFor, isTest } from './replay-tests.js';

const COPIES = 4;
const INSTALLS = 3;
/** A suite that fails in a copy is run in the project itself, where it writes these. */
const CACHES = ['__pycache__', '.cache', '.vite'];

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { cli: { type: 'string', default: intent()[1] }, project: { type: 'string', multiple: true } },
});
const [list] = positionals;
const cli = [process.execPath, resolve(options.cli)];
const scratch = mkdtempSync(join(tmpdir(), 'intent-bench-'));

const git = (cwd, ...args) => once(['git', ...args], cwd).stdout;

function plan({ dir, env }, session, spec) {
  mkdirSync(join(dir, '.intent'), { recursive: true });
  const text = `package intent\n\nversion: 1\nspec: "${session}": ${JSON.stringify(spec, null, 2)}\n`;
  writeFileSync(join(dir, '.intent', `session-${session}.cue`), text);
  const { beads } = JSON.parse(once([...cli, 'beads', session, '--json'], dir, { env }).stdout).data;
  for (const { id } of beads.filter(({ gated }) => gated))
    once([...cli, 'bead', 'waive', id, '--session', session, '--reason', 'It is made from a commit'], dir, {
      env,
    });
  return beads;
}

/** Stands for every file and link in the installed environments, less the caches of test runners and build tools. */
function fingerprint({ dir, environments }) {
  const hash = createHash('sha1');
  const add = (folder) => {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (CACHES.includes(entry.name)) continue;
      if (entry.isDirectory()) add(path);
      else hash.update(path).update(entry.isSymbolicLink() ? readlinkSync(path) : readFileSync(path));
    }
  };
  for (const folder of environments) add(resolve(dir, folder));
  return hash.digest('hex');
}

function timeInstall({ dir, env, install }) {
  const clone = join(scratch, 'clone');
  const times = Array.from({ length: INSTALLS }, () => {
    rmSync(clone, { recursive: true, force: true });
    return once(['sh', '-c', `git clone -q "${dir}" "${clone}" && cd "${clone}" && ${install}`], scratch, {
      env,
    }).ms;
  });
  return median(times);
}

/** From the start of each attempt to the start of its agent, which does nothing. */
async function timeCopies(project) {
  const { dir, env, codebase } = project;
  const behaviors = Array.from({ length: COPIES }, (_, at) => ({
    name: `Write file ${at}`,
    checks: [{ kind: 'file', path: `${at}.txt`, expect: { contains: ['ok'] } }],
  }));
  plan(project, 'copies', { goal: 'Time the copies', codebase, behaviors });
  const stamps = join(scratch, `${project.name}.stamps`);
  const run = [
    'run',
    'copies',
    '--parallel',
    '1',
    '--max-attempts',
    '1',
    '--agent-command',
    `date +%s%3N >>${stamps}`,
  ];
  const child = spawn(cli[0], [cli[1], ...run], { cwd: dir, env, stdio: ['ignore', 'ignore', 'pipe'] });
  const starts = [];
  createInterface(child.stderr).on('line', (line) => line.includes('(attempt') && starts.push(Date.now()));
  await nextEvent(child, 'close');
  rmSync(join(dir, '.intent'), { recursive: true });
  const [first, ...later] = readFileSync(stamps, 'utf8')
    .trim()
    .split('\n')
    .map((stamp, at) => stamp - starts[at]);
  return { first, later: median(later) };
}

function describeCommits(project) {
  const leftOut = new RegExp(project.left_out ?? '^$');
  return project.commits.map((commit) => {
    const listing = git(
      project.history,
      'diff',
      '--name-status',
      '--no-renames',
      '-z',
      `${commit.sha}^`,
      commit.sha,
    );
    const all = [...listing.matchAll(/(\w)\0([^\0]+)\0/g)].map(([, status, path]) => ({ status, path }));
    const changes = all.filter(({ path }) => !leftOut.test(path));
    const subject = git(project.history, 'log', '-1', '--format=%s', commit.sha).trim();
    return { ...commit, subject, changes, paths: changes.map(({ path }) => path) };
  });
}

function replay(project) {
  const { dir, env, history, test_command, codebase } = project;
  const commits = describeCommits(project);
  const behaviors = commits.map(({ sha, subject, kind, check, changes, paths }, at) => ({
    key: `c${sha}`,
    name: subject,
    kind,
    check: check ?? checkFor(project, changes),
    requires: commits
      .slice(0, at)
      .flatMap((other) => (other.paths.some((path) => paths.includes(path)) ? `c${other.sha}` : [])),
  }));
  const beads = plan(project, 'replay', { goal: 'Replay the commits', test_command, codebase, behaviors });
  commits.forEach(({ sha, paths, changes }, at) => {
    const work = join(scratch, beads[at].id);
    const tests = changes.filter(({ status, path }) => status === 'M' && isTest(project, path));
    writeFileSync(`${work}.patch`, git(history, 'diff', '--binary', `${sha}^`, sha, '--', ...paths));
    writeFileSync(
      `${work}.answer`,
      tests.map(({ path }) => `INTENT_CHANGED_TEST: ${path}: As the commit has it\n`).join(''),
    );
  });
  const start = git(dir, 'rev-parse', 'HEAD').trim();
  const agent = `git apply "${scratch}/$INTENT_BEAD_ID.patch"; cat "${scratch}/$INTENT_BEAD_ID.answer"`;
  const run = once([...cli, 'run', 'replay', '--parallel', '2', '--agent-command', agent, '--json'], dir, {
    env,
  });
  const { attempts } = JSON.parse(run.stdout).data;
  const blobsIn = (repository, commit, paths) => git(repository, 'ls-tree', '-r', commit, '--', ...paths);
  const isExact = ({ sha, paths }, at) => {
    const landed = git(dir, 'log', '--format=%H', `--grep=^${beads[at].id}:`, `${start}..HEAD`).trim();
    const changed = git(dir, 'diff', '--name-only', '--no-renames', `${landed}^`, landed).trim();
    return changed === paths.join('\n') && blobsIn(dir, landed, paths) === blobsIn(history, sha, paths);
  };
  console.error(run.stderr);
  return { attempts: attempts.length, exact: commits.filter(isExact).length, ms: run.ms };
}

const seconds = (ms) => (ms / 1000).toFixed(2);
const rows = [];
for (const entry of JSON.parse(readFileSync(list, 'utf8'))) {
  if (options.project && !options.project.includes(entry.name)) continue;
  const dir = resolve(dirname(list), entry.dir);
  const project = {
    ...entry,
    dir,
    history: resolve(dirname(list), entry.history ?? dir),
    env: { ...ENV, ...entry.env },
  };
  project.codebase = JSON.parse(once([...cli, 'scan', '--json'], dir, project).stdout).data.codebase;
  const install = timeInstall(project);
  const before = fingerprint(project);
  const { first, later } = await timeCopies(project);
  const { attempts, exact, ms } = replay(project);
  const cost = (time) => `${seconds(time)} (${Math.round((100 * time) / install)}%)`;
  const environment = fingerprint(project) === before ? 'Unchanged' : 'CHANGED';
  rows.push([
    entry.name,
    `${exact} of ${entry.commits.length}`,
    attempts,
    seconds(ms),
    environment,
    seconds(install),
    cost(first),
    cost(later),
  ]);
}
rmSync(scratch, { recursive: true });
table(
  'Real commits through the runner',
  [
    'Project',
    'Exact commits',
    'Attempts',
    'Run, s',
    'Packages',
    'Fresh install, s',
    'First copy, s',
    'Later copy, s',
  ],
  rows,
);
