import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { CheckEnvironment } from '../../src/adapters/checks/environment.js';
import { runCommand } from '../../src/adapters/checks/command.js';
import { project, ROOT } from './project.js';

export const OWN_MODULES = join(ROOT, 'node_modules');
export const RUNNER_MODULES = join(ROOT, '.tools', 'runners', 'node_modules');

/** A project whose command checks can be observed. `modules` becomes its node_modules. */
export function testedProject(files, modules) {
  const at = project(files);
  if (modules) symlinkSync(modules, at.path('node_modules'), 'junction');
  // These would make the project's runners think that they are part of this run.
  const inherited = Object.entries(at.env).filter(([name]) => !/^(?:npm_|TEST$)/.test(name));
  const ctx = { cwd: at.dir, env: Object.fromEntries(inherited), now: () => new Date(), progress() {} };
  const bench = new CheckEnvironment(ctx, at.dir, {});
  return {
    ...at,
    observe: (run, more = {}) => runCommand(bench, { kind: 'command', run, expect: {}, ...more }),
    withoutHooks: (run) => bench.run(run, {}),
  };
}

/** Each test's outcome, by its id. */
export const outcomes = ({ tests }) =>
  tests && Object.fromEntries(tests.map(({ id, outcome }) => [id, outcome]));

export const resultOf = ({ tests }, id) => tests.find((result) => result.id === id);

/** One suite for the runners that have `describe` and `it`, after a first line that imports them. */
export const suite = (imports = '') => `${imports}
describe('slug', () => {
  it('joins', () => {});
  it('joins', () => {});
  it('counts', () => require('node:assert').strictEqual(1, 2));
  it('throws', () => require('../slug.cjs').slug());
  it.skip('waits', () => {});
});
`;

export const SLUG = "exports.slug = () => {\n  throw new TypeError('no title');\n};\n";

export const suiteOutcomes = (file) => ({
  [`${file} > slug > joins`]: 'passed',
  [`${file} > slug > joins #2`]: 'passed',
  [`${file} > slug > counts`]: 'failed',
  [`${file} > slug > throws`]: 'failed',
  [`${file} > slug > waits`]: 'skipped',
});

export const thrownResult = (file) => ({
  id: `${file} > slug > throws`,
  name: 'slug > throws',
  file,
  outcome: 'failed',
  message: 'TypeError: no title',
  frames: [
    { file: 'slug.cjs', line: 2 },
    { file, line: 6 },
  ],
});
