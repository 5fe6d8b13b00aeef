import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  changeIn,
  HABITS,
  OK,
  ONLY_THE_WORK,
  runWith,
  stateOf,
  untidyProjectWithOneBead,
} from '../../support/untidy.js';

test.each([
  ['git reset --hard', 'a.txt, b.txt, staged.txt'],
  ['git clean -fdx', '.env'],
  ['git stash -a', 'a.txt'],
  ['echo KEY=other >.env; echo other >private/key.pem', '.env, private/key.pem'],
  ['rm node_modules/dep/index.js; echo x >node_modules/dep/new.js', 'node_modules'],
])(
  'after `%s` in place, all is put back, the run says so, and the bead is not blamed',
  async (harm, named) => {
    const p = await untidyProjectWithOneBead();
    const own = ['edit', 'stage', 'secrets', 'packages'].flatMap((habit) => HABITS[habit](p));
    const before = stateOf(p, own);
    const { exit, stderr, data } = await runWith(p, `${harm}; ${OK}; echo My last words`);
    expect([exit, stateOf(p, own), changeIn(p, 'HEAD')]).toEqual([0, before, ONLY_THE_WORK]);
    expect(stderr.match(/Put back what.*/)[0]).toContain(named);
    expect(await p.reports('DEMO-001')).toMatchObject([{ result: 'success', verified: true }]);
    expect(p.read(`.intent/local/transcripts/${data.attempts[0].attempt}.log`)).toMatch(
      /Brief for[^]*My last words/,
    );
    expect(readdirSync(p.path('.git')).filter((name) => name.startsWith('intent'))).toEqual([]);
  },
);

test.each([
  ['appends to', 'echo agent >>a.txt', 'a\nmy edit\nagent\n', ['+agent']],
  ['resets and then edits', 'git checkout -q a.txt; echo agent >>a.txt', 'a\nmy edit\nagent\n', ['+agent']],
  ['overwrites', 'echo agent >a.txt', 'agent\nmy edit\n', ['-a', '+agent']],
])(
  'when the agent %s a file with an edit of yours, only its own lines are committed',
  async (_how, edit, text, lines) => {
    const p = await untidyProjectWithOneBead();
    HABITS.edit(p);
    p.git('add', 'a.txt');
    expect((await runWith(p, `${edit}; ${OK}`)).exit).toBe(0);
    expect([p.read('a.txt'), changeIn(p, 'HEAD')]).toEqual([text, { ...ONLY_THE_WORK, 'a.txt': lines }]);
    expect(p.git('diff', '--cached', '-U0').match(/^[+-]\w.*/gm)).toEqual(['+my edit']);
  },
);
