// Imports real plans, runs one `quality --fix` on each, and counts the open tasks that can then start.
//
//   node bench/plans.js FOLDER [LIST] > beads.jsonl
//
// FOLDER holds the checkouts of LIST, which is bench/plans.csv unless given. The table goes to stderr, and each open
// bead to stdout, for labelling.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { inTemporaryFolder, intent, readPlanList } from './plan-list.js';

const [folder, list = join(import.meta.dirname, 'plans.csv')] = process.argv.slice(2);
if (!folder) throw new Error('Name the folder that holds the checkouts.');

/** The open beads of a plan after one `--fix`, each with its questions. Undefined if the plan is refused. */
function openBeads(name, path, copy) {
  execFileSync('git', ['clone', '--quiet', join(folder, name), copy]);
  if (!intent(copy, 'import', path, '--session', 'plan').ok) return undefined;
  const { beads, questions } = intent(copy, 'quality', 'plan', '--fix').data;
  const open = beads.filter(({ status }) => status === 'pending');
  return open.map((bead) => ({
    ...bead,
    questions: questions.filter(({ key }) => key.startsWith(bead.id)),
  }));
}

const total = { open: 0, passing: 0, manual: 0 };
for (const { path, format, name } of readPlanList(list)) {
  const beads = inTemporaryFolder((copy) => openBeads(name, path, join(copy, name)));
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
