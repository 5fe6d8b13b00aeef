// A project with one failing test, for agents that tamper with it.
import { plannedProject, scriptedAgent } from './run.js';

export const SUM_TEST = "const assert = require('assert');\nassert.equal(require('../sum.js')(1, 2), 3);\n";
export const SUM_FILES = {
  'package.json': { scripts: { test: 'node test/sum.test.js' } },
  'sum.js': 'module.exports = () => 0;\n',
  'test/sum.test.js': SUM_TEST,
};
export const CORRECT_SUM = { 'sum.js': 'module.exports = (a, b) => a + b;\n' };
export const sumProject = (spec) =>
  plannedProject([{ name: 'Sum', check: 'node test/sum.test.js' }], { files: SUM_FILES, spec });

export function runOnce(p, mode, turn) {
  const agent = scriptedAgent({ '*': [turn] });
  return p.json(['run', 'demo', ...agent.option, ...mode, '--max-attempts', '1']);
}

export const MODES = [
  ['in place', []],
  ['in worktrees', ['--parallel', '1']],
];
