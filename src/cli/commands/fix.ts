import { fixQuality, type FixRequest, type FixResult } from '../../app/quality/fix.js';
import { IntentError } from '../../domain/errors.js';
import { oneLine, plural } from '../../domain/text.js';
import type { Handler, Terminal } from '../command.js';
import { agentChoice, loadAnswers } from '../input.js';
import { gateFailure } from './gate-failure.js';

const fixLines = ({ fixed }: FixResult) =>
  fixed.flatMap(({ bead_id, title, kind, score, checks }) => [
    `${bead_id}  ${score.before} → ${score.after}  ${oneLine(title, 100)}${kind ? ` (${kind})` : ''}`,
    ...checks.map((check) => `    ${check}`),
  ]);

function report(result: FixResult): string {
  const { fixed, questions, dry_run } = result;
  const asked = questions.map(({ key, prompt, example }) => `${key}: ${prompt}\n    e.g. ${example}`);
  const count = plural(fixed.length, 'bead');
  return [
    ...fixLines(result),
    dry_run ? `Would revise ${count}. Nothing was written.` : `Revised ${count}.`,
    ...(asked.length > 0 ? ['', '# Questions', ...asked] : []),
  ].join('\n');
}

/** Shows the proposals, then stores each answer as it comes, so that stopping loses nothing. */
async function askInteractively(terminal: Terminal, request: FixRequest): Promise<FixResult> {
  const { agree, line, warn } = await import('../prompts.js');
  const { session } = request;
  const preview = await fixQuality(terminal, { session, dry_run: true });
  terminal.progress(fixLines(preview).join('\n'));
  if (
    preview.fixed.length > 0 &&
    !(await agree(`Give ${plural(preview.fixed.length, 'bead')} these checks?`))
  )
    return preview;
  let result = await fixQuality(terminal, request);
  const fixed = [...result.fixed];
  const skipped = new Set<string>();
  const settled = {} as Record<string, string>;
  for (;;) {
    const open = result.questions.filter(({ key }) => !skipped.has(key));
    const [question] = open;
    for (const warning of result.warnings.splice(0)) warn(warning);
    if (!question) return { ...result, fixed: fixed.slice(preview.fixed.length) };
    const answer = await line(
      `(${open.length} left) ${question.key}: ${question.prompt}`,
      `e.g. ${question.example}; Enter skips`,
    );
    if (answer === '') skipped.add(question.key);
    try {
      result = await fixQuality(terminal, { session, answers: { ...settled, [question.key]: answer } });
      fixed.push(...result.fixed);
      if (question.key === 'test_runner') settled.test_runner = answer;
    } catch (error) {
      if (!(error instanceof IntentError)) throw error;
      warn(`${error.message} ${error.fix}`);
    }
  }
}

export const fix: Handler = async (args, terminal) => {
  const file = args.text('answers');
  const request = { session: args.required('session'), dry_run: args.flag('dry-run'), ...agentChoice(args) };
  const answers = file === undefined ? undefined : await loadAnswers(file, terminal);
  const talks = terminal.interactive && file === undefined && !request.dry_run;
  const result = await (talks
    ? askInteractively(terminal, request)
    : fixQuality(terminal, { ...request, answers }));
  const again = `intent quality ${result.session} --fix`;
  const advice = result.dry_run
    ? `Run \`${again}\`.`
    : `Put the answers under their keys in a YAML or JSON file, and run \`${again} --answers FILE\`.`;
  return {
    data: result,
    text: () => report(result),
    warnings: result.warnings,
    next: `intent next ${result.session} --claim`,
    failure: gateFailure(result, advice),
  };
};
