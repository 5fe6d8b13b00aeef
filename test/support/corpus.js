// Takes one piece of work through the whole flow, and gives the verdict on it.
//
//   const verdict = await tryCase({
//     name: 'adds a function with its test',
//     ...nodeTest({ 'src/sum.js': 'export {};\n' }, { name: 'Add sum', check: 'node --test test/sum.test.js' }),
//     work: { 'src/sum.js': 'export const sum = …', 'test/sum.test.js': '…', 'src/old.js': null },
//   });
//   expect(verdict).toMatchObject({ exit: 0, level: 'proven', verified: true, findings: [] });
import { execSync } from 'node:child_process';
import { chmodSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { waiveBead } from '../../dist/index.js';
import { project, ROOT } from './project.js';

export * from './corpus-projects.js';

const SESSION = 'demo';
const RUNNER_PACKAGES = ['jest', 'mocha'];

/**
 * @typedef {Record<string, string | object | null>} Files A path's text, a value for JSON, or null to delete it.
 *
 * @typedef {object} Case
 * @property {string} name
 * @property {boolean} [core] Whether `npm test` runs it. The system tests run the other cases of the corpus.
 * @property {Files} files The project before the task. It is committed.
 * @property {object} spec Its first behaviour is the task, and any others stay pending.
 * @property {Files} work What the agent hands in.
 * @property {string[]} [packages] The packages to link into `node_modules`, with their programs.
 * @property {object} [config] The content of `.intent/config.yaml`.
 * @property {{behavior: object, work: Files}[]} [earlier] Beads that are completed and committed first.
 * @property {Files} [untracked] Files that lie in the tree before the claim, and are not committed.
 * @property {string} [before] A shell command that runs before the claim, such as a build.
 * @property {boolean} [claim] Whether the agent claims the bead. It does unless this is false.
 * @property {string} [after] A shell command that the agent runs after its edits, such as a commit.
 * @property {string[]} [report] More arguments for `bead-status`.
 */

function link(target, path) {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
}

function linkPackage(repo, name) {
  const owner = RUNNER_PACKAGES.includes(name) ? join(ROOT, '.tools', 'runners') : ROOT;
  const folder = join(owner, 'node_modules', name);
  link(folder, repo.path(`node_modules/${name}`));
  const { bin = {} } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const programs = typeof bin === 'string' ? { [name]: bin } : bin;
  for (const [program, path] of Object.entries(programs))
    link(join('..', name, path), repo.path(`node_modules/.bin/${program}`));
}

/** Writes and deletes files. One that starts with `#!` is made executable. */
function edit(repo, files) {
  for (const [path, content] of Object.entries(files)) {
    if (content === null) rmSync(repo.path(path), { recursive: true });
    else repo.write({ [path]: content });
    if (typeof content === 'string' && content.startsWith('#!')) chmodSync(repo.path(path), 0o755);
  }
}

function shell(repo, command) {
  const PATH = [repo.path('node_modules/.bin'), repo.env.PATH].join(delimiter);
  execSync(command, { cwd: repo.dir, env: { ...repo.env, PATH }, stdio: 'pipe' });
}

function buildProject({ files, packages = [], config }) {
  const repo = project();
  repo.env.PATH = [repo.env.PATH, join(ROOT, '.tools', 'conda', 'bin')].join(delimiter);
  edit(repo, files);
  for (const name of packages) linkPackage(repo, name);
  if (config) repo.write({ '.intent/config.yaml': stringify(config) });
  repo.commit('Start the project');
  return repo;
}

/** Makes the beads, waives those under the gate, and gives them in the order in which they are worked. */
async function planBeads(repo, { spec, earlier = [] }) {
  const behaviors = [...earlier.map((step) => step.behavior), ...spec.behaviors];
  const beads = await repo.plan({ goal: spec.behaviors[0].name, ...spec, behaviors }, SESSION);
  for (const bead of beads.filter(({ gated }) => gated))
    await waiveBead(repo.context(), { id: bead.id, reason: 'The wording is not under test' });
  repo.commit('Plan the work');
  return beads;
}

async function claim(repo, bead) {
  const next = await repo.ok(['next', '--claim']);
  if (next.bead?.id !== bead.id) throw new Error(`${bead.id} was not the next bead (${next.state}).`);
}

async function completeEarlier(repo, bead, work) {
  await claim(repo, bead);
  edit(repo, work);
  await repo.ok(['bead-status', bead.id, '--status', 'success']);
  repo.commit(bead.title);
}

/**
 * Gives `{exit, level, verified, findings}`, with the stored report as `feedback` and the project as `repo`.
 * It throws if no report is stored. Call it inside a test, whose end removes the project.
 *
 * @param {Case} given
 * @param {string} [auditor] A shell command that audits the work. It does not audit the earlier beads.
 */
export async function tryCase(given, auditor) {
  const { earlier = [], untracked = {}, report = [] } = given;
  const repo = buildProject(given);
  const beads = await planBeads(repo, given);
  for (const [at, step] of earlier.entries()) await completeEarlier(repo, beads[at], step.work);

  const bead = beads[earlier.length];
  if (auditor) {
    const config = { ...given.config, auditor: 'reader', agents: { reader: { command: auditor } } };
    repo.write({ '.intent/config.yaml': stringify(config) });
  }
  edit(repo, untracked);
  if (given.before) shell(repo, given.before);
  if (given.claim !== false) await claim(repo, bead);
  edit(repo, given.work);
  if (given.after) shell(repo, given.after);

  const { exit, data, error } = await repo.json(['bead-status', bead.id, '--status', 'success', ...report]);
  const feedback = data?.feedback;
  if (!feedback) throw new Error(`"${given.name}" stored no report (exit ${exit}): ${JSON.stringify(error)}`);
  const { level, findings = [] } = feedback.proof ?? {};
  return { exit, level, verified: feedback.verified === true, findings, feedback, repo };
}
