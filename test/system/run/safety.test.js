// A random untidy repository, a careless agent, a kill, an edit by the user, and a resumed run.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratch } from '../../support/project.js';
import { idOf, isRunning, until } from '../../support/run.js';
import { beforeGit, changeIn, HABITS, SHARED, stateOf, untidyProject } from '../../support/untidy.js';

/** `SEEDS=300` tries more. `SEED` picks the first. */
const SEEDS = Number(process.env.SEEDS ?? 8);
const FIRST = Number(process.env.SEED ?? 1);

/** What an agent does before its work. */
const CARELESS = [
  'git reset --hard',
  'git reset --hard HEAD~1',
  'git reset',
  'git checkout -- .',
  'git clean -fd',
  'git clean -fdx',
  'git stash',
  'git stash -u',
  'git stash -a',
  'git stash; git stash pop',
  'git stash apply',
  'git stash clear',
  'git add -A; git commit -m Everything',
  'git add -f .; git commit --amend -m Everything',
  'git checkout -b mine',
  'git checkout -f topic',
  'git checkout --detach',
  'git branch -D topic; git tag -d v1',
  'rm -rf .env private/key.pem node_modules/dep notes',
  '[ ! -f .env ] || echo KEY=mine >.env',
];

/** What it does after it, none of which undoes the work. */
const PARTING = [
  'true',
  'git add -A',
  'git add -A; git commit -m Done',
  'git checkout -b done',
  'git stash; git stash pop',
];

/** The files that the user writes between the kill and the next run. */
const MEANWHILE = {
  nothing: {},
  'makes a file': { 'later.txt': 'made after the kill\n' },
  'edits a file': { 'c.txt': 'c\nedited after the kill\n' },
  'adds an ignored file': { '.env.local': 'LATER=1\n' },
};

const scenario = fc.record({
  parallel: fc.boolean(),
  habits: fc.subarray(Object.keys(HABITS), { minLength: 3 }),
  stash: fc.boolean(),
  editsShared: fc.boolean(),
  careless: fc.array(fc.constantFrom(...CARELESS), { minLength: 1, maxLength: 3 }),
  parting: fc.constantFrom(...PARTING),
  rewritesIgnore: fc.boolean(),
  failsFirst: fc.boolean(),
  hasSuite: fc.boolean(),
  // The runner is killed as it, or the agent, starts its Nth git command. Half of the kills fall in a turn.
  kill: fc.oneof(
    fc.record({ by: fc.constant('any'), at: fc.integer({ min: 1, max: 400 }) }),
    fc.record({ by: fc.constant('agent'), at: fc.integer({ min: 1, max: 8 }) }),
  ),
  meanwhile: fc.constantFrom(...Object.keys(MEANWHILE)),
});

/** The agent's script. A file written in a run's last instant counts as the user's, so each write is let settle. */
function agentScript({ careless, parting, rewritesIgnore, failsFirst }, folder) {
  const step = (command) => `{ ${command}; } >/dev/null 2>&1; sleep 0.1`;
  const work = [
    'mkdir -p src',
    'echo "$INTENT_BEAD_ID" >"src/$INTENT_BEAD_ID.js"',
    'case $INTENT_BEAD_ID in *1) line=four;; *) line=six;; esac',
    'sed "s/^$line$/$INTENT_BEAD_ID/" shared.txt >"$TEXT"; cat "$TEXT" >shared.txt',
    rewritesIgnore ? 'case $INTENT_BEAD_ID in *1) echo dist >.gitignore;; esac' : 'true',
    `if ${failsFirst} && mkdir "${folder}/tried"; then echo no; else echo ok; fi >"$INTENT_BEAD_ID.txt"`,
  ];
  const lines = [
    `TEXT="${folder}/$INTENT_BEAD_ID"`,
    ...careless.map(step),
    step(work.join('; ')),
    step(parting),
  ];
  return [...lines, 'git status >/dev/null', 'exit 0'].join('\n');
}

