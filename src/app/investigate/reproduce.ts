// Runs a failure's stored checks again, to see whether it comes, and how often.
import type { CheckRun } from '../../adapters/checks/result.js';
import { withChecks } from '../../domain/checks.js';
import { oneLine } from '../../domain/text.js';
import { hiddenChecks } from '../../domain/proof/hidden.js';
import { isFailed, passedIds } from '../../domain/proof/standings.js';
import { projectChecks, suiteCheck } from '../../domain/proof/terms.js';
import { type Case, lenderOf, recurs } from '../../domain/regenerate/case.js';
import type { Recurrence } from '../../domain/regenerate/investigation.js';
import type { Check } from '../../domain/shapes/check.js';
import type { Terms } from '../../domain/shapes/terms.js';
import type { Measured, Scene } from './scene.js';

const MOST_CHECKS = 8;
/** A failure is run again once, and more often while that takes next to no time. */
const MOST_RERUNS = 5;
const CHEAP_MS = 1500;

export const failedNames = (run: CheckRun) => run.tests?.filter(isFailed).map(({ name }) => name) ?? [];

/** The bead's own checks that run code, and that an agent may be told of. */
export function ownChecks({ bead }: Case, terms: Terms): Check[] {
  const hidden = hiddenChecks(bead.checks, terms.revealed);
  return withChecks(bead.checks, terms.inherited).filter(
    (check) => check.kind !== 'file' && !hidden.includes(check),
  );
}

/** The stored check behind the result that refused the work. A report's own text is never run. */
export function failedCheck(failure: Case, terms: Terms): Check | undefined {
  const { result, around } = failure;
  const own = [...ownChecks(failure, terms), ...projectChecks(around.spec, terms.guards)];
  const lent = lenderOf(failure)?.checks.find(({ id }) => result?.id.endsWith(`-${id}`));
  const check = own.find(({ id }) => id === result?.id) ?? lent;
  return check?.kind === 'file' ? undefined : check;
}

/** How a run compares with the failure that was reported. */
export function compare({ evidence, result }: Case, run: CheckRun): 'recurs' | 'passes' | 'differs' {
  const id = evidence.tests[0]?.id;
  if (run.passed || (id && passedIds(run).has(id))) return 'passes';
  if (id) return run.tests?.some((test) => test.id === id && isFailed(test)) ? 'recurs' : 'differs';
  if (!result && evidence.tests.some(({ name }) => name))
    return recurs(evidence, failedNames(run)) ? 'recurs' : 'differs';
  const isAlike = !result || evidence.kind === 'regression' || run.reading?.evidence.kind === evidence.kind;
  return isAlike ? 'recurs' : 'differs';
}

export interface Reproduction {
  all: Measured[];
  /** The run that shows the failure. */
  subject?: Measured | undefined;
}

/** True when tests that the report does not name have begun to fail, which can only be in the suite. */
function hidesInSuite({ report }: Case, runs: readonly Measured[]): boolean {
  const { failing = [], failing_before } = report.attempt ?? {};
  const known = new Set([
    ...(failing_before ?? failing),
    ...runs.flatMap(({ run }) => failedNames(run).map((name) => oneLine(name))),
  ]);
  return failing.some((name) => !known.has(name));
}

/** Runs the check that failed, and then the bead's others, whose passing tests are there to compare with. */
export async function reproduce(
  scene: Scene,
  failure: Case,
  terms: Terms,
  measures: boolean,
): Promise<Reproduction> {
  const { result, report, around, evidence } = failure;
  const all: Measured[] = [];
  const add = async (check: Check) => {
    const [plain] = measures ? [] : await scene.run('Running the check again', [check]);
    all.push(plain ? { run: plain } : await scene.measure(check));
  };
  const showing = () => all.find(({ run }) => compare(failure, run) === 'recurs');
  const first = failedCheck(failure, terms);
  if (first) await add(first);
  if (result && !showing()) return { all };

  const others = withChecks(first ? [first] : [], ownChecks(failure, terms)).slice(
    first ? 1 : 0,
    MOST_CHECKS,
  );
  for (const check of result && !measures ? [] : others) {
    const usual = report.checks.find(({ id }) => id === check.id)?.duration_ms ?? 0;
    if (scene.affords(usual, 0.1)) await add(check);
  }
  const [suite] = withChecks(
    all.map(({ run }) => run.check),
    suiteCheck(around.spec),
  ).slice(all.length);
  const isElsewhere = !result && !showing() && evidence.tests.some(({ file }) => file);
  if (suite && (isElsewhere || hidesInSuite(failure, all))) await add(suite);
  return { all, subject: showing() };
}

/** Runs one check some more times, without coverage, which could itself change how it goes. */
export async function recurrenceOf(
  scene: Scene,
  failure: Case,
  { run, coverage }: Measured,
  insists: boolean,
): Promise<Recurrence | undefined> {
  const { duration_ms, timed_out } = run.result;
  const first = compare(failure, run);
  const seen = [...(scene.isExact ? ['recurs'] : []), ...(coverage && first !== 'recurs' ? [] : [first])];
  const cheap = Math.floor(CHEAP_MS / Math.max(1, duration_ms));
  const times = timed_out || (!insists && first === 'recurs') ? 0 : Math.max(1, Math.min(MOST_RERUNS, cheap));
  for (let left = times; left > 0 && scene.affords(duration_ms, 0.25); left -= 1)
    for (const again of await scene.run('Running the check again', [run.check]))
      seen.push(compare(failure, again));
  if (seen.includes('differs')) return undefined;
  const failures = seen.filter((each) => each === 'recurs').length;
  // A failure that only the report saw has not been seen to come and go here.
  const onlyReported = scene.isExact && failures === 1 && first !== 'recurs';
  const less = Number(onlyReported);
  return { runs: seen.length - less, failures: failures - less, onSameFiles: scene.isExact };
}
