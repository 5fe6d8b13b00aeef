import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { bearerAuth } from 'hono/bearer-auth';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { secureHeaders } from 'hono/secure-headers';
import { asProblem, errorCode } from '../adapters/errors.js';
import { MB } from '../adapters/files/read.js';
import type { Context } from '../domain/context.js';
import { EXIT, IntentError } from '../domain/errors.js';
import { api } from './api.js';

const HOST = '127.0.0.1';
const USUAL_PORT = 4747;
const ASSETS = {
  'index.html': 'text/html',
  'main.js': 'text/javascript',
  'layout.js': 'text/javascript',
  'main.css': 'text/css',
  'icon.svg': 'image/svg+xml',
};

const refusal = (code: string, message: string, fix = 'Open the address that `intent board` printed.') => ({
  error: { code, message, fix },
});

function createApp(ctx: Context, token: string) {
  const self = ["'self'"];
  const none = ["'none'"];
  const badToken = { message: refusal('bad_token', "This address lacks the running board's token.") };
  const app = new Hono()
    .use(
      secureHeaders({
        contentSecurityPolicy: {
          defaultSrc: self,
          imgSrc: [...self, 'blob:'],
          baseUri: none,
          formAction: none,
          frameAncestors: none,
        },
        strictTransportSecurity: false,
      }),
    )
    // The host name is checked, since another site could point its own name at this machine and so share an
    // origin with the board. The port is not checked, so that a forwarded one works.
    .use(async (c, next) => {
      const host = c.req.header('host') ?? '';
      const origin = c.req.header('origin');
      const ours =
        /^(?:127\.0\.0\.1|localhost)(?::\d+)?$/i.test(host) &&
        (origin ?? `http://${host}`) === `http://${host}`;
      if (!ours) return c.json(refusal('forbidden', 'The board answers only its own page.'), 403);
      c.header('Cache-Control', 'no-store');
      return next();
    })
    .use(
      '/api/*',
      bearerAuth({
        token,
        noAuthenticationHeader: badToken,
        invalidAuthenticationHeader: badToken,
        invalidToken: badToken,
      }),
      bodyLimit({
        maxSize: MB,
        onError: (c) =>
          c.json(refusal('too_large', 'A request is limited to 1 MB.', 'Shorten the text.'), 413),
      }),
    )
    .route('/api', api(ctx))
    .onError((thrown, c) => {
      if (thrown instanceof HTTPException) return thrown.getResponse();
      const { code, message, fix, exit } = asProblem(thrown);
      return c.json(refusal(code, message, fix), exit === EXIT.usage ? 400 : 500);
    });
  for (const [file, type] of Object.entries(ASSETS)) {
    const text = readFileSync(join(import.meta.dirname, 'board', file), 'utf8');
    app.get(file === 'index.html' ? '/' : `/${file}`, (c) =>
      c.body(text, 200, { 'Content-Type': `${type}; charset=utf-8` }),
    );
  }
  return app;
}

/** Starts the board, which runs until the context is aborted. Without a port, it takes a free one. */
export async function serveBoard(ctx: Context, wanted?: number): Promise<{ url: string; port: number }> {
  if (wanted !== undefined && !(Number.isInteger(wanted) && wanted >= 0 && wanted <= 65_535))
    throw new IntentError('bad_port', `${wanted} is not a port.`, 'Give a whole number up to 65535.');
  const token = randomBytes(24).toString('hex');
  const server = createServer(getRequestListener(createApp(ctx, token).fetch));
  const { default: getPort } = await import('get-port');
  const asked = wanted ?? (await getPort({ port: USUAL_PORT, host: HOST }));
  try {
    await once(server.listen(asked, HOST), 'listening');
  } catch (error) {
    const fix = 'Choose another with --port, or leave --port out to get a free one.';
    if (errorCode(error) === 'EADDRINUSE')
      throw new IntentError('port_busy', `Port ${asked} is already in use.`, fix);
    if (errorCode(error) === 'EACCES')
      throw new IntentError('bad_port', `You may not listen on port ${asked}.`, fix);
    throw error;
  }
  ctx.signal?.addEventListener('abort', () => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return { url: `http://${HOST}:${port}/?token=${token}`, port };
}
