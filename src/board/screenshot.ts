import { readKeptScreenshot } from '../adapters/store/kept-logs.js';
import { locate } from '../adapters/store/workspace.js';
import { beadHistory } from '../app/beads/history.js';
import type { BeadRef } from '../app/store/session.js';
import type { Context } from '../domain/context.js';
import { IntentError } from '../domain/errors.js';

/** The picture at `path`, if a report of this bead names it and this checkout has kept it. */
export async function screenshotOf(ctx: Context, ref: BeadRef, path: string): Promise<Buffer> {
  const { bead, feedback } = await beadHistory(ctx, ref);
  const isNamed = feedback.some(({ checks }) => checks.some(({ screenshot }) => screenshot === path));
  const png = isNamed ? readKeptScreenshot(locate(ctx), path) : undefined;
  if (png) return png;
  throw new IntentError(
    'no_screenshot',
    `This checkout has no such picture for ${bead.id}.`,
    'Only the checkout that ran a check keeps its picture, for 30 days.',
  );
}
