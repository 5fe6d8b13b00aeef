import { checkFromExample } from '../beads/generate.js';
import { contentOf } from '../beads/merge.js';
import { exampleToCheck, splitExample } from '../checks/examples/index.js';
import {
  criterionOf,
  importsOfCalls,
  lostChecks,
  toCheck,
  withChecks,
  withImports,
} from '../checks/index.js';
import { withoutLostTest } from '../checks/test-criteria.js';
import { IntentError, oneOf, unknownName } from '../errors.js';
import { acceptedCheck } from '../import/commands.js';
import type { BeadContent } from '../shapes/bead.js';
import type { CheckDraft } from '../shapes/check.js';
import { KINDS, type Profile } from '../shapes/spec.js';
import { oneLine, unique } from '../text.js';

const LISTS = ['done_when', 'files', 'edge_cases', 'must_return', 'must_not', 'requires'] as const;
const CLEARABLE = [...LISTS, 'checks'] as const;

/** A change to a bead. Text fields replace; lists are added to, after `clear` has emptied them. */
export interface BeadEdit extends Partial<
  Pick<BeadContent, 'title' | 'what' | 'why' | 'effort' | 'priority' | 'checkpoint' | (typeof LISTS)[number]>
> {
  kind?: string;
  /** `input -> output` texts, which become main checks. */
  examples?: string[];
  /** The same, for checks that agents are not shown. */
  hidden_examples?: string[];
  checks?: CheckDraft[];
  /** What new calls import. Left out, they import what the bead's other calls do. */
  imports?: string[] | undefined;
  /** Positions, from 1, of the imported commands to accept as checks. */
  accept?: number[];
  remove_checks?: string[];
  clear?: string[];
}

function exampleOf(text: string, profile: Profile) {
  const example = splitExample(text);
  const check = example && exampleToCheck(example, profile);
  if (example && check) return { ...example, check };
  throw new IntentError(
    'not_checkable',
    `"${oneLine(text)}" cannot become a check.`,
    `Write what to run, an arrow and the result, such as 'node slug.js "A b" -> a-b'.`,
  );
}

function accepted(bead: BeadContent, position: number): CheckDraft {
  const run = bead.suggested_commands?.[position - 1];
  if (run !== undefined) return acceptedCheck({ ...bead, description: bead.what }, run);
  const message = `The bead has no suggested command ${position}.`;
  throw new IntentError('command_not_found', message, '`intent bead show` lists them.');
}

export function applyEdit(bead: BeadContent, edit: BeadEdit, profile: Profile): BeadContent {
  const cleared = new Set(edit.clear?.map((field) => oneOf('field', field, CLEARABLE)));
  const ids = bead.checks.map(({ id }) => id);
  const removed = new Set(edit.remove_checks?.map((id) => id.toLowerCase()));
  for (const id of removed)
    if (!ids.some((known) => known.toLowerCase() === id)) throw unknownName('check', id, ids);

  const examples = edit.examples?.map((text) => exampleOf(text, profile)) ?? [];
  const hidden = edit.hidden_examples?.map((text) => exampleOf(text, profile)) ?? [];
  const drafts = [
    ...examples.map(({ check }) => check),
    ...hidden.map(({ check }) => ({ ...check, hidden: true })),
    ...(edit.checks ?? []),
    ...(edit.accept ?? []).map((position) => accepted(bead, position)),
  ];
  const edges = edit.edge_cases?.flatMap((text) => checkFromExample(text, profile) ?? []) ?? [];
  const added = [...drafts, ...edges.map((draft): CheckDraft => ({ ...draft, role: 'edge' }))];
  const checks = withChecks(
    cleared.has('checks') ? [] : bead.checks.filter(({ id }) => !removed.has(id.toLowerCase())),
    added.map((draft) => toCheck(withImports(draft, edit.imports ?? importsOfCalls(bead.checks)))),
  );

  const next = { ...contentOf(bead), checks };
  const kept = withoutLostTest(bead, checks);
  for (const field of LISTS)
    next[field] = unique([...(cleared.has(field) ? [] : kept[field]), ...(edit[field] ?? [])]);
  next.title = edit.title ?? bead.title;
  next.what = edit.what ?? (bead.what === bead.title ? next.title : bead.what);
  next.kind = edit.kind === undefined ? bead.kind : oneOf('kind', edit.kind, KINDS);
  next.checkpoint = edit.checkpoint ?? bead.checkpoint;
  next.why = edit.why ?? bead.why;
  next.effort = edit.effort ?? bead.effort;
  next.priority = edit.priority ?? bead.priority;

  // Some criteria and the bead's example only restate its checks, so update them to match the new checks.
  const lost = new Set(lostChecks(bead.checks, checks).map(criterionOf));
  next.done_when = next.done_when.filter((criterion) => !lost.has(criterion));
  if (next.done_when.length === 0)
    next.done_when = checks.filter(({ role }) => role === 'main').map(criterionOf);
  const shown = exampleToCheck({ input: bead.input_example, output: bead.output_example }, profile);
  if (!bead.input_example || (shown && lost.has(criterionOf(toCheck(shown))))) {
    const [{ input, output } = { input: '', output: '' }] = examples;
    next.must_return = unique([
      ...next.must_return.filter((value) => value !== bead.output_example),
      ...(output ? [output] : []),
    ]);
    next.input_example = input;
    next.output_example = output;
  }
  return next;
}
