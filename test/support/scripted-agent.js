// An agent that follows a script. Usage: scripted-agent.js FOLDER
// FOLDER/script.json maps "BEAD" or "AGENT" or "*" to a list of turns. The last turn repeats.
import { execSync, spawn } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const folder = process.argv[2];
const { INTENT_BEAD_ID: bead, INTENT_AGENT: agent } = process.env;
const script = JSON.parse(readFileSync(join(folder, 'script.json'), 'utf8'));
const key = [bead, agent, '*'].find((name) => name in script);
const log = join(folder, 'calls.jsonl');
const calls = existsSync(log) ? readFileSync(log, 'utf8').split('\n').filter(Boolean).map(JSON.parse) : [];
const earlier = calls.filter((call) => call.key === key && call.bead === bead).length;
const turn = script[key][earlier] ?? script[key].at(-1);
const brief = readFileSync(0, 'utf8');
const child =
  turn.fork && spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], { stdio: 'ignore' });
const call = { key, bead, agent, brief, cwd: process.cwd(), pids: [process.pid, child?.pid].filter(Boolean) };
const fill = (text) => text.replaceAll('{id}', bead);

for (const [name, text] of Object.entries(turn.write ?? {})) {
  mkdirSync(dirname(fill(name)), { recursive: true });
  writeFileSync(fill(name), fill(text));
}
appendFileSync(log, `${JSON.stringify(call)}\n`);
const started = () => readFileSync(log, 'utf8').trim().split('\n').length;
while (turn.together && started() < turn.together) await sleep(20);
while (turn.until && !existsSync(join(folder, turn.until))) await sleep(20);
if (turn.shell) execSync(turn.shell, { stdio: 'inherit' });
process.stdout.write(turn.echo ? brief : (turn.say ?? 'Done. All the checks pass.'));
process.stderr.write(turn.complain ?? '');
process.exitCode = turn.exit ?? 0;
if (turn.lastWords)
  process.on('SIGTERM', () =>
    setTimeout(() => process.stdout.write(`\n${turn.lastWords}`, () => process.exit(1)), 300),
  );
if (turn.hang) setInterval(() => {}, 1000);
if (turn.timeIsUp) writeFileSync(turn.timeIsUp, '');
