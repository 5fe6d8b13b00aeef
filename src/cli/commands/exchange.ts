import { exportSession } from '../../app/export/index.js';
import { importPlan, type ImportResult } from '../../app/import/index.js';
import { describeExpectation } from '../../domain/checks/index.js';
import { MAX_PLAN_BYTES } from '../../domain/import/plan.js';
import { isFromCommand } from '../../domain/import/stated.js';
import { oneLine, plural } from '../../domain/text.js';
import type { Handler } from '../command.js';
import { agentChoice, readStdin } from '../input.js';
import { guardLines } from './proposed-guards.js';

const SHOWN = 20;

function firstOf(lines: string[]): string[] {
  const rest = lines.length - SHOWN;
  return rest > 0 ? [...lines.slice(0, SHOWN), `… and ${rest} more: --json lists them all.`] : lines;
}

const section = (heading: string, lines: string[]) =>
  lines.length === 0 ? [] : ['', `${heading}:`, ...firstOf(lines).map((line) => `  ${line}`)];

/** Describes an accepted command, with the result that its check expects if the plan states one. */
function asChecked(command: string, { beads }: ImportResult): string {
  const holder = beads.find(({ suggested_commands }) => suggested_commands?.includes(command));
  const check = holder?.checks.find((each) => isFromCommand(each, command));
  return check && Object.keys(check.expect).length > 0
    ? `${command}  (${describeExpectation(check)})`
    : command;
}

function summary(result: ImportResult, accepted: boolean): string {
  const { counts, format, session, changes } = result;
  const changed = Object.entries(changes).flatMap(([what, ids]) =>
    ids.length > 0 ? `${ids.length} ${what}` : [],
  );
  const gated = result.beads.filter((bead) => bead.gated).length;
  return [
    `Read ${plural(counts.read, 'task')} (${format}) into ${session}: ${plural(counts.beads, 'bead')}, ${changed.join(', ') || 'none changed'}.`,
    ...(counts.done > 0 ? [`  ${counts.done} finished in the plan, unverified until a check has run`] : []),
    ...(counts.skipped > 0 ? [`  ${counts.skipped} skipped`] : []),
    ...(gated > 0 ? [`  ${gated} under the quality gate`] : []),
    ...(result.background.length > 0
      ? [`  Kept as background: ${oneLine(result.background.join('; '), 400)}`]
      : []),
    ...section('Groups, which get no bead of their own', result.groups),
    ...section(
      'Not imported',
      result.not_understood.map(({ where, text, reason }) => `${where}: ${text} (${reason})`),
    ),
    ...section(
      accepted ? 'Commands accepted' : 'Commands kept as text. To make them checks, add --accept-commands',
      result.commands.map((command, index) =>
        oneLine(accepted && index < SHOWN ? asChecked(command, result) : command, 500),
      ),
    ),
    ...guardLines(result, '--accept-guards'),
  ].join('\n');
}

export const importCommand: Handler = async (args, terminal) => {
  const acceptCommands = args.flag('accept-commands');
  const path = args.required('path');
  const source = path === '-' ? { path: 'stdin', text: await readStdin(terminal, MAX_PLAN_BYTES) } : { path };
  const result = await importPlan(terminal, {
    ...source,
    ...agentChoice(args),
    session: args.text('session'),
    format: args.text('format'),
    force: args.flag('force'),
    acceptCommands,
    acceptGuards: args.flag('accept-guards'),
  });
  const { session, beads } = result;
  return {
    data: result,
    warnings: firstOf(result.warnings),
    text: () => summary(result, acceptCommands),
    next: beads.some(({ gated }) => gated) ? `intent quality ${session} --fix` : `intent status ${session}`,
  };
};

export const exportCommand: Handler = async (args, terminal) => {
  const data = await exportSession(terminal, args.required('session'), args.required('format'));
  return { data, text: () => data.content, raw: true };
};
