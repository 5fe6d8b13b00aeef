// Cuts a bead into parts. The bead stays, with all its checks, and is judged when its last part is completed.
import * as v from 'valibot';
import { checkFromExample } from '../beads/generate.js';
import { contentOf } from '../beads/merge.js';
import { splitExample } from '../checks/examples/index.js';
import { criterionOf, describeAction, importsOfCalls } from '../checks/index.js';
import { conform, rejoin } from '../conform.js';
import { IntentError, unknownName } from '../errors.js';
import { isJsonObject } from '../json.js';
import { isOwn } from '../regenerate/marks.js';
import type { BeadContent, Revision } from '../shapes/bead.js';
import type { Check, CheckDraft } from '../shapes/check.js';
import { Name, parseShape, Texts } from '../shapes/common.js';
import type { Profile } from '../shapes/spec.js';
import { code, oneLine } from '../text.js';
import { applyEdit } from './edit.js';

const MOST_PARTS = 20;
const CHECK_ID = /^c-[0-9a-f]{6}/i;
const HOW_TO_GIVE = `Give each as --part 'TITLE: INPUT -> OUTPUT', list them in a file for --parts, or ask an agent with --agent.`;

const Part = v.strictObject({
  title: Name,
  what: v.optional(Name),
  /** Each is `input -> output`. */
  examples: v.optional(Texts),
  /** Each is a command that must exit 0, or the id of one of the split bead's checks. */
  checks: v.optional(Texts),
  files: v.optional(Texts),
  done_when: v.optional(Texts),
});
export type Part = v.InferOutput<typeof Part>;

/** The content that every part starts from. `position` is such as "1 of 3". */
export function blankPart(parent: Revision, title: string, position: string): BeadContent {
  return {
    ...contentOf(parent),
    title,
    what: title,
    why: `It is part ${position} of ${parent.id}, whose other parts have their own beads. The whole task: ${parent.what}`,
    kind: undefined,
    checks: [],
    done_when: [],
    edge_cases: [],
    input_example: '',
    output_example: '',
    must_return: [],
    must_not: parent.must_not.filter((line) => !isOwn(line)),
    suggested_commands: undefined,
    source: undefined,
  };
}

/** The checks that a part may take over. A hidden one stays with the split bead, where it stays hidden. */
const sharedChecks = (parent: Revision) =>
  parent.checks.filter(({ role, hidden }) => role !== 'guard' && !hidden);

const partForCheck = (check: Check): Part => ({
  title: `Make ${code(oneLine(describeAction(check), 100))} pass`,
  checks: [check.id],
  done_when: [criterionOf(check)],
});

/** A line is the id of one of the split bead's checks, an example with a name, or a title alone. */
function partForLine(parent: Revision, line: string, profile: Profile): Part {
  const check = sharedChecks(parent).find(({ id }) => id === line.toLowerCase());
  if (check) return partForCheck(check);
  if (CHECK_ID.test(line)) return { title: line, checks: [line] };
  const example = checkFromExample(line, profile) && splitExample(line);
  return example ? { title: example.name ?? line, examples: [line] } : { title: line };
}

/** Reads a list of lines and maps. With none given, each of the split bead's checks makes a part. */
export function readParts(parent: Revision, given: unknown, profile: Profile): Part[] {
  const listed = isJsonObject(given) ? given.parts : given;
  if (given !== undefined && !Array.isArray(listed))
    throw new IntentError('bad_parts', 'The parts are not a list.', HOW_TO_GIVE);
  const read = (item: unknown, index: number): Part => {
    const entry = isJsonObject(item) && 'title' in item ? item : rejoin(item);
    const fields = typeof entry === 'string' ? partForLine(parent, entry.trim(), profile) : entry;
    const fix = `A part is a line, or a map of ${Object.keys(Part.entries).join(', ')}.`;
    const where = { code: 'bad_parts', source: `Part ${index + 1}`, fix };
    return parseShape(Part, conform(fields, Part, `parts.${index}.`), where);
  };
  const parts = Array.isArray(listed) ? listed.map(read) : sharedChecks(parent).map(partForCheck);
  if (parts.length >= 2 && parts.length <= MOST_PARTS) return parts;
  const counted = given === undefined ? `${parent.id} has checks for` : 'there are';
  const message = `A split needs from 2 to ${MOST_PARTS} parts, and ${counted} ${parts.length}.`;
  throw new IntentError('bad_parts', message, HOW_TO_GIVE);
}

function checkNamed(parent: Revision, text: string): CheckDraft {
  const shared = sharedChecks(parent);
  const own = shared.find((check) => check.id === text.toLowerCase() || describeAction(check) === text);
  if (own) return { ...own, role: 'main' };
  if (!CHECK_ID.test(text)) return { kind: 'command', run: text, expect: {} };
  const ids = shared.map(({ id }) => id);
  throw unknownName('check', text, ids, `\`intent bead show ${parent.id}\` lists them.`);
}

/** Makes a bead of each part. Each requires the one before it, since they are likely to share files. */
export function beadsOfParts(
  parent: Revision,
  parts: readonly Part[],
  profile: Profile,
  mint: () => string,
): Omit<Revision, 'revision'>[] {
  const ids = parts.map(() => mint());
  return parts.map(({ checks = [], ...part }, index) => {
    const position = `${index + 1} of ${parts.length}`;
    const edit = {
      ...part,
      imports: importsOfCalls(parent.checks),
      // The parts of a fix are not fixes themselves. A fix must add a test for its bug, and that is required
      // once of the split bead, not of each part.
      kind: parent.kind === 'fix' ? undefined : parent.kind,
      checks: checks.map((text) => checkNamed(parent, text)),
      requires: ids.slice(0, index).slice(-1),
      clear: part.files?.length ? ['files'] : [],
    };
    return {
      ...applyEdit(blankPart(parent, part.title, position), edit, profile),
      id: ids[index] as string,
      origin: { kind: 'add', reason: `part ${position} of ${parent.id}` },
      part_of: parent.id,
    };
  });
}

/** The prompt that asks an agent to split a bead. The caller must remove the bead's hidden checks first. */
export function splitPrompt(bead: Revision): string {
  const { id, title, what, files, done_when, edge_cases, must_not } = bead;
  const checks = sharedChecks(bead).map((check) => ({ id: check.id, passes_when: criterionOf(check) }));
  const task = { id, title, what, files, done_when, edge_cases, must_not, checks };
  return [
    `This task of the plan "${oneLine(bead.goal)}" is too large for one attempt. Read the project, change nothing, and cut the task into 2 to 5 parts that are done in order and together do all of it.`,
    JSON.stringify(task, null, 1),
    'Reply with one JSON object: {"parts": [{"title": "…", "what": "…", "files": ["…"], "examples": ["…"], "checks": ["…"]}]}.',
    'Each part needs an example or a check that fails now, and passes once that part is done. An example is a command, a call or a request, an arrow, and its exact result, such as `node slug.js "A b" -> a-b`. A check is the id of one of the checks above, or a test command.',
    'Take expected values only from the task or the code.',
  ].join('\n\n');
}
