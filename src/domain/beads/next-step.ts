import { EXIT, type ExitCode, type Problem } from '../errors.js';
import type { Proof } from '../shapes/proof.js';
import type { Bead } from './state.js';

interface ProjectState {
  sessions: { name: string; stale: boolean; next?: string; gated: number }[];
  beads: Bead[];
  decisions: { id: string }[];
}

/**
 * The command that is most worth running next. Undefined when the work is done, or when what is left depends
 * on someone else.
 */
export function nextStep({ sessions, beads, decisions }: ProjectState): string | undefined {
  if (sessions.length === 0) return 'intent interview --light';
  const stale = sessions.find((session) => session.stale);
  if (stale) return `intent beads ${stale.name}`;
  if (decisions[0]) return `intent decision show ${decisions[0].id}`;
  const failed = beads.find(({ status }) => status === 'failed');
  if (failed) return `intent beads-regenerate ${failed.session}`;
  const ready = sessions.find((session) => session.next);
  if (ready) return `intent next ${ready.name} --claim`;
  const gated = sessions.find((session) => session.gated > 0);
  if (gated) return `intent quality ${gated.name} --fix`;
  const blocked = beads.find(({ status }) => status === 'blocked');
  if (blocked) return `intent beads-regenerate ${blocked.session}`;
  const claimed = beads.find(({ status }) => status === 'in_progress');
  if (claimed) return `intent bead-status ${claimed.id} --status success`;
  const manual = beads.find(
    ({ kind, status, waiting_on }) => kind === 'manual' && status === 'pending' && waiting_on.length === 0,
  );
  return manual && `intent bead approve ${manual.id}`;
}

/** The command that follows a report on this bead. */
export function nextAfter({ id, session, status }: Bead): string {
  if (status === 'in_progress') return `intent bead-status ${id} --status success`;
  return status === 'failed' || status === 'blocked'
    ? `intent beads-regenerate ${session}`
    : `intent next ${session} --claim`;
}

type Refusal = Problem & { exit: ExitCode };

/** What is wrong with refused work, as a phrase. */
export function whyRefused(proof: Proof | undefined): string {
  const code = proof?.findings[0]?.code;
  if (code === 'tampered') return 'passes only because a test was changed';
  return code === 'unproven'
    ? 'passes its checks, but they do not show that the work was done'
    : 'does not pass its checks';
}

export const refutedSuccess = (bead: Bead): Refusal => ({
  code: 'check_failed',
  message: `${bead.id} ${whyRefused(bead.proof)}, so it is recorded as failed.`,
  fix: `Correct the work and report again, or get a better brief with \`${nextAfter(bead)}\`.`,
  exit: EXIT.failed,
});

export const onlyGated = (session: string): Refusal => ({
  code: 'quality_gate',
  message: 'The beads that are left do not pass the quality gate.',
  fix: `Run \`intent quality ${session} --fix\`, and answer any questions that it asks.`,
  exit: EXIT.gated,
});
