import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { must } from '../scripts/prepare.js';
import { count, ENV, intent, once, table, timed } from './measure.js';
import { numbers, repository, scratch, withReports } from './projects.js';

const PACKAGES = ['backlog.md@1.52.0', 'task-master-ai@0.43.1'];
/** Kept between runs, since it takes over 1 GB. */
const FOLDER = join(tmpdir(), 'intent-bench-peers');
const bin = (name) => join(FOLDER, 'node_modules', '.bin', name);
const env = { ...ENV, HOME: scratch(), TASKMASTER_SKIP_AUTO_UPDATE: '1' };

// Each tool gives its folder and its three jobs. The status alternates, so that every run has to write.

function ours(tasks) {
  const set = (at) => intent('bead-status', 'DEMO-005', '--status', at % 2 ? 'failed' : 'skipped');
  return { dir: withReports(tasks, 0), jobs: [set, intent('next'), intent('status', 'demo')] };
}

function backlog(tasks) {
  const dir = repository();
  const program = bin('backlog');
  const quick = ['--integration-mode', 'none', '--check-branches', 'false', '--include-remote', 'false'];
  once([program, 'init', 'demo', '--defaults', ...quick], dir, { env });
  once([program, 'task', 'create', 'Slug title number 1', '--ac', 'It prints the slug'], dir, { env });
  const folder = join(dir, 'backlog', 'tasks');
  const [name] = readdirSync(folder);
  const text = readFileSync(join(folder, name), 'utf8');
  for (const n of numbers(tasks)) {
    const numbered = (model) => model.replace(/(task-|number[ -])1\b/gi, (_, lead) => lead + n);
    writeFileSync(join(folder, numbered(name)), numbered(text));
  }
  const set = (at) => [program, 'task', 'edit', '5', '-s', at % 2 ? 'To Do' : 'In Progress'];
  const list = [program, 'task', 'list', '--plain'];
  return { dir, jobs: [set, [...list, '--ready', '--limit', '1'], list] };
}

function taskMaster(tasks) {
  const dir = repository();
  const program = bin('task-master');
  const exported = once(intent('export', 'demo', '--format', 'taskmaster'), withReports(tasks, 0)).stdout;
  mkdirSync(join(dir, '.taskmaster', 'tasks'), { recursive: true });
  writeFileSync(join(dir, '.taskmaster', 'tasks', 'tasks.json'), exported);
  writeFileSync(join(dir, '.taskmaster', 'config.json'), '{"global":{"anonymousTelemetry":false}}');
  const set = (at) => [program, 'set-status', '--id=5', `--status=${at % 2 ? 'pending' : 'in-progress'}`];
  return { dir, jobs: [set, [program, 'next'], [program, 'list']] };
}

export function run() {
  if (!existsSync(bin('task-master')))
    must('npm', ['install', '--prefix', FOLDER, '--no-audit', '--no-fund', '--ignore-scripts', ...PACKAGES]);
  const rows = [10, 1000].flatMap((tasks) => {
    const tools = [ours, backlog, taskMaster].map((make) => make(tasks));
    return ['Set a status', 'Get the next task', 'List all'].map((job, at) => {
      const [own, ...others] = tools.map(({ dir, jobs }) => timed(jobs[at], dir, { runs: 7, env }).ms);
      const times = [own, ...others].map((ms) => count(Math.round(ms)));
      return [job, count(tasks), ...times, `${(Math.min(...others) / own).toFixed(1)}×`];
    });
  });
  table('Peers, in ms', ['Job', 'Tasks', 'intent', ...PACKAGES, 'Against the faster'], rows);
}
