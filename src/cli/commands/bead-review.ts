// Reading the work of one bead, and sending it back.
import { beadDiff, type FileDiff, type WorkDiff } from '../../app/review/diff.js';
import { rejectBead, type Reopened } from '../../app/review/reject.js';
import { revertBead } from '../../app/review/revert.js';
import { shortCommit } from '../../domain/review/wording.js';
import { oneLine, plural, shortList } from '../../domain/text.js';
import type { Args, Handler } from '../command.js';
import { beadRef } from '../input.js';
import { beadTable, MARKS } from '../render.js';
import { namingIn } from './review.js';

const MOST_DEPENDENTS = 20;

const judgementIn = (args: Args) => ({
  ...beadRef(args),
  reason: args.text('reason'),
  actor: args.text('as'),
});

function fileText({ path, status, added, removed, patch, omitted }: FileDiff): string {
  const counts = added === undefined ? '' : `, +${added} -${removed}`;
  return `## ${oneLine(path, 1000)} (${status}${counts})\n${patch?.trimEnd() ?? omitted}`;
}

function workText({ bead_id, commit, refused, files, more_files, omitted }: WorkDiff): string {
  const where = commit ? `commit ${shortCommit(commit)}` : 'not committed';
  return [
    [`# ${bead_id}: ${refused ? 'the attempt that was refused' : where}`, omitted].filter(Boolean).join('\n'),
    ...files.map(fileText),
    ...(more_files > 0 ? [`… and ${plural(more_files, 'more file')}.`] : []),
  ].join('\n\n');
}

export const diff: Handler = async (args, terminal) => {
  const result = await beadDiff(terminal, beadRef(args));
  const { bead_id, session, diffs } = result;
  const bead = namingIn(terminal)({ id: bead_id, session });
  const choices = `To judge it: \`intent bead approve ${bead}\`, \`reject ${bead} --reason WHY\` or \`revert ${bead}\`.`;
  const isAccepted = diffs.length > 0 && diffs.every(({ refused }) => !refused);
  return {
    data: result,
    text: () =>
      [...diffs.map(workText), ...(isAccepted ? [choices] : [])].join('\n\n') ||
      `No change of ${bead_id} is on record.`,
  };
};

function reopenedText({ bead, reopened, dependents }: Reopened): string[] {
  const others = reopened.filter((id) => id !== bead.id);
  const lines = dependents
    .slice(0, MOST_DEPENDENTS)
    .map(({ id, status, title }) => `${MARKS[status]} ${id}  ${status}  ${oneLine(title, 100)}`);
  const more = dependents.length - lines.length;
  return [
    beadTable([bead]),
    ...(others.length > 0 ? [`Reopened with it: ${others.join(', ')}.`] : []),
    ...(lines.length > 0 ? [`These depend on ${bead.id}:`, ...lines] : []),
    ...(more > 0 ? [`… and ${more} more.`] : []),
  ];
}

export const reject: Handler = async (args, terminal) => {
  const result = await rejectBead(terminal, judgementIn(args));
  const { id, session } = result.bead;
  const lead = `${id} is open again, and your reason is at the top of its brief. Its work is still in the files.`;
  return {
    data: result,
    text: () => [lead, ...reopenedText(result)].join('\n'),
    next: `intent review ${session}`,
  };
};

export const revert: Handler = async (args, terminal) => {
  const result = await revertBead(terminal, judgementIn(args));
  const { bead, commit, files, dependents } = result;
  const lead = commit
    ? `The commit ${shortCommit(commit)} reverts ${bead.id}, in ${shortList(files, 5)}.`
    : `The branch no longer holds the work of ${bead.id}, so no commit was needed.`;
  const sequel =
    bead.status === 'blocked' ? 'The bead still waits for a decision.' : 'The bead is open again.';
  const mayBeBroken = dependents.some(({ status }) => status === 'completed');
  return {
    data: result,
    text: () => [`${lead} ${sequel}`, ...reopenedText(result)].join('\n'),
    next: mayBeBroken ? `intent verify ${bead.session}` : `intent review ${bead.session}`,
  };
};
