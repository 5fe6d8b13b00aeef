import { beadHistory } from '../app/beads/history.js';
import { showBead } from '../app/beads/show.js';
import type { BeadRef } from '../app/store/session.js';
import type { Bead } from '../domain/beads/state.js';
import { criterionOf } from '../domain/checks/index.js';
import type { Context } from '../domain/context.js';
import { findingsIn } from '../domain/regenerate/marks.js';
import { workView } from './review-view.js';

/** A revision as lines, for the page to compare with the one before. */
function linesOf(bead: Bead): string[] {
  const fields = {
    title: bead.title,
    what: bead.what === bead.title ? '' : bead.what,
    why: bead.why,
    example: bead.input_example && `${bead.input_example} -> ${bead.output_example}`,
    check: bead.checks.map((check) => `${criterionOf(check)} (${check.role})`),
    'done when': bead.done_when,
    file: bead.files,
    requires: bead.requires,
    'must return': bead.must_return,
    'must not': bead.must_not,
    'edge case': bead.edge_cases,
    effort: bead.effort,
    priority: String(bead.priority),
    retired: bead.retired ? 'yes' : '',
    cause: bead.lesson?.root_cause ?? '',
    ...Object.fromEntries(
      findingsIn(bead.lesson).map(({ heading, items }) => [heading.toLowerCase(), items]),
    ),
  };
  return Object.entries(fields).flatMap(([name, value]) =>
    [value].flat().flatMap((text) => (text ? `${name}: ${text}` : [])),
  );
}

export async function storyView(ctx: Context, ref: BeadRef) {
  const { revisions, ...history } = await beadHistory(ctx, ref);
  const { brief } = await showBead(ctx, ref);
  return {
    ...history,
    brief,
    work: await workView(ctx, ref),
    revisions: revisions.map((bead) => {
      const { revision, at, actor, origin, quality } = bead;
      return { revision, at, actor, origin, score: quality.overall, lines: linesOf(bead) };
    }),
  };
}

export type StoryView = Awaited<ReturnType<typeof storyView>>;
