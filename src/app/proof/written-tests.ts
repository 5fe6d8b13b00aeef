// Turns the `tests` checks of a verdict into the commands that run those tests.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { asksForOwnTests, withChecks } from '../../domain/checks/index.js';
import type { TestsCheck } from '../../domain/checks/written-tests.js';
import { runsTests } from '../../domain/proof/check-summaries.js';
import { isTestFile, sharesFileWithCode } from '../../domain/proof/file-roles.js';
import { testsWrittenIn } from '../../domain/proof/new-tests.js';
import { listOf, refusal, type Remark } from '../../domain/proof/remarks.js';
import type { Check } from '../../domain/shapes/check.js';
import type { FinishedBead, TestsByBead } from '../../domain/shapes/terms.js';
import { unique } from '../../domain/text.js';
import { type Change, readChange } from './change.js';
import type { Observer } from './observer.js';
import { codebaseNow } from './package-suites.js';
import type { VerdictRequest, VerdictSubject } from './request.js';

/** The tests that were written for a bead. */
export interface OwnTests {
  files: string[];
  /** True if the change is not known to be all of the bead's work, so that there may be other tests. */
  isPartial?: boolean;
}

/** The part of a verdict's request that holds checks, and the folder that they run in. */
interface CheckedBead extends Pick<VerdictSubject, 'bead' | 'terms' | 'spec'> {
  checkout: { root: string };
  finished?: FinishedBead[];
}

const isTestsCheck = (check: Check): check is TestsCheck => check.kind === 'tests';

function replaced(checks: readonly Check[], commandsOf: (check: TestsCheck) => Check[]): Check[] {
  const commands = checks.flatMap((check) => {
    const found = isTestsCheck(check) ? commandsOf(check) : [];
    return found.length > 0 ? found : [check];
  });
  return withChecks([], commands);
}

/** The tests in the change, and those of the bead's earlier attempts. Undefined if no check asks for them. */
export async function ownTestsOf(
  { bead, terms, again, checkout }: VerdictRequest,
  seen: { observer: Observer; change: Change } | undefined,
): Promise<OwnTests | undefined> {
  if (!bead.checks.some(asksForOwnTests)) return undefined;
  const earlier = [...(again?.tests ?? []), ...(terms.written?.[bead.id] ?? [])];
  const kept = earlier.filter((path) => existsSync(join(checkout.root, path)));
  if (!seen || again) return { files: unique(kept), isPartial: earlier.length === 0 };
  const { observer, change } = seen;
  const entries = change.entries.filter(({ path }) => isTestFile(path) || sharesFileWithCode(path));
  const written = testsWrittenIn(await readChange(observer, { ...change, entries }, true));
  return { files: unique([...written, ...kept]), isPartial: change.shared !== undefined };
}

/**
 * Replaces each `tests` check by the commands that run its files. A check that has no file to run stays, and
 * then fails.
 */
export async function withTestCommands<T extends CheckedBead>(subject: T, own?: OwnTests): Promise<T> {
  const { bead, terms, spec, checkout, finished } = subject;
  const all = [...bead.checks, ...terms.inherited, ...(finished ?? []).flatMap(({ checks }) => checks)];
  const codebase = all.some(isTestsCheck) ? await codebaseNow(checkout.root, spec) : undefined;
  if (!codebase) return subject;
  const { commandsFor, suitesFor } = await import('../../domain/checks/written-tests.js');

  const present = (files: string[]) => unique(files).filter((path) => existsSync(join(checkout.root, path)));
  const ofOthers =
    (written: TestsByBead = {}) =>
    (check: TestsCheck) =>
      commandsFor(check, present(check.of?.flatMap((id) => written[id] ?? []) ?? []), codebase);
  const inherited = replaced(terms.inherited, ofOthers(terms.written));
  const ofBead = (check: TestsCheck): Check[] => {
    if (check.of) return ofOthers(terms.written)(check);
    if (!own || own.files.length > 0) return commandsFor(check, own?.files ?? [], codebase);
    const writtenAhead = inherited.filter(runsTests);
    if (writtenAhead.length > 0) return writtenAhead;
    // If the bead's tests may have been written before the change began, only a whole suite is sure to run them.
    return own.isPartial ? suitesFor(check, codebase) : [];
  };
  return {
    ...subject,
    bead: { ...bead, checks: replaced(bead.checks, ofBead) },
    terms: { ...terms, inherited },
    finished: finished?.map((other) => ({
      ...other,
      // Later work may rightly rename a finished bead's tests, which then have no command.
      checks: replaced(other.checks, ofOthers(other.written)).filter((check) => !isTestsCheck(check)),
    })),
  };
}

/** Says why tests that the work did write could not be run. `subject` has had its commands put in. */
export function unrunnableTests({ bead }: VerdictSubject, own: OwnTests | undefined): Remark[] {
  if (!own || own.files.length === 0 || !bead.checks.some(asksForOwnTests)) return [];
  const message = `No test runner was found for ${listOf(own.files)}. Add one to the manifest of their package, with a \`test\` script.`;
  return [refusal('check_failed', message, { file: own.files[0] })];
}
