import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Hono, type HonoRequest } from 'hono';
import { etag } from 'hono/etag';
import * as v from 'valibot';
import { locate } from '../adapters/store/workspace.js';
import { getProgress } from '../app/beads/progress.js';
import { waiveBead } from '../app/quality/waive.js';
import { approveBead } from '../app/review/approve.js';
import { beadDiff } from '../app/review/diff.js';
import { rejectBead } from '../app/review/reject.js';
import type { Context } from '../domain/context.js';
import { Name, parseShape, Text, Texts } from '../domain/shapes/common.js';
import { digest } from '../domain/text.js';
import { inboxView } from './inbox-view.js';
import { answer, regenerate } from './regeneration.js';
import { reviewView } from './review-view.js';
import { screenshotOf } from './screenshot.js';
import { storyView } from './story-view.js';
import { boardView, projectView } from './view.js';

/**
 * How long a view counts as fresh while no file changes. Claims expire, and workers come and go, without a
 * change to any log.
 */
const FRESH_MS = 5000;

/** Changes whenever a file in `.intent` does. Unlike a watcher, it works before the folder exists. */
function version(ctx: Context): string {
  const { dir } = locate(ctx);
  const stat = (path: string) => statSync(path, { throwIfNoEntry: false });
  const files = stat(dir)?.isDirectory()
    ? readdirSync(dir).filter((name) => /\.(?:cue|yaml)$/.test(name))
    : [];
  const states = files
    .map((name) => [name, stat(join(dir, name))] as const)
    .map(([name, file]) => [name, file?.size, file?.ctimeMs]);
  return digest([states, Math.floor(ctx.now().getTime() / FRESH_MS)]);
}

async function body<E extends v.ObjectEntries>(request: HonoRequest, entries: E) {
  const fix = `Send a JSON object with ${Object.keys(entries).join(', ')}.`;
  const given: unknown = await request.json().catch(() => null);
  return parseShape(v.strictObject(entries), given, { code: 'usage', source: 'The request', fix });
}

/** The board's routes. For safety, none of them accepts a check or a command, and none runs one. */
export function api(ctx: Context) {
  const session = (request: HonoRequest) => request.query('session') || undefined;
  const bead = (request: HonoRequest) => ({ id: request.query('id') ?? '', session: session(request) });
  const judged = { id: Name, session: Name, report: v.optional(Name) };
  return new Hono()
    .use(etag())
    .get('/project', (c) => c.json({ ...projectView(ctx), version: version(ctx) }))
    .get('/board', async (c) => c.json(await boardView(ctx, session(c.req))))
    .get('/inbox', async (c) => c.json(await inboxView(ctx)))
    .get('/progress', async (c) => c.json(await getProgress(ctx, session(c.req))))
    .get('/review', async (c) => c.json(await reviewView(ctx, session(c.req))))
    .get('/bead', async (c) => c.json(await storyView(ctx, bead(c.req))))
    .get('/diff', async (c) => c.json(await beadDiff(ctx, bead(c.req))))
    .get('/screenshot', async (c) => {
      const png = await screenshotOf(ctx, bead(c.req), c.req.query('path') ?? '');
      return c.body(new Uint8Array(png), 200, { 'Content-Type': 'image/png' });
    })
    .post('/approve', async (c) => c.json(await approveBead(ctx, await body(c.req, judged))))
    .post('/reject', async (c) =>
      c.json(await rejectBead(ctx, await body(c.req, { ...judged, reason: Text }))),
    )
    .post('/resolve', async (c) => {
      const { id, ...given } = await body(c.req, { id: Name, choice: Text, note: v.optional(Text) });
      return c.json(await answer(ctx, id, given));
    })
    .post('/regenerate', async (c) => {
      const request = await body(c.req, {
        session: Name,
        ids: v.optional(Texts),
        strategy: v.optional(Name),
      });
      return c.json(await regenerate(ctx, request));
    })
    .post('/waive', async (c) =>
      c.json(await waiveBead(ctx, await body(c.req, { id: Name, session: Name, reason: Text }))),
    );
}
