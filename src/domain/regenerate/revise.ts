import { withChecks } from '../checks/index.js';
import { scoreBead } from '../quality/index.js';
import type { Lesson, Revision, Strategy } from '../shapes/bead.js';
import type { Check } from '../shapes/check.js';
import { oneLine, unique } from '../text.js';
import { advise } from './advice/index.js';
import { alreadyTried } from './attempts.js';
import { type Addition, type FailureCase, isOutdated, type LessonSection } from './case.js';
import { inversion, suspectsOf, whereToLook } from './inversion.js';
import { CHECKS_CHANGED, isOwn } from './marks.js';
import { observed } from './observed.js';
import { causeOutsideWork } from './premortem.js';
import { secondOrder, whatBroke } from './second-order.js';
import { isTimeToSplit, split } from './split.js';
import { includes } from './strategy.js';
import { present } from './wording.js';

/** The limits that keep a brief short however often its bead fails. */
const MOST = { lines: 4, addedChecks: 8 };

/** What the strategy does to the bead itself. */
function additionsOf(failure: FailureCase, strategy: Strategy): Addition[] {
  return present(
    includes(strategy, 'inversion_driven') && inversion(failure),
    includes(strategy, 'second_order_driven') && secondOrder(failure),
    isTimeToSplit(failure, strategy) && split(failure),
  );
}

/**
 * The lesson's root cause and its sections of findings. The result of every experiment is included, whichever
 * strategy asked for that experiment.
 */
function accountOf(failure: FailureCase, strategy: Strategy, answer: string | undefined) {
  const { cause, facts = [], steps = [] } = advise(failure);
  const happened = observed(failure, cause);
  const isPremortem = includes(strategy, 'premortem_driven');
  const sections = present(
    { ...happened, items: [...happened.items, ...facts] },
    {
      heading: 'What to do next',
      items: present(answer && `A person decided: ${oneLine(answer, 1000)}`, ...steps),
    },
    causeOutsideWork(failure, isPremortem),
    whatBroke(failure),
    whereToLook(failure),
    (isPremortem || failure.isAuto) && alreadyTried(failure),
  );
  return { cause, sections };
}

/** Keeps every line that a person wrote, and only the latest few that regeneration added. */
function withLatest(lines: readonly string[], more: readonly string[]): string[] {
  const all = [...lines, ...unique(more).filter((line) => !lines.includes(line))];
  const own = all.filter(isOwn);
  const dropped = new Set(own.slice(0, -MOST.lines));
  return more.length === 0 ? [...lines] : all.filter((line) => !dropped.has(line));
}

/** Adds checks up to the limit. No check is ever dropped to make room for another. */
function withRoom(checks: readonly Check[], more: readonly Check[]): Check[] {
  if (more.length === 0) return [...checks];
  const room = MOST.addedChecks - checks.filter(({ id }) => /^(?:pin|guard)-/.test(id)).length;
  const fresh = withChecks(checks, more).slice(withChecks(checks, []).length);
  return [...checks, ...fresh.slice(0, Math.max(0, room))];
}

/** The bead's next revision. `answer` is what a person said when it was stuck. */
export function revise(failure: FailureCase, strategy: Strategy, answer?: string): Revision {
  const { bead, report } = failure;
  const withLesson = (
    root_cause: string,
    sections: LessonSection[],
    more: Partial<Lesson> = {},
  ): Revision => ({
    ...bead,
    revision: bead.revision + 1,
    origin: { kind: 'regenerate', strategy, reason: oneLine(root_cause, 300) },
    lesson: { report: report.key, strategy, root_cause, sections, ...more },
  });
  if (isOutdated(failure)) return withLesson(CHECKS_CHANGED, []);
  const additions = additionsOf(failure, strategy);
  const all = <K extends keyof Addition>(field: K) =>
    additions.flatMap((one) => (one[field] ?? []) as never) as NonNullable<Addition[K]>;
  const account = accountOf(failure, strategy, answer);
  const sections = [...account.sections, ...all('sections')].filter(({ items }) => items.length > 0);
  const suspects = suspectsOf(failure).map(({ code, ...suspect }) => suspect);
  const restated = [...all('must_not'), ...all('edge_cases')];
  const taught = {
    ...withLesson(account.cause, sections, { suspects, restated }),
    requires: unique([...bead.requires, ...all('requires')]),
  };
  const worded = {
    ...taught,
    must_not: withLatest(bead.must_not, all('must_not')),
    edge_cases: withLatest(bead.edge_cases, all('edge_cases')),
  };
  const checked = { ...worded, checks: withRoom(bead.checks, all('checks')) };
  const keepsEdges = bead.edge_cases.every((line) => worded.edge_cases.includes(line));
  // Added prose cannot lower the score, so it is not scored again. Scoring is the slowest step for a session
  // of many failures.
  if (keepsEdges && checked.checks.length === bead.checks.length) return worded;
  // Drop any additions that would lower the bead's score. For example, a guard that contradicts the bead's
  // own example lowers it, and could never pass.
  const floor = scoreBead(bead).overall;
  return [checked, worded].find((next) => scoreBead(next).overall >= floor) ?? taught;
}
