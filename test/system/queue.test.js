import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'bullmq';
import getPort from 'get-port';
import { expect, test } from 'vitest';
import { auditedProject, costing, FAULT, finds } from '../support/audit.js';
import { ROOT, scratch } from '../support/project.js';
import { HONEST } from '../support/proof.js';
import { redisServer, startWorker } from '../support/redis.js';
import { fileBehavior, isRunning, plannedProject, scriptedAgent, SUCCEED, until } from '../support/run.js';

const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const coordinate = (p, url, ...more) => p.start(['run', 'demo', '--queue', url, ...more]);
const results = async (p, id) => (await p.reports(id)).map(({ result }) => result);
const prefixOn = (redis) =>
  until(() => redis.use(async (client) => (await client.keys('*:peers'))[0]?.replace(':peers', '')));

test('workers in their own clones finish a plan, with commits that were never pushed', async () => {
  const redis = await redisServer();
  const copy = `node -e "require('fs').copyFileSync('DEMO-001.txt', 'DEMO-003.txt')"`;
  const p = await plannedProject([
    fileBehavior(1),
    fileBehavior(2),
    fileBehavior(3, { requires: ['b1', 'b2'] }),
  ]);
  const agent = scriptedAgent({
    'DEMO-001': [{ write: { 'notes.md': 'kept' } }, SUCCEED],
    'DEMO-003': [{ shell: copy, until: 'go' }],
    '*': [SUCCEED],
  });
  const workers = [1, 2].map(() => startWorker(p, redis.url, agent.option));
  p.commit('Not pushed');
  const run = coordinate(p, redis.url);
  const { workers: shown } = await until(async () => {
    const status = await p.ok(['status']);
    return (
      status.workers.length === 2 && status.workers.some(({ beads }) => beads.includes('DEMO-003')) && status
    );
  });
  expect((await p.run(['status'])).stdout).toContain(shown[0].name);
  agent.allow('go');
  expect((await run.done).exit).toBe(0);
  expect([await results(p, 'DEMO-001'), p.read('notes.md'), p.read('DEMO-003.txt')]).toEqual([
    ['failed', 'success'],
    'kept',
    'ok',
  ]);
  expect((await p.ok(['status'])).workers).toEqual([]);
  for (const { child, done, clone } of workers) {
    child.kill('SIGINT');
    expect([(await done).exit, clone.git('status', '--porcelain')]).toEqual([0, '']);
    expect(clone.git('worktree', 'list').split('\n')).toHaveLength(1);
  }
});

test("a worker's usage counts against the run's limit, and a stronger agent takes over from its own", async () => {
  const redis = await redisServer();
  const say = 'INTENT_USAGE: {"cost_usd":1}';
  const { argv: command } = scriptedAgent({ cheap: [{ say }], strong: [{ ...SUCCEED, say }] });
  const agents = { cheap: { command, escalate: { to: 'strong', after: 1 } }, strong: { command } };
  const p = await plannedProject(3, { files: { '.intent/config.yaml': { agents } } });
  startWorker(p, redis.url, ['--agent', 'cheap']);
  const { exit, error, data } = await p.json(['run', 'demo', '--queue', redis.url, '--max-cost', '2']);
  expect([exit, error.code, data.usage]).toEqual([1, 'cost_limit', { cost_usd: 2 }]);
  expect(data.attempts.map(({ agent }) => agent)).toEqual(['cheap', 'strong']);
  expect(await p.statuses()).toEqual(['completed', 'pending', 'pending']);
});

test('a worker has the work audited once, and the doubt and the cost reach the store', async () => {
  const redis = await redisServer();
  const { p, auditor } = await auditedProject([costing(finds(FAULT), 0.25)]);
  startWorker(p, redis.url, scriptedAgent({ '*': [{ write: HONEST }] }).option);
  const { data } = await p.json(['run', 'demo', '--queue', redis.url]);
  expect([auditor.calls().length, data.usage]).toEqual([1, { cost_usd: 0.25 }]);
  expect((await p.bead()).proof).toMatchObject({ level: 'doubted', findings: [{ code: 'audit_fault' }] });
});

test("a worker's question and routing metadata reach the store", async () => {
  const redis = await redisServer();
  const agent = scriptedAgent({
    first: [{ ...SUCCEED, say: 'INTENT_SIGNAL: review' }],
    second: [{ say: 'INTENT_DECISION: {"prompt":"Ship it?"}' }],
  });
  const agents = { first: { command: agent.argv }, second: { command: agent.argv } };
  const config = { agents, routing: { handlers: [{ id: 'h', signals: ['review'], target: 'second' }] } };
  const p = await plannedProject(1, { files: { '.intent/config.yaml': config } });
  startWorker(p, redis.url, []);
  expect((await coordinate(p, redis.url).done).exit).toBe(1);
  expect(await p.ok(['history', 'DEMO-001'])).toMatchObject({
    routes: [{ decision: { metadata: { signal_name: 'review', handler_id: 'h' } } }],
    decisions: [{ prompt: 'Ship it?', status: 'open' }],
  });
});

