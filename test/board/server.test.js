import { expect, test } from 'vitest';
import { served, startBoard } from '../support/board.js';
import { project } from '../support/project.js';

test('every read and write needs the token, and the board itself as Host and Origin', async () => {
  const { at, board, send } = await served();
  const authorization = `Bearer ${board.token}`;
  const waiver = { id: 'DEMO-001', session: 'demo', reason: 'Trust me' };
  const routes = [
    ...['project', 'board', 'inbox', 'progress', 'review'].map((path) => [path]),
    ...['bead', 'diff', 'screenshot'].map((path) => [`${path}?id=DEMO-001`]),
    ...['resolve', 'regenerate', 'waive', 'approve', 'reject'].map((path) => [path, waiver]),
  ];
  for (const [path, body] of routes) {
    for (const [status, headers] of [
      [401, {}],
      [401, { authorization: `Bearer ${'0'.repeat(48)}` }],
      [403, { authorization, host: `other.example:${board.port}` }],
      [403, { authorization, origin: 'http://other.example' }],
      [403, { authorization, origin: 'http://127.0.0.1:1' }],
      [403, { authorization, origin: 'null' }],
    ])
      expect(await send(path, { body, headers }), path).toEqual({ status, error: expect.any(Object) });
  }
  expect(at.exists('.intent/feedback-demo.cue')).toBe(false);
  const page = await fetch(`http://127.0.0.1:${board.port}/`);
  expect(page.headers.get('content-security-policy')).toContain("default-src 'self'");
  expect(await page.text()).not.toContain(board.token);
  expect((await send('waive', { body: waiver })).status).toBe(200);
});

test('a request cannot carry a check, and errors have the code and fix of the CLI', async () => {
  const { at, send } = await served();
  expect(await send('regenerate', { body: { session: 'demo', check: 'node slug.js' } })).toMatchObject({
    status: 400,
    error: { message: expect.stringContaining('check is not a known field') },
  });
  expect((await send('bead?id=DEMO-9')).error).toEqual((await at.json(['bead', 'show', 'DEMO-9'])).error);
  expect(await send('regenerate', { body: { session: 'demo', ids: ['DEMO-001'] } })).toEqual({
    status: 200,
    regenerated: 0,
    asked: 0,
    notes: ['There is no new failure or block to learn from.'],
  });
  expect((await send('board?session=../x')).error.code).toBe('bad_session_name');
});

test('a busy or impossible port gets a clear message', async () => {
  const at = project();
  const { port } = await startBoard(at);
  expect(await at.json(['board', '--port', String(port)])).toMatchObject({
    exit: 2,
    error: { code: 'port_busy', message: `Port ${port} is already in use.` },
  });
  expect((await at.json(['board', '--port', '70000'])).error.code).toBe('bad_port');
});

test('without --port, two boards each get a port', async () => {
  const at = project();
  const first = await startBoard(at, []);
  const second = await startBoard(at, []);
  expect(second.port).not.toBe(first.port);
});