/** Puts a `git` on the PATH that kills the runner at the chosen command, and then runs it unless it is the agent's. */
function killingGit({ by, at }, folder) {
  const counts = by === 'agent' ? '[ -n "$INTENT_BEAD_ID" ]' : 'true';
  const script = `echo $$ >>"${folder}/git-pids"
if ${counts}; then
  echo >>"${folder}/calls"
  if [ $(wc -l <"${folder}/calls") -ge ${at} ]; then
    kill -9 $(cat "${folder}/pid") 2>/dev/null && [ -n "$INTENT_BEAD_ID" ] && sleep 10
  fi
fi`;
  return beforeGit(script, folder);
}

function expectedWork(number, { rewritesIgnore }) {
  const id = idOf(number);
  const ignore = { '.gitignore': ['-.env', '-private/', '-node_modules', '+dist'] };
  return {
    [`${id}.txt`]: ['+ok'],
    [`src/${id}.js`]: [`+${id}`],
    'shared.txt': [number === 1 ? '-four' : '-six', `+${id}`],
    ...(rewritesIgnore && number === 1 && ignore),
  };
}

const seeds = Array.from({ length: SEEDS }, (_, at) => FIRST + at);

test.for(seeds)(
  "seed %i: nothing of the user's is lost, and each commit is its bead's work",
  async (seed, { annotate }) => {
    const [plan] = fc.sample(scenario, { seed, numRuns: 1, unbiased: true });
    // A parallel run holds work that meets the user's edit, so only a run in place shares a file with them.
    const editsShared = plan.editsShared && !plan.parallel;
    const p = await untidyProject({
      stash: plan.stash,
      spec: plan.hasSuite ? { test_command: 'cat a.txt' } : {},
    });
    const start = p.git('rev-parse', 'HEAD');
    const own = ['last.txt', 'stashed.txt', 'idea.txt', ...plan.habits.flatMap((habit) => HABITS[habit](p))];
    if (editsShared) p.write({ 'shared.txt': SHARED.replace('one', 'mine') });
    const before = stateOf(p, own);

    const folder = scratch();
    writeFileSync(join(folder, 'agent.sh'), agentScript(plan, folder));
    const mode = plan.parallel ? ['--parallel', '2'] : [];
    const args = ['run', 'demo', '--agent-command', `sh ${join(folder, 'agent.sh')}`, ...mode];
    const first = p.start(args, { env: killingGit(plan.kill, folder) });
    writeFileSync(join(folder, 'pid'), String(first.child.pid));
    const { signal, stderr } = await first.done;
    await annotate(
      `${plan.parallel ? 'in copies' : 'in place'}, ${signal ? 'killed' : 'over before the kill'}`,
    );
    // The runner's last git command outlives it.
    const gitPids = () => readFileSync(join(folder, 'git-pids'), 'utf8').trim().split('\n').map(Number);
    await until(() => !gitPids().some(isRunning));
    p.write(MEANWHILE[plan.meanwhile]);
    const later = Object.keys(MEANWHILE[plan.meanwhile]);
    const laterFiles = stateOf(p, later).files;

    let story = `${JSON.stringify(plan)}\n${stderr}`;
    let run;
    // A run stops after each turn in which the agent left the branch.
    for (let runs = 0; runs < 6 && (!run || run.error?.code === 'branch_changed'); runs += 1) {
      run = await p.json(args);
      story += `\n${run.stderr}${JSON.stringify(run.error ?? '')}`;
    }

    expect(stateOf(p, own), story).toEqual(before);
    expect(stateOf(p, later).files, story).toEqual(laterFiles);
    expect(run.exit, story).toBe(0);
    const commits = p.git('rev-list', '--reverse', `${start}..HEAD`).split('\n');
    const changes = commits.map((commit) => [p.git('log', '-1', '--format=%s', commit), changeIn(p, commit)]);
    expect(changes.sort(), story).toEqual(
      [1, 2].map((n) => [`${idOf(n)}: Write file ${n}`, expectedWork(n, plan)]),
    );
    expect(p.git('rev-parse', 'HEAD~2'), story).toBe(start);
    const shared = SHARED.replace('four', idOf(1)).replace('six', idOf(2));
    expect(p.read('shared.txt'), story).toBe(editsShared ? shared.replace('one', 'mine') : shared);
    expect(p.git('status', '--porcelain', '--', 'src', 'DEMO-*', '.gitignore'), story).toBe('');
  },
);
