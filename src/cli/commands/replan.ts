import { removeBead } from '../../app/replan/remove.js';
import { splitBead } from '../../app/replan/split.js';
import { criterionOf } from '../../domain/checks/index.js';
import { IntentError } from '../../domain/errors.js';
import type { Args, Handler, Terminal } from '../command.js';
import { agentChoice, beadRef, loadAnswers } from '../input.js';
import { beadTable } from '../render.js';

async function givenParts(args: Args, terminal: Terminal): Promise<unknown> {
  const file = args.text('parts');
  const lines = args.list('part');
  if (file !== undefined && lines)
    throw new IntentError('usage', 'Both --part and --parts are given.', 'Choose one.');
  return file === undefined ? lines : loadAnswers(file, terminal);
}

export const split: Handler = async (args, terminal) => {
  const result = await splitBead(terminal, {
    ...beadRef(args),
    ...agentChoice(args),
    parts: await givenParts(args, terminal),
    dry_run: args.flag('dry-run'),
    actor: args.text('as'),
  });
  const { bead, parts, dry_run, warnings } = result;
  const summary = `${bead.id} ${dry_run ? 'would be' : 'is'} split into ${parts.length} parts, and is judged after the last.`;
  const checks = parts.flatMap(({ id, checks }) => checks.map((check) => `${id}: ${criterionOf(check)}`));
  const next = parts.some(({ gated }) => gated)
    ? `intent quality ${bead.session} --fix`
    : `intent next ${bead.session} --claim`;
  return {
    data: result,
    text: () => [summary, beadTable([...parts, bead]), ...checks].join('\n'),
    next: dry_run ? undefined : next,
    warnings,
  };
};

export const remove: Handler = async (args, terminal) => {
  const undo = args.flag('undo');
  const result = await removeBead(terminal, {
    ...beadRef(args),
    reason: args.text('reason'),
    undo,
    actor: args.text('as'),
  });
  const { bead, rewired, warnings } = result;
  const summary = undo
    ? `${bead.id} is back, and is ${bead.status}.`
    : `${bead.id} is removed. Its history stays, and \`intent bead remove ${bead.id} --undo\` brings it back.`;
  const changes = rewired.map(
    ({ id, requires }) => `${id} now requires ${requires.join(', ') || 'nothing'}.`,
  );
  return {
    data: result,
    text: () => [summary, ...changes].join('\n'),
    next: `intent next ${bead.session} --claim`,
    warnings,
  };
};
