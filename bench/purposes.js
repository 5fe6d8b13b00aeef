// Fits the weights by which `quality --fix` estimates a task's purpose from its words.
//
//   node bench/plans.js FOLDER bench/purposes.csv | node bench/purposes.js
//
// The last column of bench/purposes.csv has a label for each open task of a plan: the start of the digest of the
// task's title, and then a letter of LABELS. The labels are model-labelled, from each task's heading, its title and
// the start of its description. This prints how often the fit is right on plans that were left out of it, and
// then writes the weights that are fitted to all of them.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { fit, likeliest } from './regression.js';

const LABELS = {
  B: 'feature', // A test could fail without its change.
  T: 'test',
  D: 'docs',
  S: 'setup',
  Y: 'declaration',
  R: 'tidying',
  L: 'quality',
  C: 'checkpoint',
  M: 'manual',
  V: 'inspection',
};
const FIX = join(import.meta.dirname, '../src/domain/quality/fix');
/** A term of fewer plans than this is likely to be one project's own word. */
const FEWEST_PLANS = 4;
const FOLDS = 5;

async function importSource(path) {
  const options = { entryPoints: [join(FIX, path)], bundle: true, format: 'esm', platform: 'node' };
  const { outputFiles } = await build({ ...options, write: false });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

/** Each purpose, by the name of its plan and the digest of its task. */
function readLabels() {
  const [, ...rows] = readFileSync(join(import.meta.dirname, 'purposes.csv'), 'utf8')
    .trim()
    .split('\n');
  const entries = rows.flatMap((row) => {
    const [name, labels] = row.split(',').slice(-2);
    return labels.split(' ').map((label) => [`${name} ${label.slice(0, -1)}`, LABELS[label.at(-1)]]);
  });
  return new Map(entries);
}

const digestOf = (title) => createHash('sha256').update(title).digest('hex').slice(0, 5);

/** The labelled tasks, mixed by putting them in the order of their digests. */
async function readExamples() {
  const { readTask } = await importSource('task-words.ts');
  const { termsOf } = await importSource('wording/terms.ts');
  const labels = readLabels();
  const beads = readFileSync(0, 'utf8').trim().split('\n').map(JSON.parse);
  const examples = beads.map(({ plan, title, what, source, goal }) => ({
    plan,
    digest: digestOf(title),
    label: labels.get(`${plan} ${digestOf(title)}`),
    terms: termsOf(readTask({ title, what, labels: source.labels, goal, files: [] })),
  }));
  const labelled = examples.filter(({ label }) => label !== undefined);
  return labelled.sort((a, b) => a.digest.localeCompare(b.digest));
}

function withCommonTerms(examples) {
  const plansOf = new Map();
  for (const { plan, terms } of examples)
    for (const [term] of terms) plansOf.set(term, (plansOf.get(term) ?? new Set()).add(plan));
  const isCommon = ([term]) => plansOf.get(term).size >= FEWEST_PLANS;
  return examples.map((example) => ({ ...example, terms: example.terms.filter(isCommon) }));
}

function countRightWhenLeftOut(examples) {
  const plans = [...new Set(examples.map(({ plan }) => plan))];
  let right = 0;
  for (let fold = 0; fold < FOLDS; fold++) {
    const isLeftOut = ({ plan }) => plans.indexOf(plan) % FOLDS === fold;
    const weights = fit(withCommonTerms(examples.filter((example) => !isLeftOut(example))));
    right += examples
      .filter(isLeftOut)
      .filter(({ terms, label }) => likeliest(weights, terms) === label).length;
  }
  return right;
}

const examples = await readExamples();
console.log(
  `${countRightWhenLeftOut(examples)} of ${examples.length} tasks are right when their plan is left out.`,
);
const weights = fit(withCommonTerms(examples));
const lines = Object.entries(weights).map(([purpose, terms]) => `"${purpose}": ${JSON.stringify(terms)}`);
writeFileSync(join(FIX, 'wording/weights.json'), `{\n${lines.join(',\n')}\n}\n`);
