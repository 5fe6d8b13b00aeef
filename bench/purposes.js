// Fits the weights by which `quality --fix` estimates a task's purpose from its words.
//
//   node bench/purposes.js FOLDER
//
// FOLDER holds the checkouts of bench/purposes.csv. That list's last column has the labels of a plan's tasks: the
// start of the digest of a task's title, and then a letter of LABELS. They are model-labelled, from each task's
// heading, its title and the start of its description. This prints how often the fit is right on repositories that were
// left out of it, and then writes the weights that are fitted to all of them.
import { createHash } from 'node:crypto';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { inTemporaryFolder, intent, readPlanList } from './plan-list.js';
import { fit } from './regression.js';

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Name the folder that holds the checkouts.');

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
/** A term of fewer repositories than this is likely to be one project's own word. */
const FEWEST_REPOSITORIES = 6;
const FOLDS = 5;

async function importSource(path) {
  const options = { entryPoints: [join(FIX, path)], bundle: true, format: 'esm', platform: 'node' };
  const { outputFiles } = await build({ ...options, write: false });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

const { readTask } = await importSource('task-words.ts');
const { scoreOf, termsOf } = await importSource('wording/terms.ts');

const digestOf = (title) => createHash('sha256').update(title).digest('hex').slice(0, 5);

function beadsOf({ name, path }, copy) {
  cpSync(join(folder, name, path), join(copy, path), { recursive: true });
  return intent(copy, 'import', path, '--session', 'plan').data.beads;
}

/** The labelled tasks of one plan. */
function examplesOf(row) {
  const labels = new Map(row.labels.split(' ').map((label) => [label.slice(0, -1), LABELS[label.at(-1)]]));
  const beads = inTemporaryFolder((copy) => beadsOf(row, copy));
  const examples = beads.map(({ title, what, source, goal }) => ({
    repository: row.repository,
    digest: digestOf(title),
    label: labels.get(digestOf(title)),
    terms: termsOf(readTask({ title, what, labels: source.labels, goal, files: [] })),
  }));
  return examples.filter(({ label }) => label !== undefined);
}

function withCommonTerms(examples) {
  const usersOf = new Map();
  for (const { repository, terms } of examples)
    for (const [term] of terms) usersOf.set(term, (usersOf.get(term) ?? new Set()).add(repository));
  const isCommon = ([term]) => usersOf.get(term).size >= FEWEST_REPOSITORIES;
  return examples.map((example) => ({ ...example, terms: example.terms.filter(isCommon) }));
}

function likeliest(weights, terms) {
  const scoreFor = (label) => scoreOf(terms, weights[label]);
  return Object.keys(weights).reduce((best, label) => (scoreFor(label) > scoreFor(best) ? label : best));
}

function countRightWhenLeftOut(examples) {
  const repositories = [...new Set(examples.map(({ repository }) => repository))];
  let right = 0;
  for (let fold = 0; fold < FOLDS; fold++) {
    const isLeftOut = ({ repository }) => repositories.indexOf(repository) % FOLDS === fold;
    const weights = fit(withCommonTerms(examples.filter((example) => !isLeftOut(example))));
    right += examples
      .filter(isLeftOut)
      .filter(({ terms, label }) => likeliest(weights, terms) === label).length;
  }
  return right;
}

const examples = readPlanList(join(import.meta.dirname, 'purposes.csv')).flatMap(examplesOf);
// The order of their digests mixes them, and is the same each time.
examples.sort((a, b) => a.digest.localeCompare(b.digest));
console.log(
  `${countRightWhenLeftOut(examples)} of ${examples.length} tasks are right when their repository is left out.`,
);
const weights = fit(withCommonTerms(examples));
const lines = Object.entries(weights).map(([purpose, terms]) => `"${purpose}": ${JSON.stringify(terms)}`);
writeFileSync(join(FIX, 'wording/weights.json'), `{\n${lines.join(',\n')}\n}\n`);
