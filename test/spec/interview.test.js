import { describe, expect, test } from 'vitest';
import { project } from '../support/project.js';

const NODE = { 'package.json': { name: 'slugs', type: 'module', scripts: { test: 'node --test' } } };
const PROFILES = ['cli', 'api', 'library', 'ui', 'data', 'event', 'workflow'];
const YAML = `goal: Turn page titles into URL slugs
behaviors:
  - 'Join the words: node slug.js "Hello World" -> hello-world'
  - name: Drop punctuation
    input: node slug.js "Hi, you!"
    output: hi-you
    files: [slug.js]
    requires: [1]
  - name: Export slugify()
    check: node --test test/slugify.test.js
must_not: [Add a dependency]
edge_cases:
  - 'An empty title: node slug.js "" -> exit 2'
  - Accented letters
`;

function answer(dir, answers, ...more) {
  const input = typeof answers === 'string' ? answers : JSON.stringify(answers);
  return dir.json(['interview', '--session', 'demo', '--answers', '-', ...more], { input });
}
const beadsOf = async (dir) => (await dir.ok(['beads', 'demo'])).beads;

test('light answers become beads with checks', async () => {
  const dir = project(NODE);
  expect((await answer(dir, YAML, '--light')).data).toMatchObject({ session: 'demo', warnings: [] });
  const beads = await beadsOf(dir);
  expect(beads.map(({ title, checks }) => [title, checks[0].expect])).toEqual([
    ['Join the words', { stdout: 'hello-world' }],
    ['Drop punctuation', { stdout: 'hi-you' }],
    ['Export slugify()', {}],
    ['An empty title', { exit: 2 }],
  ]);
  expect(beads[1]).toMatchObject({ requires: [beads[0].id], edge_cases: ['Accented letters'] });
});

test('a BOM, CRLF, key case and an unquoted line give the same spec', async () => {
  const clean = project(NODE);
  const messy = project(NODE);
  const text = YAML.replace('behaviors', 'Behaviours')
    .replace('must_not', 'Must Not')
    .replace('output', 'OUTPUT');
  await answer(clean, YAML);
  await answer(messy, `\uFEFF${text.replaceAll("'", '').replaceAll('\n', '\r\n')}`);
  expect(messy.read('.intent/session-demo.cue')).toBe(clean.read('.intent/session-demo.cue'));
});

test('values stay as they were typed', async () => {
  const dir = project(NODE);
  const odd = 'a "b" \\(x) \\ \n 🙂 \u001b[2J \uFEFF.';
  const yaml = `goal: ${JSON.stringify(odd)}\nbehaviors:\n  - {input: node v.js, output: 1.10, priority: 1}\n`;
  expect((await answer(dir, yaml)).exit).toBe(0);
  expect((await beadsOf(dir))[0]).toMatchObject({ goal: odd, output_example: '1.10', priority: 1 });
});

test.each([
  [YAML.replace('must_not', 'must_nto'), /must_nto.*Did you mean must_not/],
  [YAML.replace('output', 'outptu'), /behaviors.1.outptu.*Did you mean output/],
  [`${YAML}Goal: again`, /goal.* is given twice/],
  [YAML.replace('[1]', '[9]'), /requires "9"/],
  [
    YAML.replace('    check:', '    requires: [2]\n    check:').replace('[1]', '[3]'),
    /cycle: drop-punctuation/,
  ],
  ['goal: a\nbehaviors:\n  - node add.js -> Added #1', /stdin:3:\d+: .*comment/],
  ['goal: [a\n', /stdin:2:1/],
  ['goal: a', /behaviors is missing/],
  ['', /not a map/],
  [`${YAML}profile: apy`, /Did you mean api/],
])('bad answers are named, and nothing is written (%#)', async (text, message) => {
  const dir = project(NODE);
  const { exit, error } = await answer(dir, text);
  expect(`${error.message} ${error.fix}`).toMatch(message);
  expect([exit, dir.exists('.intent/session-demo.cue')]).toEqual([2, false]);
});

test('a session is replaced only with --force, and keeps its beads', async () => {
  const dir = project(NODE);
  await answer(dir, YAML);
  const before = await beadsOf(dir);
  const reworded = YAML.replace('Drop punctuation', 'Leave out punctuation');
  expect((await answer(dir, reworded)).error.code).toBe('session_exists');
  const { data } = await answer(dir, reworded, '--force');
  expect(data.spec.behaviors[1]).toMatchObject({ key: 'drop-punctuation', name: 'Leave out punctuation' });
  expect((await beadsOf(dir)).map(({ id }) => id)).toEqual(before.map(({ id }) => id));
});

