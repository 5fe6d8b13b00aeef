// Turns the `tests` checks of a verdict into the commands that run those tests.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { asksForOwnTests, withChecks } from '../../domain/checks/index.js';
import type { TestsCheck } from '../../domain/checks/written-tests.js';
import { runsTests } from '../../domain/proof/check-summaries.js';
import { isTestFile, sharesFileWithCode } from '../../domain/proof/file-roles.js';
import { kindOf } from '../../domain/proof/kind.js';
import { hasNewLogic, isTestableCode, testsWrittenIn } from '../../domain/proof/new-tests.js';
import { doubt, listOf, refusal, type Remark } from '../../domain/proof/remarks.js';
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
  /**
   * Why there may rightly be none. With `shared`, the change may not be all of the bead's work. With
   * `untestable`, the work adds or edits no function that a test could run. With `accepted`, it was accepted without any.
   */
  excuse?: 'shared' | 'untestable' | 'accepted' | undefined;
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
  if (again) return { files: unique(kept), excuse: earlier.length === 0 ? 'accepted' : undefined };
  if (!seen) return { files: unique(kept), excuse: 'shared' };
  const { observer, change } = seen;
  const read = (isWanted: (path: string) => boolean) =>
    readChange(observer, { ...change, entries: change.entries.filter(({ path }) => isWanted(path)) }, true);
  const written = testsWrittenIn(await read((path) => isTestFile(path) || sharesFileWithCode(path)));
  const files = unique([...written, ...kept]);
  if (files.length > 0) return { files };
  const mayBeUntestable = change.entries.length > 0 && kindOf(bead) !== 'test';
  if (mayBeUntestable && !hasNewLogic(await read(isTestableCode))) return { files, excuse: 'untestable' };
  return { files, excuse: change.shared ? 'shared' : undefined };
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
    return own.excuse === 'shared' ? suitesFor(check, codebase) : [];
  };
  const isExcused = (check: Check) =>
    asksForOwnTests(check) && (own?.excuse === 'untestable' || own?.excuse === 'accepted');
  return {
    ...subject,
    bead: { ...bead, checks: replaced(bead.checks, ofBead).filter((check) => !isExcused(check)) },
    terms: { ...terms, inherited },
    finished: finished?.map((other) => ({
      ...other,
      // Later work may rightly rename a finished bead's tests, which then have no command.
      checks: replaced(other.checks, ofOthers(other.written)).filter((check) => !isTestsCheck(check)),
    })),
  };
}

/** Says why the bead's own tests were not run, if they were not. `subject` has had its commands put in. */
export function remarksOnOwnTests({ bead }: VerdictSubject, own: OwnTests | undefined): Remark[] {
  if (own?.excuse === 'untestable' && !bead.checks.some(runsTests))
    return [doubt('no_check', 'The work has no test, and changes no function that a test could run.')];
  if (!own || own.files.length === 0 || !bead.checks.some(asksForOwnTests)) return [];
  const message = `No test runner was found for ${listOf(own.files)}. Add one to the manifest of their package, with a \`test\` script.`;
  return [refusal('check_failed', message, { file: own.files[0] })];
}
