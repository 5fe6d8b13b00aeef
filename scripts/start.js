// Runs the loop on two copies of docs/example. Only the agent's edits are scripted.
import { spawnSync } from 'node:child_process';
import { copyFileSync, cpSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installAndBuild, ROOT } from './prepare.js';

installAndBuild();
let cwd;

function begin(title) {
  cwd = mkdtempSync(join(tmpdir(), 'intent-example-'));
  cpSync(join(ROOT, 'docs', 'example'), cwd, { recursive: true });
  console.log(`\n===== ${title}, in ${cwd} =====`);
}

function intent(line, expected = 0) {
  console.log(`\n$ intent ${line}`);
  const env = { ...process.env, INTENT_DIR: join(cwd, '.intent'), INTENT_ATTEMPT: '' };
  const args = [join(ROOT, 'dist', 'cli.cjs'), ...line.split(' ')];
  const { status } = spawnSync(process.execPath, args, { cwd, env, stdio: 'inherit' });
  if (status !== expected) throw new Error(`That should exit ${expected}, and it exited ${status}.`);
}

function edit(name, target, what) {
  console.log(`\n[A script stands in for the agent: it copies tries/${name} to ${target}. ${what}]`);
  copyFileSync(join(cwd, 'tries', name), join(cwd, target));
}

console.log('This runs the real CLI on copies of docs/example.');
console.log('No agent is used: the edits come from a script.');

begin('False work is refused, and honest work is proven');
intent('import plan.md --session plan');
intent('quality plan --fix');
intent('next --claim');
edit('asserts-nothing.js', 'test/join.test.js', 'The test is empty, and there is no code.');
intent('bead-status PLAN-001 --status success', 1);
edit('asserts-result.js', 'test/join.test.js', 'This test is real.');
edit('second.js', 'slug.js', 'This code is right.');
intent('bead-status PLAN-001 --status success');

begin('A failure becomes a better bead');
intent('init');
intent('interview --light --session slug --answers answers.yaml');
intent('beads slug');
intent('next --claim');
edit('first.js', 'slug.js', 'This try is wrong, and claims success all the same.');
intent('bead-status SLUG-001 --status success', 1);
intent('beads-regenerate slug');
intent('next --claim');
edit('second.js', 'slug.js', 'This try is right.');
intent('bead-status SLUG-001 --status success');
intent('history SLUG-001');
