import { expect, test } from 'vitest';
import { plannedProject, runInParallel, scriptedAgent } from '../support/run.js';

test('beads work at the same time, each in its own set-up worktree', async () => {
  const files = {
    '.intent/config.yaml': 'run:\n  setup: node setup.cjs\n',
    'setup.cjs': "require('fs').writeFileSync('installed.txt', 'ok');",
  };
  const p = await plannedProject(4, { files });
  const agent = scriptedAgent({
    '*': [
      {
        together: 4,
        shell: `node -e "require('fs').copyFileSync('installed.txt', process.env.INTENT_BEAD_ID + '.txt')"`,
      },
    ],
  });
  expect((await runInParallel(p, agent)).exit).toBe(0);
  expect(new Set(agent.calls().map(({ cwd }) => cwd)).size).toBe(4);
  expect(p.git('ls-files', '*.txt').split('\n')).toEqual([1, 2, 3, 4].map((n) => `DEMO-00${n}.txt`));
});
