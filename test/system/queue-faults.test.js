import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { project } from '../support/project.js';
import { redisServer, startWorker } from '../support/redis.js';
import { plannedProject, RATE_LIMITED, scriptedAgent, SUCCEED, until } from '../support/run.js';

const coordinate = (p, url, ...more) => p.start(['run', 'demo', '--queue', url, '--json', ...more]);
const results = async (p, id) => (await p.reports(id)).map(({ result }) => result);

async function ending(run) {
  const { exit, stdout } = await run.done;
  return { exit, ...JSON.parse(stdout) };
}

/** Options for a worker whose pauses, of 5 s to 15 minutes, pass at once. */
function withShortPauses(p) {
  const preload = join(p.home, 'short-pauses.cjs');
  const isPause = 'ms === 900_000 || [1, 2, 4, 8, 16, 32, 64, 128].includes(ms / 5000)';
  writeFileSync(
    preload,
    `const real = setTimeout; setTimeout = (work, ms, ...rest) => real(work, ${isPause} ? 50 : ms, ...rest);`,
  );
  return { env: { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` } };
}

/** A port in front of Redis. `sent` gives all that went through to it, with any base64 decoded as well. */
async function recorded(redis) {
  const connections = [];
  const server = createServer((client) => {
    const chunks = [];
    const upstream = connect(redis.port, '127.0.0.1');
    connections.push(chunks);
    client.on('data', (chunk) => chunks.push(chunk));
    client.on('error', () => upstream.destroy()).pipe(upstream);
    upstream.on('error', () => client.destroy()).pipe(client);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  function sent() {
    const text = Buffer.concat(connections.flat()).toString();
    const decoded = text.match(/[A-Za-z0-9+/]{40,}/g).map((run) => Buffer.from(run, 'base64').toString());
    return [text, ...decoded].join('\n');
  }
  return { url: `redis://127.0.0.1:${server.address().port}`, sent };
}

test('when Redis is frozen for longer than a worker may be silent, no work starts again', async () => {
  const redis = await redisServer();
  const p = await plannedProject(2);
  const agent = scriptedAgent({
    'DEMO-001': [{ ...SUCCEED, until: 'frozen' }],
    'DEMO-002': [{ ...SUCCEED, until: 'thawed' }],
  });
  const worker = startWorker(p, redis.url, [...agent.option, '--parallel', '2']);
  const run = coordinate(p, redis.url);
  await until(() => agent.calls().length === 2);
  redis.child.kill('SIGSTOP');
  agent.allow('frozen');
  await sleep(11_000);
  redis.child.kill('SIGCONT');
  await until(() => worker.stderr.includes('Redis is back') && run.stderr.includes('DEMO-001 passes'));
  agent.allow('thawed');
  expect([(await run.done).exit, agent.calls().length]).toEqual([0, 2]);
});

test('a run of many beads prints no warning from Node, and leaves no result in Redis', async () => {
  const redis = await redisServer();
  const p = await plannedProject(12);
  const run = coordinate(p, redis.url, '--parallel', '12');
  await until(() => run.stderr.includes('DEMO-012'));
  const worker = startWorker(p, redis.url, [
    '--agent-command',
    'echo ok >$INTENT_BEAD_ID.txt',
    '--parallel',
    '12',
  ]);
  expect((await run.done).exit).toBe(0);
  expect.soft(run.stderr + worker.stderr).not.toContain('Warning');
  const left = await redis.use(async (client) => {
    const streams = await client.keys('*:events');
    const events = await Promise.all(streams.map((key) => client.xrange(key, '-', '+')));
    return JSON.stringify([events, await client.keys('*')]);
  });
  expect(left).not.toMatch(/returnvalue|DEMO-/);
});

test('with --wait, a limit of two hours costs no attempt, and the work from before it is kept', async () => {
  const redis = await redisServer();
  const p = await plannedProject(1);
  const agent = scriptedAgent({
    '*': [{ ...RATE_LIMITED, write: { 'notes.md': 'kept' } }, ...Array(14).fill(RATE_LIMITED), SUCCEED],
  });
  const worker = startWorker(p, redis.url, agent.option, withShortPauses(p));
  const run = coordinate(p, redis.url, '--wait', '--max-attempts', '1');
  expect([(await run.done).exit, await results(p, 'DEMO-001')]).toEqual([0, ['success']]);
  expect(p.read('notes.md')).toBe('kept');
  const pauses = [...worker.stderr.matchAll(/Pausing for (\d+) s/g)].map(([, seconds]) => Number(seconds));
  expect(pauses).toEqual([5, 10, 20, 40, 80, 160, 320, 640, ...Array(7).fill(900)]);
});

test("without --wait, the run ends with the agent's fault once every worker is paused", async () => {
  const redis = await redisServer();
  const p = await plannedProject(3);
  const worker = startWorker(p, redis.url, scriptedAgent({ '*': [RATE_LIMITED] }).option);
  expect(await ending(coordinate(p, redis.url))).toMatchObject({
    exit: 69,
    error: { code: 'agent_rate_limited' },
  });
  expect([await p.statuses(), await p.reports('DEMO-001')]).toEqual([Array(3).fill('pending'), []]);
  expect([worker.child.exitCode, await redis.use((client) => client.keys('*DEMO-*'))]).toEqual([null, []]);
});

test('a worker whose set-up fails stops, and the run ends with that fault if no other comes', async () => {
  const redis = await redisServer();
  const p = await plannedProject(1, { files: { '.intent/config.yaml': { run: { setup: 'exit 3' } } } });
  const worker = startWorker(p, redis.url, scriptedAgent({ '*': [SUCCEED] }).option);
  expect(await ending(coordinate(p, redis.url))).toMatchObject({ exit: 69, error: { code: 'setup_failed' } });
  expect(await p.reports('DEMO-001')).toEqual([]);
  expect((await worker.done).exit).toBe(69);
});

test('no secret of either side reaches Redis, and the agent still gets its settings', async () => {
  const secrets = {
    inRunConfig: 'coordinator-pear',
    unnamed: 'q7Zr41xkP09sLm2Vb8Ta',
    inArguments: 'argument-plum',
    inSetup: 'setup-quince',
    inWorkerConfig: 'worker-fig',
    inEnvironment: 'x81Kd02mQp55Lw7Hs3Yb',
    inDotEnv: 'dotenv-lime',
  };
  const redis = await recorded(await redisServer());
  const p = await plannedProject(1, { files: { '.gitignore': '.env\n' } });
  const clone = project();
  clone.git('clone', '-q', p.dir, '.');
  const print = `echo "$MODEL $SERVICE_KEY $DEPLOY_TOKEN"; cat ${clone.path('.env')}`;
  const agent = scriptedAgent({
    '*': [
      { ...SUCCEED, shell: `${print}; echo $DEPLOY_TOKEN >notes.md` },
      { shell: `(${print}) >&2`, exit: 1 },
      { ...SUCCEED, shell: 'test "$MODEL $SERVICE_KEY" = "small worker-fig" && echo set >settings.txt' },
    ],
  });
  const env = { MODEL: 'small', SERVICE_KEY: secrets.inRunConfig, TENANT: secrets.unnamed };
  p.write({
    '.intent/config.yaml': {
      agent: 'coder',
      agents: {
        coder: { command: agent.argv, env },
        reviewer: { command: ['review', '--api-key', secrets.inArguments] },
      },
      run: { setup: `NPM_TOKEN=${secrets.inSetup} true` },
    },
  });
  clone.write({
    '.env': `DATABASE_PASSWORD=${secrets.inDotEnv}\n`,
    '.intent/config.yaml': {
      agents: { coder: { command: 'unused', env: { SERVICE_KEY: secrets.inWorkerConfig } } },
      run: { setup: 'true' },
    },
  });
  clone.start(['worker', '--queue', redis.url], { env: { DEPLOY_TOKEN: secrets.inEnvironment } });
  const { exit, stderr } = await coordinate(p, redis.url).done;
  const sent = redis.sent();
  expect(Object.values(secrets).filter((secret) => sent.includes(secret))).toEqual([]);
  expect(sent).toContain('small [masked] [masked]');
  expect([exit, p.read('settings.txt'), p.exists('notes.md')]).toEqual([0, 'set\n', false]);
  expect(stderr).toContain('agents.coder.env.SERVICE_KEY');
});
