import { regenerateBeads, type RegenerateResult } from '../../app/regenerate/index.js';
import { findingsIn } from '../../domain/regenerate/marks.js';
import { oneLine, plural } from '../../domain/text.js';
import type { Handler } from '../command.js';
import { agentChoice } from '../input.js';
import { indent } from '../render.js';

const MOST_DIFFS = 20;

function diff({ bead, strategy, root_cause, changes }: RegenerateResult['regenerated'][number]): string {
  const fields = changes.flatMap(({ field, added, removed }) => [
    ...removed.map((line) => `- ${field}: ${line}`),
    ...added.map((line) => `+ ${field}: ${line}`),
  ]);
  const advice = findingsIn(bead.lesson).flatMap(({ heading, items }) => [
    `+ ${heading}:`,
    ...items.map((item) => item.trimEnd().replace(/^/gm, '+   ')),
  ]);
  const title = `${bead.id}: ${oneLine(bead.title, 100)} (revision ${bead.revision}, ${strategy})`;
  return [title, indent([root_cause, ...fields, ...advice].join('\n'))].join('\n');
}

function report({ dry_run, regenerated, created, stuck, waiting }: RegenerateResult): string {
  const hidden = regenerated.length - MOST_DIFFS;
  const count = plural(regenerated.length, 'bead');
  const blocks = [
    ...regenerated.slice(0, MOST_DIFFS).map(diff),
    ...(hidden > 0 ? [`… and ${hidden} more: use --json, or \`intent bead show ID\`.`] : []),
    ...created.map(
      ({ id, title, part_of }) => `New ${part_of ? `part of ${part_of},` : 'prerequisite'} ${id}: ${title}`,
    ),
    ...stuck.map(
      ({ prompt, decision }) =>
        `${decision ? `Asked a person (${decision.id})` : 'Would ask a person'}: ${prompt}`,
    ),
    ...waiting.map(({ bead_id, decision_id }) => `${bead_id} waits for an answer to ${decision_id}.`),
  ];
  if (blocks.length === 0) return 'No bead has a new failure or block to learn from.';
  return [
    ...blocks,
    dry_run ? `Would regenerate ${count}. Nothing was written.` : `Regenerated ${count}.`,
  ].join('\n\n');
}

function nextCommand({
  session,
  dry_run,
  regenerated,
  stuck,
  waiting,
}: RegenerateResult): string | undefined {
  if (dry_run) return undefined;
  const asked = stuck[0]?.decision?.id ?? waiting[0]?.decision_id;
  return regenerated.length === 0 && asked
    ? `intent decision show ${asked}`
    : `intent next ${session} --claim`;
}

export const regenerate: Handler = async (args, terminal) => {
  const result = await regenerateBeads(terminal, {
    session: args.required('session'),
    strategy: args.text('strategy'),
    dry_run: args.flag('dry-run'),
    ids: args.list('bead'),
    experiments: !args.flag('log-only'),
    ...agentChoice(args),
  });
  return { data: result, text: () => report(result), next: nextCommand(result), warnings: result.warnings };
};