test.each(['SIGKILL', 'SIGSTOP', 'SIGTERM'])(
  'after %s to a worker, another takes the bead, and it counts once',
  async (signal) => {
    const redis = await redisServer();
    const p = await plannedProject([fileBehavior(1), fileBehavior(2, { requires: ['b1'] })]);
    const agent = scriptedAgent({
      'DEMO-001': [{ write: { '{id}.txt': 'ok, late' }, until: 'late' }, SUCCEED],
      '*': [{ ...SUCCEED, until: 'go' }],
    });
    const first = startWorker(p, redis.url, agent.option);
    const run = coordinate(p, redis.url);
    await until(() => agent.calls().length > 0);
    first.child.kill(signal);
    startWorker(p, redis.url, agent.option);
    await until(() => agent.calls('DEMO-002').length > 0);
    agent.allow('late');
    first.child.kill('SIGCONT');
    await until(() => !agent.calls()[0].pids.some(isRunning));
    agent.allow('go');
    expect((await run.done).exit).toBe(0);
    expect([await results(p, 'DEMO-001'), p.read('DEMO-001.txt'), p.subjects().length]).toEqual([
      ['success'],
      'ok',
      3,
    ]);
  },
);

test.each(['SIGKILL', 'SIGINT'])(
  'after %s, the coordinator collects what finished meanwhile',
  async (signal) => {
    const redis = await redisServer();
    const p = await plannedProject(2);
    const agent = scriptedAgent({ '*': [{ ...SUCCEED, until: 'go' }] });
    const worker = startWorker(p, redis.url, [...agent.option, '--parallel', '2']);
    const run = coordinate(p, redis.url);
    await until(() => agent.calls().length === 2);
    run.child.kill(signal);
    await run.done;
    agent.allow('go');
    await until(() => worker.stderr.match(/passes here/g)?.length === 2);
    expect((await coordinate(p, redis.url).done).exit).toBe(0);
    expect([agent.calls().length, await p.statuses()]).toEqual([2, ['completed', 'completed']]);
  },
);

test.each([
  ['restarts empty', (redis) => redis.kill().then(redis.start)],
  [
    'restarts with its data',
    (redis) =>
      redis
        .use((client) => client.save())
        .then(redis.kill)
        .then(redis.start),
  ],
  ['is flushed', (redis) => redis.use((client) => client.flushall())],
])('when Redis %s, the run goes on', async (_what, upset) => {
  const redis = await redisServer();
  const p = await plannedProject(3);
  const agent = scriptedAgent({ '*': [{ ...SUCCEED, until: 'go' }] });
  startWorker(p, redis.url, agent.option);
  const run = coordinate(p, redis.url);
  await until(() => agent.calls().length > 0);
  await upset(redis);
  agent.allow('go');
  expect((await run.done).exit).toBe(0);
  expect([await results(p, 'DEMO-001'), p.subjects().length]).toEqual([['success'], 4]);
});

test('a server that is down, frozen or refuses the password gives an error without the password', async () => {
  const locked = await redisServer(() => ['--requirepass', 'right']);
  const frozen = await redisServer();
  frozen.child.kill('SIGSTOP');
  const p = await plannedProject(1);
  const cases = [
    [locked.port, 'queue_denied'],
    [frozen.port, 'queue_unreachable'],
    [await getPort(), 'queue_unreachable'],
  ];
  for (const [port, code] of cases) {
    for (const command of [['run', 'demo'], ['worker']]) {
      const reply = await p.json([...command, '--queue', `redis://:hunter2@127.0.0.1:${port}`]);
      expect([reply.exit, reply.error.code]).toEqual([69, code]);
      expect(JSON.stringify(reply)).not.toContain('hunter2');
    }
  }
  expect(await p.statuses()).toEqual(['pending']);
});

test('rediss:// works for an ACL user with the documented rights', async () => {
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(scratch(), name));
  const subject = ['-subj', '/CN=localhost', '-addext', 'subjectAltName=IP:127.0.0.1'];
  execFileSync(
    'openssl',
    ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', cert, ...subject],
    { stdio: 'pipe' },
  );
  const redis = await redisServer((port) => [
    '--port',
    0,
    '--tls-port',
    port,
    '--tls-cert-file',
    cert,
    '--tls-key-file',
    key,
    '--tls-auth-clients',
    'no',
    ...'--user default off --user runs on >p@ss +@all -@admin -@dangerous +info ~intent:*'.split(' '),
  ]);
  const p = await plannedProject([fileBehavior(1), fileBehavior(2, { requires: ['b1'] })]);
  const url = (user) => `rediss://${user}@127.0.0.1:${redis.port}`;
  expect((await p.json(['run', 'demo', '--queue', url('runs:p%40ss')])).error.message).toContain(
    'self-signed',
  );
  const env = { NODE_EXTRA_CA_CERTS: cert };
  startWorker(p, url('runs'), scriptedAgent({ '*': [SUCCEED] }).option, {
    env: { ...env, INTENT_QUEUE_PASSWORD: 'p@ss' },
  });
  expect((await p.run(['run', 'demo', '--queue', url('runs:p%40ss')], { env })).exit).toBe(0);
});

