import { spawnSync } from 'node:child_process';
import { test } from 'vitest';
import { exampleProject, expectAsShown, fences, GUIDE, stepsOf } from '../../support/docs.js';
import { INTENT } from '../../support/run.js';

// The guide's blocks build on each other, and use git and the shell.
test(`the session in ${GUIDE} is real`, () => {
  const p = exampleProject();
  for (const step of stepsOf(fences(GUIDE, 'console').join(''))) {
    const script = `intent() { ${INTENT} "$@"; }; exec 2>&1; ${step.line}`;
    const { status, stdout } = spawnSync('sh', ['-c', script], { cwd: p.dir, env: p.env, encoding: 'utf8' });
    expectAsShown(step, status, stdout);
  }
});
