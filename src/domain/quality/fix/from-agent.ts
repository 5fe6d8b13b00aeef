import { passesGate } from '../../beads/state.js';
import { lostChecks } from '../../checks/index.js';
import { IntentError } from '../../errors.js';
import { isFromCommand } from '../../import/stated.js';
import { applyEdit } from '../../replan/edit.js';
import type { Revision } from '../../shapes/bead.js';
import { clip, oneLine } from '../../text.js';
import { scoreBead } from '../index.js';
import { strengthOf } from '../strength.js';
import { editFor, readAnswers } from './answers.js';
import type { FixInput, FixQuestion } from './index.js';

const MOST_QUESTIONS = 100;
const MAX_ANSWER = 4000;

export function questionsPrompt(questions: readonly FixQuestion[], beads: readonly Revision[]): string {
  const asked = questions.slice(0, MOST_QUESTIONS);
  const ids = new Set(asked.map(({ key }) => key.split('/')[0]));
  const tasks = beads
    .filter(({ id }) => ids.has(id))
    .map(({ id, title, what, files, done_when }) => ({
      id,
      title,
      what: clip(what, 2000),
      files,
      done_when,
    }));
  return [
    `These tasks of the plan "${oneLine(beads[0]?.goal ?? '')}" cannot be checked yet. Read the project, change nothing, and answer what you can.`,
    `Tasks:\n${JSON.stringify(tasks, null, 1)}`,
    `Questions:\n${JSON.stringify(asked, null, 1)}`,
    'Reply with one JSON object that maps the key of a question to a line of text, or to a list of lines.',
    'Take expected values only from the task or the code. Leave out a question that only a person can answer.',
  ].join('\n\n');
}

function objection(key: string, value: unknown, { beads, spec, state }: FixInput): string | undefined {
  if (JSON.stringify(value).length > MAX_ANSWER) return 'it is too long';
  const [answer] = readAnswers(
    { [key]: value },
    beads.map(({ id }) => id),
  ).answers;
  const bead = beads.find(({ id }) => id === answer?.id);
  if (!answer || !bead) return undefined;
  if (passesGate(state, bead)) return 'the bead passes the gate, so nothing was asked about it';
  const next = applyEdit(bead, editFor(bead, answer), spec.profile);
  if (next.kind !== bead.kind && next.kind !== 'manual') return 'only a person may choose what proves a bead';
  const added = lostChecks(next.checks, bead.checks);
  if (added.some((check) => bead.suggested_commands?.some((run) => isFromCommand(check, run))))
    return 'only a person may accept a command from an import';
  if (added.some((check) => strengthOf(check) === 'hollow')) return 'its check cannot fail';
  return scoreBead(next).overall < scoreBead(bead).overall ? 'it lowers the score' : undefined;
}

/** Keeps those of an agent's answers that do no harm, and says why each other one is left out. */
export function vetAnswers(proposed: Record<string, unknown>, input: FixInput) {
  const kept = {} as Record<string, unknown>;
  const warnings = [] as string[];
  for (const [key, value] of Object.entries(proposed).slice(0, MOST_QUESTIONS)) {
    let why: string | undefined;
    try {
      why = objection(key, value, input);
    } catch (error) {
      if (!(error instanceof IntentError)) throw error;
      why = error.message;
    }
    if (why) warnings.push(`The agent's answer to ${oneLine(key, 60)} is left out: ${why}`);
    else kept[key] = value;
  }
  return { kept, warnings };
}
