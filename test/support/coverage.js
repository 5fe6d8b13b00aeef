import { CheckEnvironment } from '../../src/adapters/checks/environment.js';
import { runChecks } from '../../src/adapters/checks/index.js';
import { CoverageRecorder } from '../../src/adapters/coverage/index.js';
import { runCommand } from '../../src/adapters/checks/command.js';
import { scratch } from './project.js';
import { RUNNER_MODULES, testedProject } from './test-results.js';

const show = ({ file, line, branch }) => `${file}:${line}${branch ? ` ${branch}` : ''}`;

function recording(files, modules) {
  const at = testedProject({ 'package.json': {}, ...files }, modules);
  const recorder = new CoverageRecorder(scratch(), at.dir);
  const inherited = Object.entries(at.env).filter(([name]) => !/^(?:npm_|TEST$)/.test(name));
  const env = recorder.addTo(Object.fromEntries(inherited));
  const ctx = { cwd: at.dir, env, now: () => new Date(), progress() {} };
  /** The spots of each entry outside the test files, by the test's id or else as `whole`. */
  async function read(results) {
    const { spots, tests } = await recorder.read(results);
    const own = (ran) => ran.map((index) => spots[index]).filter(({ file }) => !file.includes('test'));
    return Object.fromEntries(tests.map(({ test = 'whole', ran }) => [test, own(ran).map(show).sort()]));
  }
  return { root: at.dir, ctx, read };
}

/** Runs a command with coverage. `onlyFailing` has the spots that a failing test ran and no passing test did. */
export async function covered(files, run, modules = RUNNER_MODULES) {
  const { root, ctx, read } = recording(files, modules);
  const seen = await runCommand(new CheckEnvironment(ctx, root, {}), { kind: 'command', run, expect: {} });
  const ran = await read(seen.tests);
  const ranBy = (wanted) =>
    (seen.tests ?? []).flatMap(({ id, outcome }) => (outcome === wanted ? (ran[id] ?? []) : []));
  const onlyFailing = ranBy('failed').filter((spot) => !ranBy('passed').includes(spot));
  return { ...seen, ran, onlyFailing };
}

/** Runs a check of any kind with coverage, and gives the spots of its whole run. */
export async function coveredCheck(files, check, spec) {
  const { root, ctx, read } = recording(files);
  await runChecks(ctx, [check], { root, spec });
  return (await read(undefined)).whole;
}
