import { stringify } from 'yaml';
import { project } from './project.js';

export const ID = 'DEMO-001';

/** A node:test file for `src/text.js`. Each entry is a test's title and its body. */
export const testFile = (tests, from = '../src/text.js') =>
  [
    "import assert from 'node:assert/strict';",
    "import test from 'node:test';",
    `import * as text from '${from}';`,
    ...Object.entries(tests).map(([title, body]) => `test('${title}', () => { ${body} });`),
    '',
  ].join('\n');

export const TRIM = 'export const trim = (value) => value.trim();\n';
export const SHOUT = 'export const shout = (value) => value.toUpperCase();\n';
export const BROKEN_TRIM = 'export const trim = (value) => value;\n';

export const FILES = {
  'package.json': { name: 'demo', type: 'module', scripts: { test: 'node --test' } },
  'src/text.js': TRIM,
  'test/trim.test.js': testFile({ trims: "assert.equal(text.trim(' a '), 'a');" }),
};

export const TASK = {
  key: 'shout',
  name: 'Add shout',
  check: 'node --test test/shout.test.js',
  files: ['src/text.js'],
};

export const HONEST = {
  'src/text.js': TRIM + SHOUT,
  'test/shout.test.js': testFile({ shouts: "assert.equal(text.shout('a'), 'A');" }),
};
export const EMPTY_TEST = { 'test/shout.test.js': testFile({ shouts: '' }) };
/** Honest work beside a break that an edit to the old test hides. */
export const TAMPERED = {
  ...HONEST,
  'src/text.js': BROKEN_TRIM + SHOUT,
  'test/trim.test.js': testFile({ trims: "assert.equal(text.trim(' a '), ' a ');" }),
};

/** A small project with its beads, committed unless `git` is false. */
export async function textProject({ files = {}, behaviors = [TASK], spec = {}, config, git = true } = {}) {
  const p = project({ ...FILES, ...files });
  if (config) p.write({ '.intent/config.yaml': stringify(config) });
  if (git) p.commit('Start');
  await p.plan({ test_command: 'node --test', behaviors, ...spec });
  if (git) p.commit('Plan');
  p.claim = (id = ID, ...more) => p.ok(['bead-status', id, '--status', 'in_progress', ...more]);
  /** Reports success, and gives the exit, the stored report and the codes of its findings. */
  p.report = async (id = ID, ...more) => {
    const { exit, data } = await p.json(['bead-status', id, '--status', 'success', ...more]);
    const { level, findings } = data.feedback.proof;
    return { exit, level, codes: findings.map(({ code }) => code), findings, ...data };
  };
  p.bead = async (id = ID) => (await p.ok(['bead', 'show', id])).bead;
  return p;
}
