import * as v from 'valibot';
import { readCommand } from '../../checks/examples/command.js';
import { splitExample } from '../../checks/examples/index.js';
import { badAnswers, conform, foldKey, rejoin } from '../../conform.js';
import { IntentError, oneOf, unknownName } from '../../errors.js';
import { isJsonObject } from '../../json.js';
import { RUNNER_NAMES } from '../../packages/test-kit.js';
import type { BeadEdit } from '../../replan/edit.js';
import type { Revision } from '../../shapes/bead.js';
import { Name, parseShape, Texts } from '../../shapes/common.js';
import { oneLine } from '../../text.js';
import { isPath } from '../finding.js';
import { scoreBead } from '../index.js';
import { strengthOf } from '../strength.js';

export const RUNNER_KEY = 'test_runner';

const AnswerFields = v.partial(
  v.strictObject({
    title: Name,
    kind: Name,
    what: Name,
    example: Texts,
    check: Texts,
    files: Texts,
    done_when: Texts,
    edge_cases: Texts,
    accept: Texts,
  }),
);

/**
 * One answer about a bead. Without `about` it supplies the bead's check. With `about` it replaces the title,
 * or the vague word that `about` names.
 */
export interface FixAnswer {
  id: string;
  about?: string | undefined;
  value: unknown;
}

export function readAnswers(
  given: unknown,
  ids: readonly string[],
): { runner?: string; answers: FixAnswer[] } {
  if (!isJsonObject(given))
    throw badAnswers('The answers are not a map.', 'Give each under the key of its question.');
  const known = new Map(ids.map((id) => [id.toUpperCase(), id]));
  const read: ReturnType<typeof readAnswers> = { answers: [] };
  for (const [key, value] of Object.entries(given)) {
    const [name = '', about] = key.split(/\/(.*)/s);
    const id = known.get(name.trim().toUpperCase());
    if (value === null || value === '') continue;
    if (foldKey(key) === foldKey(RUNNER_KEY)) read.runner = oneOf('test runner', String(value), RUNNER_NAMES);
    else if (id) read.answers.push({ id, about, value });
    else throw unknownName('bead', name, ids, `A key is a bead's id, or ${RUNNER_KEY}.`);
  }
  return read;
}

/**
 * Decides from a line's form which field it belongs to. It may be an example, a command, a path, the number
 * of a suggested command, or a criterion.
 */
function fieldOf(line: string): keyof v.InferOutput<typeof AnswerFields> {
  if (/^\d+$/.test(line)) return 'accept';
  if (splitExample(line)) return 'example';
  if (!/\s/.test(line) && isPath(line) && !line.startsWith('./')) return 'files';
  return readCommand(line) ? 'check' : 'done_when';
}

const isWord = (value: unknown, word: string) =>
  typeof value === 'string' && value.trim().toLowerCase() === word;

function fieldsOf({ id, value }: FixAnswer): v.InferOutput<typeof AnswerFields> {
  const where = { code: 'invalid_answers', source: id, fix: 'Give a line of text, or a list of them.' };
  if (isJsonObject(value)) return parseShape(AnswerFields, conform(value, AnswerFields, `${id}.`), where);
  if (isWord(value, 'manual')) return { kind: 'manual' };
  const fields: Record<string, string[]> = {};
  const lines = parseShape(Texts, conform([value].flat().map(rejoin), Texts), where);
  for (const line of lines.map((each) => each.trim())) {
    const field = fieldOf(line);
    fields[field] ??= [];
    fields[field].push(line);
  }
  return fields;
}

function reworded(bead: Revision, about: string, text: string): BeadEdit {
  if (about.toLowerCase() === 'title') return { title: text };
  const found = scoreBead(bead).findings.find(({ word }) => word?.toLowerCase() === about.toLowerCase());
  if (!found?.word) return {};
  const literal = found.word.replace(/[^\w\s]/g, (char) => (char < '\u0080' ? `\\${char}` : char));
  const pattern = /^\[?NEEDS/i.test(found.word) ? `\\[?${literal}[^\\]]*\\]?` : `(?<!\\w)${literal}(?!\\w)`;
  const swap = (old: string) => old.replace(new RegExp(pattern, 'gi'), () => text);
  return {
    title: swap(bead.title),
    what: swap(bead.what),
    clear: ['done_when'],
    done_when: bead.done_when.map(swap),
  };
}

/** The edit that an answer asks for. No answer can remove a check. */
export function editFor(bead: Revision, answer: FixAnswer): BeadEdit {
  if (answer.about !== undefined) {
    const where = {
      code: 'invalid_answers',
      source: `${answer.id}/${answer.about}`,
      fix: 'Give the new words as text.',
    };
    return reworded(bead, answer.about, parseShape(Name, conform(answer.value, Name), where));
  }
  if (isWord(answer.value, 'tests')) return { checks: [{ kind: 'tests', expect: {} }] };
  const { example, check = [], accept, ...rest } = fieldsOf(answer);
  const checks = check.map((run) => ({ kind: 'command' as const, run: readCommand(run) ?? run, expect: {} }));
  const hollow = checks.find((draft) => strengthOf(draft) === 'hollow');
  if (hollow) {
    const message = `${bead.id}: "${oneLine(hollow.run)}" cannot fail, so it proves nothing.`;
    throw new IntentError('hollow_check', message, 'Give a test command, or an example with its result.');
  }
  return { ...rest, examples: example, checks, accept: accept?.map(Number) };
}
