import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { vi } from 'vitest';
import { project } from './project.js';

/** Starts the board on a free port, and gives its address and its process. */
export async function startBoard(at, port = ['--port', '0']) {
  const running = at.start(['board', ...port, '--json']);
  const { data } = await vi.waitFor(() => JSON.parse(running.stdout), 30_000);
  return { ...data, token: new URL(data.url).searchParams.get('token'), running };
}

/** A project of two beads with its board running, and `send` to call the board's API. */
export async function served() {
  const at = project({ 'slug.js': 'console.log(process.argv[2]);' });
  const behavior = (n) => ({
    key: `k${n}`,
    name: `Rule ${n}`,
    input: `node slug.js ${n}`,
    output: 'a',
    files: ['slug.js'],
  });
  const behaviors = [1, 2].map(behavior);
  await at.plan({ behaviors });
  const board = await startBoard(at);
  /** Unlike fetch, this can set Host. */
  const send = async (path, { body, headers = { authorization: `Bearer ${board.token}` } } = {}) => {
    const options = { host: '127.0.0.1', port: board.port, path: `/api/${path}`, headers };
    const [reply] = await once(
      request({ ...options, method: body ? 'POST' : 'GET' }).end(body && JSON.stringify(body)),
      'response',
    );
    return { status: reply.statusCode, ...(await json(reply)) };
  };
  return { at, board, send, behaviors };
}