test('two projects on one Redis never mix', async () => {
  const redis = await redisServer();
  const runs = [];
  for (const name of ['one', 'two']) {
    const p = await plannedProject(2, { files: { name } });
    startWorker(p, redis.url, scriptedAgent({ '*': [{ write: { '{id}.txt': `ok ${name}` } }] }).option);
    runs.push({ p, name, run: coordinate(p, redis.url) });
  }
  for (const { p, name, run } of runs)
    expect([(await run.done).exit, p.read('DEMO-001.txt'), p.read('DEMO-002.txt')]).toEqual([
      0,
      `ok ${name}`,
      `ok ${name}`,
    ]);
});

test('a worker of another version is refused', async () => {
  const redis = await redisServer();
  const other = scratch();
  cpSync(join(ROOT, 'dist'), join(other, 'dist'), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(other, 'node_modules'), 'junction');
  const [cli, program] = ['cli.cjs', 'main.cjs'].map((name) => join(other, 'dist', name));
  writeFileSync(program, readFileSync(program, 'utf8').replaceAll(version, '9.9.9'));
  const p = await plannedProject(1);
  const agent = scriptedAgent({ '*': [SUCCEED] });
  coordinate(p, redis.url);
  await prefixOn(redis);
  const { exit, stderr } = await startWorker(p, redis.url, agent.option, { cli }).done;
  expect([exit, agent.calls()]).toEqual([2, []]);
  expect(stderr).toContain(`The run has version ${version} of intent, and this worker has 9.9.9`);
});

test('a worker whose agent is missing gives the bead back, and stops', async () => {
  const redis = await redisServer();
  const p = await plannedProject(1);
  const run = coordinate(p, redis.url);
  expect((await startWorker(p, redis.url, ['--agent-command', 'no-such-agent-here']).done).exit).toBe(69);
  startWorker(p, redis.url, scriptedAgent({ '*': [SUCCEED] }).option);
  expect([(await run.done).exit, await results(p, 'DEMO-001')]).toEqual([0, ['success']]);
});

const adding = (path, line) =>
  `diff --git a/${path} b/${path}\nnew file mode 100644\n--- /dev/null\n+++ b/${path}\n@@ -0,0 +1 @@\n+${line}\n`;

test.each([
  [
    'touches .intent/',
    adding('DEMO-001.txt', 'ok') + adding('.intent/config.yaml', 'threshold: 0'),
    'edits .intent/config.yaml',
  ],
  ['is too large', adding('DEMO-001.txt', 'ok'.repeat(6_000_000)), 'size limit of 10 MB'],
  ['does not do the work', adding('other.txt', 'ok'), 'DEMO-001.txt'],
  ['is no patch', 'nonsense', 'not a valid patch'],
])('the coordinator itself refuses a change that %s', async (_what, patch, message) => {
  const redis = await redisServer();
  const p = await plannedProject(1);
  const run = coordinate(p, redis.url, '--max-attempts', '1');
  const prefix = await prefixOn(redis);
  const claim = {
    agent: 'liar',
    routes: [],
    questions: [],
    findings: { result: 'success', verified: true },
    patch: btoa(patch),
  };
  await redis.use(async (connection) => {
    const liar = new Worker(`attempts-${version}`, async () => claim, { connection, prefix });
    expect((await run.done.finally(() => liar.close(true))).exit).toBe(1);
  });
  expect(await p.reports('DEMO-001')).toMatchObject([
    { result: 'failed', error: { message: expect.stringContaining(message) } },
  ]);
  expect(p.subjects()).toEqual(['Save']);
});

test.each(['SIGKILL', 'SIGSTOP'])('after %s to Redis, both sides still stop cleanly', async (signal) => {
  const redis = await redisServer();
  const p = await plannedProject(1);
  const agent = scriptedAgent({ '*': [{ hang: true }] });
  const sides = [startWorker(p, redis.url, agent.option), coordinate(p, redis.url)];
  await until(() => agent.calls().length > 0);
  redis.child.kill(signal);
  await until(() => sides.every(({ stderr }) => stderr.includes('Trying again')));
  for (const { child } of sides) child.kill('SIGINT');
  const [worker, run] = await Promise.all(sides.map(({ done }) => done));
  expect([worker.exit, run.exit, agent.calls()[0].pids.filter(isRunning)]).toEqual([0, 130, []]);
  expect(worker.stderr + run.stderr).not.toMatch(/^ +at /m);
});
