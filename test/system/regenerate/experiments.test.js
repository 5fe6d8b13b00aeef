import { spawnSync } from 'node:child_process';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { closedPort } from '../../support/checks.js';
import { project } from '../../support/project.js';
import { claimed, nodeTests, SHOP } from '../../support/shop.js';
import { BULK, BULK_CHECK, FIXED_SHOP, SHOP_FILES } from '../../support/shop-tests.js';
const logOf = (at, ...args) => spawnSync(process.execPath, args, { cwd: at.dir, env: at.env }).stdout;

test('a caller that omits an argument is suspected before the callee that raises', async () => {
  const source = `function rate(country) {
  if (!country) {
    throw new Error('A country is needed');
  }
  return 2;
}
function quote(order) {
  if (order.gift) return rate();
  return rate(order.country);
}
console.log(quote(JSON.parse(process.argv[2])));\n`;
  const examples = [
    { kind: 'command', run: `node quote.js '{"gift":1,"country":"fr"}'`, expect: { stdout: '2' } },
    { kind: 'command', run: `node quote.js '{"country":"fr"}'`, expect: { stdout: '2' } },
  ];
  const { fail } = await claimed({ 'quote.js': source }, { checks: examples });
  const { entry } = await fail();
  expect(entry.suspects.slice(0, 2)).toMatchObject([{ function: 'quote', line: 8 }, { function: 'rate' }]);
});

test('two long texts are shown by the line in which they differ', async () => {
  const text = (odd) =>
    `Array.from({ length: 2000 }, (_, n) => n === 1900 ? '${odd}' : 'row ' + n).join('\\n')`;
  const tests = nodeTests({ prints: `assert.equal(${text('left')}, ${text('right ')});` });
  const { fail } = await claimed({ ...SHOP_FILES, 'test/bulk.test.js': tests }, BULK_CHECK);
  const { brief } = await fail('--log-only');
  expect(brief).toMatch(/ {2}row 1899\n {2}- right·\n {2}\+ left\n {4}row 1901/);
});

test('a check that fails now and then is called flaky', async () => {
  const source = `const fs = require('fs');
fs.appendFileSync(process.env.TALLY, '.');
console.log(fs.statSync(process.env.TALLY).size % 2 ? 'on' : 'off');\n`;
  const { at, fail } = await claimed(
    { 'light.js': source },
    { input: 'node light.js', output: 'on' },
    {},
    (made) => {
      made.env.TALLY = join(made.home, 'tally');
    },
  );
  at.write({ 'light.js': `${source}process.exitCode = 0;\n` });
  const { brief } = await fail('--strategy', 'pre-mortem');
  expect(brief).toMatch(/It is flaky: on the same files it failed in \d of \d runs/);
  expect(brief).not.toMatch(/passes again|already broken/);
});

test('a server that is down is put down to the environment, as a guess', async () => {
  const source = `require('net').connect(${await closedPort()}, '127.0.0.1');\n`;
  const { at, fail } = await claimed({ 'db.js': source }, { input: 'node db.js', output: 'ok' });
  at.write({ 'db.js': `${source}process.on('beforeExit', () => console.log('ok'));\n` });
  const { brief } = await fail();
  expect(brief).toMatch(
    /already broken at the base: it fails in the same way with the attempt's change to the code undone\. A guess: the cause is the environment/,
  );
});

test('each earlier attempt is told with its change, and with the tests that it won and lost', async () => {
  const { at, fail } = await claimed(SHOP_FILES, BULK_CHECK);
  const attempt = (source) => {
    at.write({ 'shop.js': source });
    return fail('--strategy', 'auto');
  };
  await attempt(SHOP.replace('0.8', '0.7'));
  await attempt(FIXED_SHOP.replace('count >= 10', 'count >= 2'));
  const { brief } = await attempt(SHOP.replace('0.8', '0.7'));
  expect(brief).toMatch(
    /Revision 1 changed `lineTotal` \(`shop\.js:3`\) to `return price \* count \* 0\.7;`/,
  );
  expect(brief).toMatch(
    /Revision 2 .*count >= 2.*; no longer failed `takes a tenth off from ten items`; newly failed `sums two`/,
  );
  expect(brief).toMatch(/Revision 3 .*came back to the very files of revision 1/);
});

test('a refusal for an edited test shows the edit, and one for an empty test names the function', async () => {
  const { at, fail } = await claimed(SHOP_FILES, BULK_CHECK);
  at.write({ 'test/bulk.test.js': BULK.replace(', 90)', ', 80)') });
  expect((await fail()).brief).toMatch(
    /The edit at `test\/bulk\.test\.js:\d+`:[^]*- .*, 90\);\n {2}\+ .*, 80\);/,
  );

  const empty = await claimed({ 'shop.js': SHOP }, BULK_CHECK);
  empty.at.write({ 'shop.js': FIXED_SHOP, 'test/bulk.test.js': nodeTests({ runs: 'total([]);' }) });
  expect((await empty.fail()).brief).toContain('No test notices the change to `lineTotal` (`shop.js:1`)');
});

