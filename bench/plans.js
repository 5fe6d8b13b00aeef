// Imports real plans, runs one `quality --fix` on each, and counts the open tasks that can then start.
//
//   node bench/plans.js FOLDER [LIST] > beads.jsonl
//
// FOLDER holds a git checkout of each repository of LIST (bench/plans.csv unless given), under its `name` and at its
// `commit`. The checkouts are only read. The table goes to stderr, and each open bead to stdout, for labelling.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const CLI = process.env.INTENT_CLI ?? join(import.meta.dirname, '..', 'dist', 'cli.cjs');
const [folder, list = join(import.meta.dirname, 'plans.csv')] = process.argv.slice(2);
if (!folder) throw new Error('Name the folder that holds the checkouts.');

function intent(cwd, ...args) {
  const options = { cwd, encoding: 'utf8', maxBuffer: 2 ** 28 };
  return JSON.parse(spawnSync(process.execPath, [CLI, ...args, '--json'], options).stdout);
}

/** The open beads of a plan after one `--fix`, each with its questions. Undefined if the plan is refused. */
function openBeads(name, path) {
  const copy = mkdtempSync(join(tmpdir(), 'intent-plan-'));
  try {
    execFileSync('git', ['clone', '--quiet', join(folder, name), copy]);
    if (!intent(copy, 'import', path, '--session', 'plan').ok) return undefined;
    const { beads, questions } = intent(copy, 'quality', 'plan', '--fix').data;
    const open = beads.filter(({ status }) => status === 'pending');
    return open.map((bead) => ({
      ...bead,
      questions: questions.filter(({ key }) => key.startsWith(bead.id)),
    }));
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}

const [, ...rows] = readFileSync(list, 'utf8').trim().split('\n');
const total = { open: 0, passing: 0, manual: 0 };
for (const row of rows) {
  const [, , path, format, name] = row.split(',');
  const beads = openBeads(name, path);
  const passing = beads?.filter(({ gated }) => !gated) ?? [];
  total.open += beads?.length ?? 0;
  total.passing += passing.length;
  total.manual += passing.filter(({ kind }) => kind === 'manual').length;
  console.error(`${name} (${format}): ${beads ? `${passing.length} of ${beads.length}` : 'refused'}`);
  for (const bead of beads ?? []) console.log(JSON.stringify({ plan: name, path, ...bead }));
}
const share = Math.round((100 * total.passing) / total.open);
console.error(
  `${total.passing} of ${total.open} open tasks can start (${share}%). ${total.manual} of them are manual.`,
);
