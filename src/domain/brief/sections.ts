// The sections that say what a bead asks for. The agent that does the work and the one that audits it read
// the same ones.
import { criterionOf, describeAction } from '../checks/index.js';
import type { Revision } from '../shapes/bead.js';
import type { Check } from '../shapes/check.js';
import type { Decision } from '../store/decision-log.js';
import { clip, code } from '../text.js';

const MAX_ITEMS = 60;
export const MAX_ITEM_LENGTH = 4000;
export const MAX_TEXT_LENGTH = 20_000;

/** A heading and its list, as blocks of Markdown. There are none if the list is empty. */
export function list(heading: string, items: readonly string[]): string[] {
  if (items.length === 0) return [];
  const lines = items
    .slice(0, MAX_ITEMS)
    .map((item) => `- ${clip(item, MAX_ITEM_LENGTH).trimEnd().replaceAll('\n', '\n  ')}`);
  const rest = items.length - lines.length;
  if (rest > 0) lines.push(`- … and ${rest} more: see \`intent bead show --json\` and the spec.`);
  return [`## ${heading}`, lines.join('\n')];
}

export function checkLine(check: Check): string {
  const headers =
    check.kind === 'http' ? check.steps.flatMap((step) => Object.entries(step.headers ?? {})) : [];
  const details = [
    ...(check.cwd ? [`in ${code(check.cwd)}`] : []),
    ...(check.kind === 'call' && check.imports ? [`from ${check.imports.map(code).join(', ')}`] : []),
    ...Object.entries(check.env ?? {}).map(([name, value]) => `with ${code(`${name}=${value}`)}`),
    ...headers.map(([name, value]) => `sending ${code(`${name}: ${value}`)}`),
  ];
  return [`${check.id} (${check.role}): ${criterionOf(check)}`, ...details].join(', ');
}

export function decisionLine({ id, prompt, answer }: Decision): string {
  if (!answer) return `${prompt} (${id}) is still open. Wait for it: \`intent decision await ${id}\`.`;
  return `${prompt} Decided: **${answer.choice}**${answer.note ? `. ${answer.note}` : ''}`;
}

/** The bead's description and its reasons, without its title. */
export function descriptionOf(bead: Revision): string[] {
  // An imported task's description opens with its title, which the brief has as its heading.
  const [opening = '', ...paragraphs] = bead.what.split('\n\n');
  const isTitle = opening === bead.title && !opening.includes('\n');
  const what = isTitle ? paragraphs.join('\n\n') : bead.what;
  return [
    ...(what ? [clip(what, MAX_TEXT_LENGTH)] : []),
    ...(bead.why && bead.why !== bead.goal ? [`Why: ${clip(bead.why, MAX_ITEM_LENGTH)}`] : []),
    `Project goal: ${clip(bead.goal, MAX_TEXT_LENGTH)}`,
  ];
}

/** What the bead requires, less whatever its checks or its lesson already say. */
export function requirementsOf(bead: Revision): string[] {
  const restated = new Set(bead.checks.map(criterionOf));
  const checked = bead.checks.some(
    (check) => check.role === 'main' && bead.input_example.includes(describeAction(check)),
  );
  const example =
    bead.input_example && !checked ? [`${code(bead.input_example)} gives ${code(bead.output_example)}`] : [];
  const isUnsaid = (line: string) => !bead.lesson?.restated?.includes(line);
  return [
    ...list(
      'Done when',
      bead.done_when.filter((criterion) => !restated.has(criterion)),
    ),
    ...list('Example', example),
    ...list(
      'Must return',
      bead.must_return.filter((value) => value !== bead.output_example),
    ),
    ...list('Must not', bead.must_not.filter(isUnsaid)),
    ...list('Edge cases', bead.edge_cases.filter(isUnsaid)),
  ];
}

/** What an agent should know of checks that no person chose. */
export function caveatsOf({ origin }: Revision): string[] {
  if (origin.kind !== 'fix') return [];
  return [
    "The checks may have been guessed from the task's words. If one does not fit the task, ask a person instead of bending the work to it.",
  ];
}