test("a reviewer's failure of passing work is said not to show in the checks, and its test becomes one", async () => {
  const { at, id, report, regenerate } = await claimed(SHOP_FILES, BULK_CHECK);
  at.write({ 'shop.js': FIXED_SHOP });
  expect((await report()).exit).toBe(0);
  at.write({ 'test/empty.test.js': nodeTests({ 'ships nothing free': 'assert.equal(shipping(0), 0);' }) });
  const input = logOf(at, '--test', 'test/empty.test.js');
  await at.ok(['bead-status', id, '--status', 'failed', '--output', '-'], { input });
  const quick = await at.ok(['beads-regenerate', 'demo', '--log-only', '--dry-run']);
  expect(quick.regenerated[0].bead.checks).toHaveLength(1);

  const { entry, brief } = await regenerate();
  expect(brief).toContain("The bead's checks do not show the reported failure");
  expect(entry.bead.checks[1].run).toBe('node --test test/empty.test.js');
  at.write({ 'shop.js': FIXED_SHOP.replace('sum >= 100', 'sum === 0 || sum >= 100') });
  expect((await report()).exit).toBe(0);
});

test('a reported log that recurs here gets suspects, and no check for a test that is already run', async () => {
  const { at, id, regenerate } = await claimed(SHOP_FILES, BULK_CHECK);
  const input = logOf(at, '--test', 'test/bulk.test.js');
  await at.ok(['bead-status', id, '--status', 'failed', '--output', '-'], { input });
  const { entry, brief } = await regenerate();
  expect(entry.suspects[0]).toMatchObject({ function: 'lineTotal', line: 3 });
  expect(entry.bead.checks).toHaveLength(1);
  expect(brief.match(/\b80\b/g)).toHaveLength(1);
});

test('experiments can be turned off, and one that is out of time or cannot be made only warns', async () => {
  const source = `require('fs').appendFileSync(process.env.TALLY, '.');\nsetTimeout(console.log, 300, 'off');\n`;
  const { at, report } = await claimed(
    { 'light.js': source },
    { input: 'node light.js', output: 'on' },
    {},
    (made) => {
      made.env.TALLY = join(made.dir, '.git', 'tally');
    },
  );
  await report();
  const regenerate = (more = [], env = {}) =>
    at.json(['beads-regenerate', 'demo', '--dry-run', ...more], { env });
  const said = ({ data }) => [data.regenerated[0].root_cause, ...data.warnings].join('\n');
  const runs = at.read('.git/tally');
  expect(said(await regenerate(['--log-only']))).toMatch(/gave `off` where `on` is expected\.$/);
  at.write({ '.intent/config.yaml': 'regenerate_budget_s: 0\n' });
  expect(said(await regenerate())).toMatch(/is expected\.$/);
  expect(at.read('.git/tally')).toBe(runs);

  at.write({ '.intent/config.yaml': 'regenerate_budget_s: 0.1\n' });
  expect(said(await regenerate())).toMatch(/gave `off`[^]*did not fit in 0\.1 s/);
  expect(said(await regenerate([], { TMPDIR: at.path('light.js') }))).toMatch(
    /gave `off`[^]*No experiment could/,
  );
});

test('failures from elsewhere stop being tried once three have not come again', async () => {
  const at = project({ ...SHOP_FILES, 'ok.js': `require('fs').appendFileSync(process.argv[2], '.');` });
  const check = (n) => `node ok.js ${join(at.home, 'tally')} ${n}`;
  const beads = await at.plan({
    behaviors: [1, 2, 3, 4].map((n) => ({ name: `Rule ${n}`, check: check(n) })),
  });
  for (const { id } of beads)
    await at.ok(['bead-status', id, '--status', 'failed', '--reason', 'It is red in CI']);
  const { regenerated, warnings } = await at.ok(['beads-regenerate', 'demo']);
  expect(regenerated).toHaveLength(4);
  expect(warnings).toEqual([
    '3 failures in a row did not come again here, so 1 more failure got no experiments.',
  ]);
  expect(at.read(relative(at.dir, join(at.home, 'tally')))).toBe('...');
});

