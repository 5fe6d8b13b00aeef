import { releaseBead } from '../../app/beads/claim.js';
import { showBead } from '../../app/beads/show.js';
import { waiveBead } from '../../app/quality/waive.js';
import { addBead, editBead } from '../../app/replan/edit.js';
import { approveBead } from '../../app/review/approve.js';
import type { Bead } from '../../domain/beads/state.js';
import type { BeadEdit } from '../../domain/replan/edit.js';
import { CheckDraft } from '../../domain/shapes/check.js';
import { parseShape } from '../../domain/shapes/common.js';
import type { Args, Handler } from '../command.js';
import { beadRef, parseJsonOption } from '../input.js';
import { beadTable } from '../render.js';

const nextFor = ({ gated, session }: Bead) =>
  gated ? `intent quality ${session}` : `intent next ${session} --claim`;

function editFrom(args: Args): BeadEdit {
  const where = {
    code: 'bad_check',
    source: 'The check',
    fix: 'docs/checks.md gives the fields of each kind.',
  };
  const checks = [
    ...(args.list('check') ?? []).map((run) => ({ kind: 'command', run })),
    ...(args.list('check-json') ?? []).map((text) => parseJsonOption('check-json', text)),
  ];
  return {
    title: args.text('title'),
    kind: args.text('kind'),
    what: args.text('what'),
    why: args.text('why'),
    effort: args.text('effort'),
    priority: args.number('priority'),
    examples: args.list('example'),
    hidden_examples: args.list('hidden-example'),
    checks: checks.map((check) => parseShape(CheckDraft, check, where)),
    files: args.list('file'),
    done_when: args.list('done-when'),
    edge_cases: args.list('edge-case'),
    must_return: args.list('must-return'),
    must_not: args.list('must-not'),
    requires: args.list('requires'),
    accept: args.list('accept')?.map(Number),
    remove_checks: args.list('remove-check'),
    clear: args.list('clear'),
  };
}

export const show: Handler = async (args, terminal) => {
  const { bead, brief } = await showBead(terminal, beadRef(args));
  const found = (bead.suggested_commands ?? []).map((command, index) => `${index + 1}. ${command}`);
  const offer = `\n## Commands found in the import\n\nNone runs until you accept it: \`intent bead edit ${bead.id} --accept N\`\n\n${found.join('\n')}\n`;
  const statusText = `Revision ${bead.revision}, ${bead.status}, score ${bead.quality.overall}${bead.gated ? ' (gated)' : ''}.`;
  return {
    data: { bead, brief },
    text: () => `${brief}${found.length > 0 ? offer : ''}\n${statusText}`,
    warnings: bead.warnings,
  };
};

export const add: Handler = async (args, terminal) => {
  const { bead } = await addBead(terminal, args.required('session'), {
    ...editFrom(args),
    title: args.required('title'),
  });
  return { data: { bead }, text: () => beadTable([bead]), next: nextFor(bead) };
};

export const edit: Handler = async (args, terminal) => {
  const { bead, changed, warnings } = await editBead(
    terminal,
    beadRef(args),
    editFrom(args),
    args.text('reason'),
  );
  const summary =
    changed.length > 0 ? `Revision ${bead.revision} changes ${changed.join(', ')}.` : 'Nothing changed.';
  return {
    data: { bead, changed },
    text: () => `${summary}\n${beadTable([bead])}`,
    next: nextFor(bead),
    warnings,
  };
};

export const waive: Handler = async (args, terminal) => {
  const { bead } = await waiveBead(terminal, {
    ...beadRef(args),
    reason: args.required('reason'),
    actor: args.text('as'),
  });
  return { data: { bead }, text: () => beadTable([bead]), next: nextFor(bead) };
};

export const approve: Handler = async (args, terminal) => {
  const { bead } = await approveBead(terminal, {
    ...beadRef(args),
    reason: args.text('reason'),
    actor: args.text('as'),
  });
  return { data: { bead }, text: () => beadTable([bead]), next: `intent review ${bead.session}` };
};

export const release: Handler = async (args, terminal) => {
  const { bead } = await releaseBead(terminal, {
    ...beadRef(args),
    reason: args.text('reason'),
    actor: args.text('as'),
  });
  return { data: { bead }, text: () => beadTable([bead]), next: nextFor(bead) };
};
