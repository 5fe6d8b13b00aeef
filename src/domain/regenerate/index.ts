import { decisionsOn, revisionsOf, type SessionState, statusOf, trackOf } from '../beads/state.js';
import { SKIP, TRY_AGAIN } from '../decisions/rules.js';
import { escalationOf } from '../routing/team.js';
import { agentOfActor } from '../run/actor.js';
import type { Revision, Strategy } from '../shapes/bead.js';
import type { DecisionRequest } from '../shapes/decision.js';
import type { Spec } from '../shapes/spec.js';
import type { Team } from '../shapes/team.js';
import { advise } from './advice/index.js';
import { evidenceOf, type FailureCase, isOutdated, type KeyedReport, openCase } from './case.js';
import type { Investigation } from './investigation.js';
import { revise } from './revise.js';
import { SessionIndex } from './session-index.js';
import { strategyFor } from './strategy.js';
import { named } from './wording.js';

export type { KeyedReport };

const STUCK_AFTER = 3;

export interface RegenerationInput {
  state: SessionState;
  spec: Spec;
  /** A bead's latest reports, oldest first. */
  reportsOf(id: string): KeyedReport[];
  /** The project's files, for telling a misspelt import from a missing one. */
  files: readonly string[];
  /** What the experiments found, by the key of the report that they looked into. */
  investigations?: ReadonlyMap<string, Investigation> | undefined;
  strategy: Strategy | 'auto';
  mint(): string;
  /** The project's agents. A bead does not count as stuck while a stronger agent can still take it over. */
  team?: Team;
  /** Only these beads, by id. */
  only?: readonly string[];
}

export type StuckRequest = Pick<DecisionRequest, 'prompt' | 'options' | 'context'> & {
  type: 'stuck';
  session: string;
  bead_id: string;
  report: string;
};

export interface RegenerationPlan {
  revised: { before: Revision; after: Revision; strategy: Strategy; root_cause: string }[];
  /** New beads that revised ones require. */
  created: Omit<Revision, 'revision'>[];
  stuck: StuckRequest[];
  /** Beads whose last report raised a decision that a person has not answered yet. */
  waiting: { bead_id: string; decision_id: string }[];
}

/** The failed and blocked beads that have not been regenerated since their last report. */
export function unanswered(state: SessionState): Revision[] {
  return revisionsOf(state).filter((bead) => {
    const { last } = trackOf(state, bead.id);
    if ((last?.result !== 'failed' && last?.result !== 'blocked') || bead.lesson?.report === last.key)
      return false;
    return ['failed', 'blocked'].includes(statusOf(state, bead));
  });
}

function stuckRequest(failure: FailureCase, attempts: readonly KeyedReport[]): StuckRequest {
  const { bead, report, evidence, around } = failure;
  const { cause } = advise(failure);
  return {
    type: 'stuck',
    prompt: `${named(bead)} has failed ${attempts.length} times in the same way. ${cause} How should it go on?`,
    options: [
      { label: TRY_AGAIN, description: 'Regenerate it once more. Your note goes into its brief.' },
      {
        label: 'Change the bead',
        description: `Its check or scope is wrong. Correct it with: intent bead edit ${bead.id}`,
      },
      { label: SKIP, description: 'Record it as skipped. Beads that require it keep waiting.' },
    ],
    context: {
      blocker: cause,
      tried: attempts.map(
        ({ revision, reason, executed_at }) =>
          `Revision ${revision}, ${executed_at}: ${reason || evidence.message}`,
      ),
      signature: evidence.signature,
    },
    session: around.state.name,
    bead_id: bead.id,
    report: report.key,
  };
}

function hasStrongerAgent({ team }: RegenerationInput, { actor }: KeyedReport): boolean {
  const agent = agentOfActor(actor);
  return team !== undefined && agent !== undefined && escalationOf(team, agent) !== undefined;
}

/** A failure that is to get a revision. `answer` is what a person said when it was stuck. */
export interface FailureToRevise {
  failure: FailureCase;
  strategy: Strategy;
  answer?: string | undefined;
}

/**
 * Sorts the beads that `unanswered` gives into three groups: those to revise, those that are stuck and need a
 * person's decision, and those that already wait for one.
 */
export function openCases(input: RegenerationInput) {
  const { state, only } = input;
  const around = new SessionIndex(state, input.spec, input.files, input.mint);
  const sorted = {
    opened: [] as FailureToRevise[],
    stuck: [] as StuckRequest[],
    waiting: [] as RegenerationPlan['waiting'],
  };
  for (const bead of unanswered(state).filter(({ id }) => only?.includes(id) ?? true)) {
    const reports = input.reportsOf(bead.id);
    const report = reports.at(-1);
    if (!report) continue;
    const decisions = decisionsOn(state, bead.id);
    const asked = decisions.find((decision) => decision.report === report.key);
    if (asked?.status === 'open') {
      sorted.waiting.push({ bead_id: bead.id, decision_id: asked.id });
      continue;
    }
    const run = reports
      .slice(reports.findLastIndex(({ result }) => result === 'success') + 1)
      .filter(({ result }) => result === 'failed');
    const earlier = run.filter((one) => one !== report);
    const found = input.investigations?.get(report.key) ?? {};
    const failure = openCase({ bead, report, earlier, around, found, isAuto: input.strategy === 'auto' });
    // Count only the failures since a person last answered a decision about the bead.
    const counted = run.slice(
      run.findLastIndex(({ key }) => decisions.some((decision) => decision.report === key)) + 1,
    );
    const alike = counted
      .filter((one) => !hasStrongerAgent(input, one))
      .filter((one) => evidenceOf(one).signature === failure.evidence.signature);
    if (alike.includes(report) && alike.length >= STUCK_AFTER && !isOutdated(failure)) {
      sorted.stuck.push(stuckRequest(failure, alike));
      continue;
    }
    const strategy = input.strategy === 'auto' ? strategyFor(failure.type) : input.strategy;
    const answer = asked?.answer && [asked.answer.choice, asked.answer.note].filter(Boolean).join('. ');
    sorted.opened.push({ failure, strategy, answer });
  }
  return { ...sorted, around };
}

/** What `beads-regenerate` would do. The same input always gives the same plan. */
export function planRegeneration(input: RegenerationInput): RegenerationPlan {
  const { opened, stuck, waiting, around } = openCases(input);
  const revised = opened.map(({ failure, strategy, answer }) => {
    const after = revise(failure, strategy, answer);
    return { before: failure.bead, after, strategy, root_cause: after.lesson?.root_cause ?? '' };
  });
  return { revised, created: around.created, stuck, waiting };
}