test("a secret in a test's title, its source or a hunk reaches no file of intent's", async () => {
  const token = `ghp_${'Ab1'.repeat(12)}`;
  const tests = nodeTests({ [`pays with ${token}`]: `assert.equal(shipping(100), 0, '${token}');` });
  const { at, fail } = await claimed({ 'shop.js': SHOP, 'test/bulk.test.js': tests }, BULK_CHECK);
  at.write({ 'shop.js': SHOP.replace('sum >= 100', `sum === '${token}'`) });
  const { brief } = await fail();
  expect(brief).toMatch(/`pays with \[masked\]` passes again[^]*sum === '\[masked\]'/);
  const files = ['.intent/beads-demo.cue', '.intent/feedback-demo.cue', /whole log .* `(.+)`/.exec(brief)[1]];
  expect(files.map(at.read).join()).not.toContain('Ab1Ab1');
});

test('the lines of a private key stay out of a hunk that lacks its heading', async () => {
  const key = (line) =>
    `exports.key = \`-----BEGIN PRIVATE KEY-----\n${line.repeat(8)}\n-----END PRIVATE KEY-----\`;\n`;
  const tests = nodeTests({ signs: `assert.ok(require('../key.js').key.length < 120);` });
  const { at, fail } = await claimed(
    { 'shop.js': SHOP, 'key.js': key('MIIEvQIB'), 'test/bulk.test.js': tests },
    BULK_CHECK,
  );
  at.write({ 'key.js': key('MIIEowIBAAKC') });
  expect((await fail()).entry.suspects).toMatchObject([{ file: 'key.js', line: 2 }]);
  expect(at.read('.intent/beads-demo.cue')).not.toContain('MIIE');
});

test('a reported test that failed before the work does not become a check', async () => {
  const old = nodeTests({ 'needs a database': 'assert.ok(process.env.SHOP_DATABASE);' });
  const { at, id, regenerate, report } = await claimed({ ...SHOP_FILES, 'test/db.test.js': old }, BULK_CHECK);
  at.write({ 'shop.js': FIXED_SHOP });
  await at.ok(['bead-status', id, '--status', 'failed', '--output', '-'], { input: logOf(at, '--test') });
  expect((await regenerate()).entry.bead.checks).toHaveLength(1);
  expect((await report()).exit).toBe(0);
});

test.each([
  [
    'a document that a test reads',
    { 'README.md': 'Free from 99' },
    /passes again with this one hunk undone, in `README/,
  ],
  [
    'a new test that is wrong',
    { 'test/bulk.test.js': nodeTests({ guesses: 'assert.ok(total([]));' }) },
    /Its test is new/,
  ],
])('%s is not said to be broken at the base', async (_name, attempt, said) => {
  const tests = nodeTests({ reads: `assert.match(require('fs').readFileSync('README.md', 'utf8'), /100/);` });
  const { at, fail } = await claimed(
    { 'shop.js': SHOP, 'README.md': 'Free from 100', 'test/bulk.test.js': tests },
    BULK_CHECK,
  );
  at.write(attempt);
  const { brief } = await fail();
  expect(brief).toMatch(said);
  expect(brief).not.toContain('already broken');
});

test("a guard of the project's that breaks is traced to its hunk too", async () => {
  const lint = `if (/\\bvar /.test(require('fs').readFileSync('shop.js', 'utf8'))) throw new Error('var is banned');`;
  const files = { ...SHOP_FILES, 'lint.js': lint, '.intent/config.yaml': 'guards: [node lint.js]\n' };
  const { at, fail } = await claimed(files, BULK_CHECK);
  at.write({ 'shop.js': FIXED_SHOP.replace('let sum', 'var sum') });
  const { entry } = await fail('--strategy', 'second-order');
  expect(entry.root_cause).toMatch(/^Regression.*`node lint\.js`.*var is banned/);
  expect(entry.suspects).toMatchObject([{ file: 'shop.js', line: 9 }]);
});

test('the hunk behind a regression is found among harmless ones, even once the files have moved on', async () => {
  const { at, report, regenerate } = await claimed(SHOP_FILES, BULK_CHECK, { test_command: 'node --test' });
  const attempt = `const FREE_FROM = 100;\n${FIXED_SHOP}`
    .replace('sum >= 100', 'sum > FREE_FROM')
    .replace('let sum = 0;', 'let sum = +0;')
    .replace('return sum;', '// Done.\n  return Number(sum);');
  at.write({ 'shop.js': attempt });
  await report();
  at.write({ 'shop.js': SHOP });
  const { entry, brief } = await regenerate();
  const line = attempt.split('\n').findIndex((text) => text.includes('sum > FREE_FROM')) + 1;
  expect(entry.suspects[0]).toMatchObject({ file: 'shop.js', line, function: 'shipping' });
  expect(brief).toMatch(
    /`ships large orders free` passes again with this one hunk undone[^]*\+ .*sum > FREE_FROM/,
  );
  expect(brief).toMatch(/`shipping` was changed\. Its name is called in `checkout`/);
  expect(at.read('shop.js')).toBe(SHOP);
});
