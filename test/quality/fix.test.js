import { expect, test } from 'vitest';
import { importPlan } from '../../dist/index.js';
import { project } from '../support/project.js';
import { checklist } from '../support/shelf.js';

const NODE = { 'package.json': { type: 'module', scripts: { test: 'node --test', build: 'node build.js' } } };

async function imported(tasks, files = NODE) {
  const p = project({ ...files, 'todo.md': checklist(tasks) });
  await importPlan(p.context(), { path: 'todo.md', session: 'demo' });
  p.fix = (answers, ...more) =>
    p.json(['quality', 'demo', '--fix', ...(answers ? ['--answers', '-'] : []), ...more], {
      input: JSON.stringify(answers),
    });
  return p;
}

const actions = ({ checks }) => checks.map((check) => check.run ?? check.path);
const agentThatReplies = (p, reply) => {
  p.write({ 'agent.cjs': `require('fs').readFileSync(0); console.log(${JSON.stringify(reply)});` });
  return ['--agent-command', 'node agent.cjs'];
};

test('a 30-task plan crosses the gate in one call, and its checks fail until the work is done', async () => {
  const tasks = Array.from({ length: 28 }, (_, n) => `Add rule ${n} in src/rule${n % 20}.js`);
  const p = await imported([
    'Set up the linter in eslint.config.js',
    ...tasks,
    'Checkpoint - ensure all tests pass',
  ]);
  const { exit, data } = await p.fix();
  expect([exit, data.questions, data.fixed.length]).toEqual([0, [], 30]);
  expect([0, 1, 29].map((at) => actions(data.beads[at]))).toEqual([
    ['eslint.config.js', 'npm run build'],
    ['node --test test/rule0.test.js', 'src/rule0.js'],
    ['npm test'],
  ]);
  expect(new Set(data.beads.flatMap(actions)).size).toBe(51);
  expect((await p.run(['check', 'DEMO-002'])).exit).toBe(1);
  p.write({ 'src/rule0.js': '', 'test/rule0.test.js': '' });
  expect((await p.run(['check', 'DEMO-002'])).stdout).toContain('no tests ran');
  p.write({ 'test/rule0.test.js': "import test from 'node:test';\ntest('rule', () => {});\n" });
  expect((await p.json(['check', 'DEMO-002'])).data.proof.level).toBe('refused');
  p.write({
    'src/rule0.js': 'export const rule = (count) => count + 1;\n',
    'test/rule0.test.js':
      "import assert from 'node:assert';\nimport { rule } from '../src/rule0.js';\nassert.equal(rule(1), 2);\n",
  });
  expect((await p.ok(['bead-status', 'DEMO-002', '--status', 'success'])).bead.verified).toBe(true);
  expect((await p.fix()).data.fixed).toEqual([]);
  expect((await p.ok(['beads', 'demo'])).beads.filter(({ gated }) => gated)).toEqual([]);
});

test.each([
  ['Parse a price in shop/price_list.py', 'python -m pytest tests/test_price_list.py'],
  ['Parse a price in internal/shop/price.go', 'go test ./internal/shop/'],
  ['Parse a price in src/price.rs', 'cargo test --test=price'],
  ['Parse a price in src/PriceList.ts, tested with jest', 'npx jest test/price-list.test.ts'],
])('in an empty folder, "%s" gets %s', async (task, run) => {
  const { exit, data } = await (await imported([task], {})).fix();
  expect([exit, actions(data.beads[0])[0]]).toEqual([0, run]);
});

test('it asks once for a runner that it cannot tell', async () => {
  const p = await imported(['Parse in src/parse.ts', 'Print in src/print.ts'], {});
  expect((await p.fix()).data.questions.map(({ key }) => key)).toEqual(['test_runner']);
  expect(actions((await p.fix({ Test_Runner: 'Vitest' })).data.beads[1])).toEqual([
    'npx vitest run test/print.test.ts',
    'src/print.ts',
  ]);
});

test('it asks rather than dress up a bead that says nothing, and takes answers of each form', async () => {
  const p = await imported([
    'Make it better',
    'Greet',
    'Export',
    'Import',
    'Send to [NEEDS CLARIFICATION: who?] from src/send.js with `send()`',
  ]);
  const { exit, data } = await p.fix();
  expect([exit, data.gated.length]).toEqual([3, 5]);
  expect(data.questions.map(({ key }) => key)).toEqual([
    'DEMO-001',
    'DEMO-002',
    'DEMO-003',
    'DEMO-004',
    'DEMO-005/NEEDS CLARIFICATION',
  ]);
  const after = await p.fix({
    'demo-001': { title: 'Cache replies', done_when: 'A second `GET /a` makes no query' },
    'DEMO-002': 'node hi.js -> hi',
    'DEMO-003': 'src/export.js',
    'DEMO-004': 'node --test test/in.test.js',
    'DEMO-005/NEEDS CLARIFICATION': 'the owner',
  });
  expect(after.exit).toBe(0);
  expect(after.data.beads.slice(0, 4).flatMap(actions)).toEqual([
    'node --test test/cache-replies.test.js',
    'node hi.js',
    'node --test test/export.test.js',
    'src/export.js',
    'node --test test/in.test.js',
  ]);
  expect(after.data.beads[4].title).toBe('Send to the owner from src/send.js with `send()`');
});

