import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { project, ROOT, scratch } from '../support/project.js';
import { idOf, plannedProject, scriptedAgent, SUCCEED } from '../support/run.js';

const read = (name) => readFileSync(join(ROOT, name), 'utf8');
const [STEP] = parse(read('action.yml')).runs.steps;

/** Runs the action's step as GitHub's runner does, with its inputs filled in. */
function runAction(p, inputs) {
  const summary = join(scratch(), 'summary.md');
  const fill = (value) => value.replace(/\$\{\{ inputs\.([\w-]+) \}\}/, (_all, name) => inputs[name] ?? '');
  const own = Object.fromEntries(Object.entries(STEP.env).map(([name, value]) => [name, fill(value)]));
  const env = { ...p.env, ...own, GITHUB_ACTION_PATH: ROOT, GITHUB_STEP_SUMMARY: summary };
  const args = ['--noprofile', '--norc', '-eo', 'pipefail', '-c', STEP.run];
  const { status, stdout } = spawnSync('bash', args, { cwd: p.dir, env, encoding: 'utf8' });
  return { status, stdout, summary: () => readFileSync(summary, 'utf8') };
}

test("actionlint and shellcheck accept the action, the documented workflow and this repository's own", () => {
  const [, workflow] = /^```yaml\n(name: [^]*?)^```/m.exec(read('docs/review.md'));
  const local = workflow.replace(/uses: \S+\/intent@\S+/, 'uses: ./');
  const p = project({ '.github/workflows/intent.yml': local });
  for (const name of ['action.yml', '.github/workflows/ci.yml']) cpSync(join(ROOT, name), p.path(name));
  p.commit();
  const lint = () => spawnSync('actionlint', ['-no-color'], { cwd: p.dir, encoding: 'utf8' });
  expect(lint()).toMatchObject({ status: 0, stdout: '' });
  p.write({ '.github/workflows/intent.yml': local.replace('junit:', 'jnuit:') });
  expect(lint().stdout).toContain('input "jnuit" is not defined in action "intent verify"');
  execFileSync('shellcheck', [join(ROOT, 'action', 'verify.sh')]);
});

test("the action fails a branch with an open bead, passes a finished one, and writes the branch's review", async () => {
  const p = await plannedProject(3);
  const work = async (...numbers) => {
    const script = { ...Object.fromEntries(numbers.map((n) => [idOf(n), [SUCCEED]])), '*': [{ exit: 69 }] };
    await p.run(['run', 'demo', ...scriptedAgent(script).option]);
    p.commit('The logs');
  };
  await work(1);
  p.git('checkout', '-qb', 'feature');
  await work(2);
  const inputs = { 'require-complete': 'true', since: 'origin/main', junit: 'out/intent.xml' };
  const clone = project();
  clone.git('clone', '-q', p.dir, '.');

  const open = runAction(clone, inputs);
  expect([open.status, open.summary()]).toEqual([
    1,
    expect.stringMatching(/^# intent verify failed[^]* {4}✗ DEMO-003 is pending/),
  ]);
  expect(open.summary().match(/^- \[x\] `\S+`/gm)).toEqual(['- [x] `DEMO-002`']);
  expect(clone.read('out/intent.xml')).toContain('tests="3" failures="1"');
  expect(runAction(clone, { ...inputs, 'require-complete': 'false' }).status).toBe(0);
  expect(runAction(clone, { ...inputs, 'require-complete': 'no' }).status).toBe(2);

  await work(3);
  const shallow = project();
  shallow.git('clone', '-q', '--depth=1', `file://${p.dir}`, '.');
  const done = runAction(shallow, inputs);
  expect([done.status, done.stdout]).toEqual([
    0,
    expect.stringContaining('::notice::The base is not in this clone'),
  ]);
  expect(done.summary()).toMatch(/^# intent verify passed[^]*3 of 3 completed/);
});