test('the session is named after the goal, and never a path', async () => {
  const dir = project({ ...NODE, 'a.yaml': YAML });
  expect((await dir.ok(['interview', '--answers', 'a.yaml'])).session).toBe('turn-page-titles');
  expect((await dir.json(['interview', '--answers', 'a.yaml', '--session', '../x'])).error.code).toBe(
    'bad_session_name',
  );
});

test('without a terminal or answers it says what to do', async () => {
  const { exit, error } = await project(NODE).json(['interview', '--light']);
  expect([exit, error.fix]).toEqual([2, expect.stringContaining('--answers')]);
});

test('prose and vague answers get a warning, with an example that works', async () => {
  const answers = {
    goal: 'Edit a name',
    behaviors: ['click Save -> a toast shows'],
    performance: 'It is fast',
  };
  const { data } = await answer(project(NODE), answers, '--profile', 'ui');
  expect(data.warnings).toEqual([
    expect.stringMatching(/cannot become a check.*open \/profile/),
    expect.stringMatching(/^performance: "fast"/),
  ]);
});

describe.each(PROFILES)('the %s profile', (profile) => {
  test('asks up to 5 questions when light', async () => {
    const { questions } = await project().ok(['interview', '--light', '--questions', '--profile', profile]);
    expect(questions.map(({ key }) => key)).toEqual([
      'goal',
      'behaviors',
      'language',
      'edge_cases',
      'must_not',
    ]);
  });

  test('asks 25 or more in full, and every answer reaches the brief', async () => {
    const dir = project(NODE);
    const { questions } = await dir.ok(['interview', '--questions', '--profile', profile]);
    expect(questions.length).toBeGreaterThanOrEqual(25);
    const answers = Object.fromEntries(questions.map(({ key, example }) => [key, example]));
    expect((await answer(dir, answers, '--profile', profile)).data.warnings).toEqual([]);
    const [first, edge] = await beadsOf(dir);
    const { brief } = await dir.ok(['bead', 'show', first.id]);
    const prose = questions.filter(
      ({ key }) => !['behaviors', 'edge_cases', 'imports', 'service'].includes(key),
    );
    expect(prose.filter(({ example }) => !brief.includes(example))).toEqual([]);
    expect([first.gated, edge.gated]).toEqual([false, false]);
  });
});

test("a library example runs against the package's entry", async () => {
  const dir = project({
    'package.json': { type: 'module', exports: { '.': { import: './lib/main.js' } } },
    'lib/main.js': 'export const twice = (n) => n * 2;',
  });
  const { data } = await answer(dir, { goal: 'Double numbers', behaviors: ['Double: twice(2) -> 4'] });
  expect(data.spec).toMatchObject({ profile: 'library', imports: ['./lib/main.js'] });
  expect((await dir.run(['check', (await beadsOf(dir))[0].id])).exit).toBe(0);
});

test('an API example logs in, on the server that the project starts', async () => {
  const dir = project({
    'package.json': { scripts: { start: 'node server.js' } },
    'server.js': `require('node:http').createServer((request, reply) => {
      if (request.url === '/me' && request.headers.authorization !== 'Bearer t1') reply.statusCode = 401;
      reply.end('{"token":"t1","name":"a"}');
    }).listen(process.env.PORT);`,
  });
  const line =
    'Show the user: POST /login {} then GET /me -H "Authorization: Bearer ${token}" -> 200 {"name":"a"}';
  expect((await answer(dir, { goal: 'Show who is signed in', behaviors: [line] })).data.warnings).toEqual([]);
  expect((await dir.run(['check', (await beadsOf(dir))[0].id])).exit).toBe(0);
});

test('in an empty folder the first bead sets the project up', async () => {
  const dir = project();
  await answer(dir, { goal: 'Double numbers', language: 'Node.js', behaviors: ['twice(2) -> 4'] });
  const [setUp, double] = await beadsOf(dir);
  expect([setUp.gated, double.requires]).toEqual([false, [setUp.id]]);
  expect((await dir.run(['check', setUp.id])).exit).toBe(1);
  dir.write({
    ...NODE,
    'index.js': 'export const twice = (n) => n * 2;',
    'test/a.test.js': "import test from 'node:test'; test('loads', () => import('../index.js'));",
  });
  for (const { id } of [setUp, double]) expect((await dir.run(['check', id])).exit).toBe(0);
});

test('an answer that is no language is refused', async () => {
  const answers = { goal: 'Double numbers', language: 'twice("") -> raises', behaviors: ['twice(2) -> 4'] };
  expect((await answer(project(), answers)).error.message).toContain('not the name of a language');
});