test.each([
  [{ 'DEMO-01': 'src/a.js' }, 'bead_not_found'],
  [{ 'DEMO-001': { chek: 'npm test' } }, 'invalid_answers'],
  [{ 'DEMO-001': { check: 'echo ok' } }, 'hollow_check'],
])('the answers %j are refused, and nothing is stored', async (answers, code) => {
  const p = await imported(['Greet', 'Add src/a.js']);
  const before = p.read('.intent/beads-demo.cue');
  expect([(await p.fix(answers)).error.code, p.read('.intent/beads-demo.cue')]).toEqual([code, before]);
});

test.each([
  ['Add supertest as a dev dependency', ['package.json']],
  ['Run `npm test` and confirm that everything passes', ['npm test']],
  ['Install `@scope/kit` and its types', ['package.json']],
  ['Return 400 for an empty note', ['node --test test/return-400-empty-note.test.js']],
  ['Write cart.test.js', ['node --test test/cart.test.js']],
  ['Exibir informações em `x`', ['node --test test/exibir-informacoes-em.test.js']],
  ['Add POST /logout to src/app.js', ['node --test test/post-logout.test.js', 'src/app.js']],
])('"%s" gets %j', async (task, checks) => {
  const { exit, data } = await (await imported(['Add src/a.js', task])).fix();
  expect([exit, actions(data.beads[1])]).toEqual([0, checks]);
});

test('a file that is there already, or that another bead makes, has to change', async () => {
  const tasks = ['Create docs/a.md', 'Extend docs/a.md', 'Reword guide.md', 'Draw logo.png'];
  const { data } = await (await imported(tasks, { ...NODE, 'docs/guide.md': '' })).fix();
  expect(data.beads.map(({ checks }) => checks.map(({ path, expect }) => [path, expect]))).toEqual([
    [['docs/a.md', {}]],
    [['docs/a.md', { changed: true }]],
    [['docs/guide.md', { changed: true }]],
    [['.', { changed: true, matching: ['**/logo.png'] }]],
  ]);
});

test('a command that proves too little brings a question, and no invented test file', async () => {
  const { data } = await (await imported(['Tidy the scripts'])).fix({ 'DEMO-001': 'npm ls' });
  expect(actions(data.beads[0])).toEqual(['npm ls']);
  expect(data.questions[0].prompt).toContain('could pass without the work');
});

test("a request runs on the project's server, and with no server it is warned of at once", async () => {
  const answers = { 'DEMO-001': 'GET /nope -> 404' };
  const { data } = await (await imported(['Refuse unknown paths'])).fix(answers);
  expect(data.warnings).toEqual([expect.stringContaining('no server')]);
  const p = await imported(['Refuse unknown paths'], {
    'package.json': { scripts: { start: 'node server.js' } },
    'server.js':
      "require('http').createServer((_, reply) => reply.writeHead(404).end()).listen(process.env.PORT);",
  });
  expect((await p.fix(answers)).data.warnings).toEqual([]);
  expect((await p.ok(['check', 'DEMO-001'])).passed).toBe(true);
});

test('a dry run writes nothing', async () => {
  const p = await imported(['Add src/a.js']);
  const before = p.read('.intent/beads-demo.cue');
  expect([(await p.fix(undefined, '--dry-run')).data.fixed.length, p.read('.intent/beads-demo.cue')]).toEqual(
    [1, before],
  );
});

test("a plan's own command becomes a check only when a person accepts it", async () => {
  const p = await imported(['Greet, and run `npm run test:greet -- greet.test.js`'], {});
  const proposal = agentThatReplies(p, JSON.stringify({ 'DEMO-001': '1', test_runner: 'none' }));
  const { data } = await p.fix(undefined, ...proposal);
  expect(data.beads.flatMap(actions).join()).not.toContain('test:greet');
  expect(actions((await p.fix({ 'DEMO-001': 1 })).data.beads[0])).toContain(
    'npm run test:greet -- greet.test.js',
  );
});

test("an agent's answers go through the same gate", async () => {
  const p = await imported(['Greet', 'Wave', 'Bow']);
  const answers = {
    'DEMO-001': 'node hi.js -> hi',
    'DEMO-002': 'echo ok -> ok',
    'DEMO-003': { clear: ['checks'] },
    'DEMO-009': 'a.js',
  };
  const { exit, data } = await p.fix(
    undefined,
    ...agentThatReplies(p, `Here:\n\`\`\`json\n${JSON.stringify(answers)}\n\`\`\``),
  );
  expect([exit, data.gated, data.warnings.length]).toEqual([3, ['DEMO-002', 'DEMO-003'], 3]);
});

test.each([
  [
    JSON.stringify({
      causes: ['hi.js prints before it reads'],
      checks: [],
      edge_cases: ['node hi.js x -> invented'],
    }),
    [],
  ],
  ['I cannot say.', [expect.stringContaining('not the JSON')]],
])('beads-regenerate --agent adds advice only, given %s', async (reply, warnings) => {
  const p = project({ '.intent/config.yaml': 'agents:\n  own:\n    command: [node, agent.cjs]\n' });
  const [before] = await p.plan({ behaviors: [{ name: 'Greet', input: 'node hi.js', output: 'hi' }] });
  await p.ok(['bead-status', 'DEMO-001', '--status', 'failed', '--reason', 'It printed nothing']);
  agentThatReplies(p, reply);
  const data = await p.ok(['beads-regenerate', 'demo', '--agent']);
  expect([data.warnings, data.regenerated[0].bead.checks]).toEqual([warnings, before.checks]);
  expect((await p.ok(['bead', 'show', 'DEMO-001'])).brief.includes('prints before it reads')).toBe(
    warnings.length === 0,
  );
});
