import { nextBead, type NextResult } from '../../app/beads/next.js';
import { onlyGated } from '../../domain/beads/next-step.js';
import type { Handler, Outcome } from '../command.js';

function idle({ state, session }: NextResult): Omit<Outcome, 'data'> {
  if (session === undefined)
    return { text: () => 'There are no sessions yet.', next: 'intent interview --light' };
  if (state === 'done') return { text: () => 'No bead is left to do.' };
  if (state === 'waiting') {
    return {
      text: () => 'No bead is ready: the rest are claimed, blocked, or waiting for another.',
      next: `intent status ${session}`,
    };
  }
  return { text: () => '', failure: onlyGated(session) };
}

export const next: Handler = async (args, terminal) => {
  const claim = args.flag('claim');
  const result = await nextBead(terminal, { session: args.text('session'), claim, actor: args.text('as') });
  if (!result.bead) return { data: result, warnings: result.warnings, ...idle(result) };
  return {
    data: result,
    text: () => result.brief.trimEnd(),
    next: `intent bead-status ${result.bead.id} --status ${claim ? 'success' : 'in_progress'}`,
    warnings: result.warnings,
  };
};
