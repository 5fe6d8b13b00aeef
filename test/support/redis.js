import { spawn } from 'node:child_process';
import { once } from 'node:events';
import getPort from 'get-port';
import { Redis } from 'ioredis';
import { onTestFinished } from 'vitest';
import { project, scratch } from './project.js';
import { until } from './run.js';

/** A real server on a loopback port. `options` gives its extra arguments from that port. */
export async function redisServer(options = () => []) {
  const port = await getPort({ host: '127.0.0.1' });
  const dir = scratch();
  const server = {
    port,
    url: `redis://127.0.0.1:${port}`,
    async start() {
      const args = ['--port', port, '--bind', '127.0.0.1', '--dir', dir, '--save', '', ...options(port)];
      let output = '';
      server.child = spawn(process.env.REDIS_SERVER ?? 'redis-server', args.map(String));
      server.child.stdout.on('data', (text) => {
        output += text;
      });
      await once(server.child, 'spawn');
      await until(() => output.includes('Ready to accept'));
    },
    async kill() {
      if (server.child.kill('SIGKILL')) await once(server.child, 'exit');
    },
    /** Runs `work` with a client. */
    async use(work) {
      const client = new Redis(server.url, { maxRetriesPerRequest: null });
      return Promise.resolve(work(client)).finally(() => client.disconnect());
    },
  };
  onTestFinished(server.kill);
  await server.start();
  return server;
}

/** A clone of the project, with a worker started in it. */
export function startWorker(origin, url, args, options) {
  const clone = project();
  clone.git('clone', '-q', origin.dir, '.');
  return Object.assign(clone.start(['worker', '--queue', url, ...args], options), { clone });
}
