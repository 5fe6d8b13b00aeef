import { relative } from 'node:path';
import {
  interview,
  interviewQuestions,
  type InterviewResult,
  type Questionnaire,
} from '../../app/interview/index.js';
import { IntentError } from '../../domain/errors.js';
import { plural } from '../../domain/text.js';
import type { Handler, Outcome, Terminal } from '../command.js';
import { loadAnswers } from '../input.js';
import { guardLines } from './proposed-guards.js';

function listQuestions(data: Questionnaire): Outcome {
  const entries = data.questions.map(({ key, prompt, example, list, required }) => {
    const marks = [list && 'a list', required && 'required'].filter(Boolean).join(', ');
    return `${key}${marks && ` (${marks})`}: ${prompt}\n    e.g. ${example}`;
  });
  return {
    data,
    text: () => entries.join('\n'),
    next: `intent interview --profile ${data.profile} --answers answers.yaml`,
  };
}

function report(result: InterviewResult, { cwd }: Terminal): Outcome {
  const { session, path, spec, assumed, warnings } = result;
  const { service, imports, ...commands } = assumed;
  const settings = Object.entries({
    ...commands,
    imports: imports?.join(', '),
    'service (on $PORT)': service?.start,
  });
  return {
    data: result,
    warnings,
    text: () =>
      [
        `Wrote ${relative(cwd, path)}: ${plural(spec.behaviors.length, 'behaviour')}, profile ${spec.profile}.`,
        ...settings.flatMap(([name, value]) => (value ? `  ${name}: ${value}` : [])),
        ...guardLines(result, '--accept-guards --force'),
      ].join('\n'),
    next: `intent beads ${session}`,
  };
}

export const run: Handler = async (args, terminal) => {
  const options = {
    session: args.text('session'),
    profile: args.text('profile'),
    light: args.flag('light'),
    force: args.flag('force'),
    acceptGuards: args.flag('accept-guards'),
  };
  if (args.flag('questions')) return listQuestions(await interviewQuestions(terminal, options));
  const file = args.text('answers');
  if (file !== undefined) {
    const answers = await loadAnswers(file, terminal);
    return report(await interview(terminal, { ...options, answers }), terminal);
  }
  if (!terminal.interactive) {
    await interviewQuestions(terminal, options);
    throw new IntentError(
      'no_terminal',
      'There is no terminal in which to ask the questions.',
      'List them with --questions, then pass the answers as JSON or YAML with --answers FILE.',
    );
  }
  const { interviewAtTerminal } = await import('./interview-prompts.js');
  return report(await interviewAtTerminal(terminal, options), terminal);
};
