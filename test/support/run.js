import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';
import { beadHistory, getStatus } from '../../dist/index.js';
import { CLI, project, ROOT, scratch } from './project.js';

export const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 25 });

/** The built CLI as a shell command. */
export const INTENT = `"${process.execPath}" "${CLI}"`;

export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // A container's first process may never collect an orphan that has ended.
    return process.platform !== 'linux' || !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

export function scriptedAgent(script) {
  const folder = scratch();
  const argv = [process.execPath, join(ROOT, 'test', 'support', 'scripted-agent.js'), folder];
  const log = join(folder, 'calls.jsonl');
  const agent = {
    argv,
    option: ['--agent-command', argv.map((word) => `"${word}"`).join(' ')],
    rescript: (next) => writeFileSync(join(folder, 'script.json'), JSON.stringify(next)),
    /** Lets the turns with `until: name` go on. */
    allow: (name) => writeFileSync(join(folder, name), ''),
    calls: (bead) =>
      (existsSync(log) ? readFileSync(log, 'utf8').split('\n').slice(0, -1) : [])
        .map((line) => JSON.parse(line))
        .filter((call) => !bead || call.bead === bead),
  };
  agent.rescript(script);
  return agent;
}

export const runInParallel = (p, agent, options) =>
  p.json(['run', 'demo', ...agent.option, '--parallel', '4'], options);

export const idOf = (number) => `DEMO-${String(number).padStart(3, '0')}`;

/** A behaviour that is done once `DEMO-00N.txt` says ok. */
export const fileBehavior = (number, more = {}) => ({
  key: `b${number}`,
  name: `Write file ${number}`,
  checks: [{ kind: 'file', path: `${idOf(number)}.txt`, expect: { contains: ['ok'] } }],
  ...more,
});

/** A behaviour that is done once `hello.js` prints hello, and a turn that makes it print some text. */
export const HELLO = { name: 'Greet', input: 'node hello.js', output: 'hello' };
export const prints = (text) => ({ write: { 'hello.js': `console.log(${JSON.stringify(text)});\n` } });

export const SUCCEED = { write: { '{id}.txt': 'ok' } };
export const RATE_LIMITED = { complain: 'API Error: 429 Too Many Requests: rate limit exceeded', exit: 1 };

/** A committed project with the given behaviours, or that many file behaviours. */
export async function plannedProject(behaviors, { files = {}, spec = {} } = {}) {
  const p = project({ 'README.md': 'A project\n', ...files });
  const list = Array.isArray(behaviors)
    ? behaviors
    : Array.from({ length: behaviors }, (_, at) => fileBehavior(at + 1));
  await p.plan({ behaviors: list, ...spec });
  p.commit();
  p.reports = async (id) => (await beadHistory(p.context(), { id })).feedback;
  p.statuses = async () => (await getStatus(p.context(), 'demo')).beads.map(({ status }) => status);
  p.subjects = () => p.git('log', '--format=%s').split('\n');
  return p;
}
