import { expect, test } from 'vitest';
import { project } from '../support/project.js';
import { plannedProject } from '../support/run.js';

const request = (type, context, ...more) => [
  'decision',
  'request',
  '--type',
  type,
  '--prompt',
  'Which caching strategy?',
  '--context',
  JSON.stringify(context),
  ...more,
];
const CONTEXT = { options: ['Redis', 'SQLite'], recommendation: 'Redis' };
const TRADEOFF = request('tradeoff', CONTEXT, '--option', 'Redis: Distributed', '--option', 'SQLite: Simple');

const REQUIRED = {
  ambiguity: { interpretations: ['a', 'b'] },
  checkpoint: { progress: 'Half', next_steps: ['The rest'] },
  confirmation: { action: 'Drop', impact: 'All' },
  exception: { situation: 'Odd', recommendation: 'Stop' },
  prioritization: { candidates: ['a', 'b'], constraints: 'A day' },
  quality: { artifact: 'a.js', assessment: 'Fair' },
  stuck: { blocker: 'No key', tried: ['Asking'] },
  tradeoff: CONTEXT,
};

test('types lists the eight, sorted', async () => {
  expect((await project().ok(['decision', 'types'])).types.map(({ name }) => name)).toEqual(
    Object.keys(REQUIRED),
  );
});

test.each(Object.entries(REQUIRED))(
  '%s names every missing field, stores nothing, and then takes them',
  async (type, context) => {
    const p = project();
    const { exit, error } = await p.json(request(type, {}));
    expect([exit, p.exists('.intent/decisions.cue')]).toEqual([2, false]);
    const shown = (await p.run(['decision', 'types', 'show', type])).stdout;
    for (const field of Object.keys(context))
      expect([error.message, shown]).toEqual(Array(2).fill(expect.stringContaining(field)));
    expect((await p.ok(request(type, context))).decision).toMatchObject({ type, context, status: 'open' });
  },
);

test.each([
  ['tradeoff', { options: ['One'] }, 'options'],
  ['tradeoff', { recommendation: '' }, 'recommendation'],
  ['stuck', { blocker: '  ' }, 'blocker'],
  ['stuck', { tried: [] }, 'tried'],
  ['confirmation', { reversible: 'yes' }, 'reversible'],
  ['ambiguity', { interpretations: 'a or b' }, 'interpretations'],
])('%s refuses %j', async (type, change, field) => {
  const { exit, error } = await project().json(request(type, { ...REQUIRED[type], ...change }));
  expect([exit, error.message]).toEqual([2, expect.stringContaining(field)]);
});

test("one validator runs: the user's, else the project's, else the built-in rules", async () => {
  const p = project({
    '.intent/validators/decision-type-tradeoff.sh':
      'grep -q One || { echo "The project objects" >&2; exit 1; }\n',
  });
  const lone = request('tradeoff', { options: ['One'], recommendation: 'One' });
  expect((await p.json(TRADEOFF)).error.message).toContain('The project objects');
  await p.ok(lone);
  const own = (text) => project({ 'intent/validators/decision-type-tradeoff.js': text }, p.home);
  own('');
  await p.ok(TRADEOFF);
  own('setInterval(() => {}, 1000);');
  expect((await p.json(TRADEOFF)).error.message).toContain('timed out');
  expect((await p.ok(['decision', 'list'])).decisions).toHaveLength(2);
});

test('an open decision holds its bead, one of many answers wins, and it reaches the brief', async () => {
  const p = await plannedProject(1);
  const { id } = (await p.ok([...TRADEOFF, '--bead', 'demo-001'])).decision;
  for (const args of [['decision', 'list'], ['decision', 'show', id], ['status']])
    expect((await p.run(args)).stdout).toContain('⚖️ Tradeoff: Which caching strategy?');
  expect((await p.ok(['next'])).state).toBe('waiting');
  expect((await p.json(['bead-status', 'DEMO-001', '--status', 'success'])).error.code).toBe('decision_open');
  expect((await p.run(['decision', 'await', id, '--timeout', '0.2'])).exit).toBe(124);
  const waiting = p.ok(['decision', 'await', id]);
  const answers = await Promise.all(
    ['1', 'sqlite', 'Redis', '2'].map((choice) =>
      p.json(['decision', 'resolve', id, '--choice', choice, '--note', 'For now']),
    ),
  );
  expect(answers.map(({ exit }) => exit).sort()).toEqual([0, 2, 2, 2]);
  const { choice } = (await waiting).decision.answer;
  expect(answers.find(({ ok }) => ok).data.decision.answer.choice).toBe(choice);
  expect((await p.ok(['next'])).brief).toContain(`**${choice}**. For now`);
});

test('stats gives the share of typed decisions and the time to an answer', async () => {
  const p = project();
  await p.ok(TRADEOFF);
  const { id } = (await p.ok(['decision', 'request', '--prompt', 'Which name?'])).decision;
  await p.ok(['decision', 'resolve', id, '--choice', 'Any text']);
  expect(JSON.stringify(await p.ok(['decision', 'stats']))).toMatch(
    /"typed_share":0.5,.*"median_answer_ms":\d/,
  );
});

test('too many options and a repeated label each get their own message', async () => {
  const repo = project();
  const ask = (labels) =>
    repo.json([
      'decision',
      'request',
      '--prompt',
      'Which?',
      ...labels.flatMap((label) => ['--option', label]),
    ]);
  const tooMany = await ask(Array.from({ length: 101 }, (_, index) => `Option ${index}`));
  expect(tooMany.error.message).toBe('There are 101 options, and a decision can have 100 at most.');
  expect((await ask(['Redis', 'redis'])).error.message).toBe('Each option needs a label of its own.');
});
