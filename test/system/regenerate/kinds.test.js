import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { project } from '../../support/project.js';
import { ATTEMPTS, failAndRegenerate, slugProject } from '../../support/failures.js';

/** The kind, its strategy, its root cause, and something that only an experiment or the project could add. */
const KINDS = [
  [
    'wrong_value',
    'inversion_driven',
    /`test\/trim\.test\.js:5`.*gave `-a-` where `a`/,
    /`src\/slug\.js:2` in `exports\.slug`/,
  ],
  ['missing_module', 'second_order_driven', /`src\/trimm\.js`.*`src\/slug\.js:1`/, /has `src\/trim\.js`/],
  [
    'compile_error',
    'premortem_driven',
    /`src\/slug\.js:2`.*Unexpected token/,
    /passes again with this one hunk/,
  ],
  [
    'connection_refused',
    'second_order_driven',
    /nothing listens on `127\.0\.0\.1:\d+`/,
    /5\| +assert\.equal\(await slug/,
  ],
  ['timeout', 'premortem_driven', /trim\.test\.js.*still running after 1 s/, /The whole log/],
  [
    'crash',
    'premortem_driven',
    /`src\/slug\.js:2`.*reading 'sides'/,
    /slug\.js:2 in exports\.slug: title\.trim\(options/,
  ],
  ['broken_check', 'premortem_driven', /cannot run `slug-tester`/, /A guess: the cause is the environment/],
  [
    'regression',
    'second_order_driven',
    /`test\/join\.test\.js:5`.*belongs to DEMO-001/,
    /`joins words` passes again with this one hunk undone, in `exports\.slug`/,
  ],
];

test.each(KINDS)(
  'a failure of the kind %s gets its own cause and findings',
  async (kind, strategy, cause, found) => {
    const { report, entry, brief } = await failAndRegenerate(kind);
    expect(report).toMatchObject({ exit: 1, data: { feedback: { result: 'failed', evidence: { kind } } } });
    expect(entry).toMatchObject({ strategy, root_cause: expect.stringMatching(cause) });
    expect(brief).toContain(entry.root_cause);
    expect(brief).toMatch(found);
    expect(brief).not.toMatch(/^- (?:Change|Fix|Correct) /m);
  },
);

test("a reported log in which only a finished bead's test fails is a regression", async () => {
  const { at, bead, done } = await slugProject();
  at.write({ 'src/slug.js': (await ATTEMPTS.regression()).source });
  const input = spawnSync(process.execPath, ['--test'], { cwd: at.dir, env: at.env }).stdout;
  await at.ok(['bead-status', bead.id, '--status', 'failed', '--output', '-'], { input });
  const [entry] = (await at.ok(['beads-regenerate', 'demo'])).regenerated;
  expect(entry.root_cause).toMatch(new RegExp(`^Regression at .test/join.test.js:5.*belongs to ${done.id}`));
  expect(entry.suspects[0].why).toBe('undoing this hunk alone makes "joins words" pass again');
  // The suite already runs that test.
  expect(entry.bead.checks).toEqual(bead.checks);
});

async function briefAfterFailing(files, spec) {
  const p = project(files);
  await p.plan(spec);
  expect((await p.run(['bead-status', 'DEMO-001', '--status', 'success'])).exit).toBe(1);
  await p.ok(['beads-regenerate', 'demo', '--strategy', 'hybrid']);
  return (await p.ok(['bead', 'show', 'DEMO-001'])).brief;
}

test.each([
  ['module.exports = function () {};', "finds no `parse` in the spec's imports (`./index.js`)"],
  ['exports.parse = () => 1;', '`index.js:1` in `exports.parse`'],
  ['exports.parse = () => parsed;', 'ReferenceError: parsed is not defined'],
])('a failed call of %s is traced to its module', async (source, said) => {
  const behaviors = [{ name: 'Parse', input: 'parse("2")', output: '2' }];
  const spec = { profile: 'library', runner: 'node', imports: ['./index.js'], behaviors };
  expect(await briefAfterFailing({ 'index.js': source }, spec)).toContain(said);
});

test('a wrong status is traced to the handler in the service, with no arithmetic on it', async () => {
  const server = `const app = require(${JSON.stringify(createRequire(import.meta.url).resolve('express'))})();
    app.post('/login', (_, reply) => reply.cookie('sid', 'a').json({}));
    app.get('/me', (request, reply) => reply.sendStatus(request.headers.cookie === 'session=a' ? 200 : 401));
    app.listen(process.env.PORT, '127.0.0.1');`;
  const behaviors = [
    { name: 'Show the user', input: 'POST /login {"user":"a"} then GET /me', output: '200' },
  ];
  const spec = { profile: 'api', service: { start: 'node server.cjs' }, behaviors };
  const brief = await briefAfterFailing({ 'server.cjs': server }, spec);
  expect(brief).toMatch(/answered 401, expected 200/);
  expect(brief).toMatch(/best first\)\n\n(?:- .*\n)*- `server\.cjs:3`/);
  expect(brief).not.toMatch(/too high|in place of/);
});
