// Finds the tests that were written for a bead whose check names none.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { asksForOwnTests } from '../../domain/checks/index.js';
import { isFailed } from '../../domain/proof/check-summaries.js';
import { isTestFile, sharesFileWithCode } from '../../domain/proof/file-roles.js';
import { kindOf } from '../../domain/proof/kind.js';
import { areAbout, hasNewLogic, isTestableCode, testsWrittenIn } from '../../domain/proof/new-tests.js';
import { doubt, type Remark } from '../../domain/proof/remarks.js';
import { unique } from '../../domain/text.js';
import { type Change, readChange } from './change.js';
import type { Observer } from './observer.js';
import type { VerdictRequest } from './request.js';

export interface OwnTests {
  files: string[];
  /**
   * What takes the place of the check if there is no file: the project's suite, or nothing. Without this, the
   * check then fails.
   */
  otherwise?: 'suite' | 'nothing' | undefined;
  /** Why a person should look, even if the tests pass. */
  remarks?: Remark[];
}

interface SeenChange {
  observer: Observer;
  change: Change;
}

const readSome = ({ observer, change }: SeenChange, isWanted: (path: string) => boolean) =>
  readChange(observer, { ...change, entries: change.entries.filter(({ path }) => isWanted(path)) }, true);

/** Why tests in a change that may hold other beads' work are not known to be this bead's, if they are not. */
function whyNotIts({ bead, session }: VerdictRequest, { observer }: SeenChange, isAboutIt: boolean) {
  const last = observer.baselines.lastVerified();
  const isOfOther = last !== undefined && (last.id !== bead.id || last.session !== session);
  if (isOfOther && last.tree === observer.first.tree)
    return `nothing has changed since ${last.id} was judged`;
  return isAboutIt ? undefined : "they have no word of the bead's title";
}

async function withoutNewTests(request: VerdictRequest, seen: SeenChange): Promise<OwnTests> {
  const { bead, terms } = request;
  const { change } = seen;
  const mayNeedNone = change.entries.length > 0 && kindOf(bead) !== 'test' && terms.inherited.length === 0;
  if (mayNeedNone && !hasNewLogic(await readSome(seen, isTestableCode))) {
    const remarks = [
      doubt('no_check', 'The work has no test, and changes no function that a test could run.'),
    ];
    return { files: [], otherwise: 'nothing', remarks };
  }
  // The bead's tests may be older than the change: written before a shared one began, or failing until now. Only
  // a whole suite is sure to run them.
  const before = Object.values(seen.observer.baselines.summariesOn(change.base));
  const hadFailures = before.some(({ tests }) => tests?.some(isFailed));
  return { files: [], otherwise: change.shared || hadFailures ? 'suite' : undefined };
}

/** The tests in the change, or else those of the bead's earlier work. Undefined if no check asks for them. */
export async function ownTestsOf(
  request: VerdictRequest,
  seen: SeenChange | undefined,
): Promise<OwnTests | undefined> {
  const { bead, terms, again, onto, checkout } = request;
  if (!bead.checks.some(asksForOwnTests)) return undefined;
  const listed = unique([...(again?.tests ?? []), ...(terms.written?.[bead.id] ?? [])]);
  const earlier = listed.filter((path) => existsSync(join(checkout.root, path)));
  // Work that is being merged has its tests found again, since its proof may come from another machine.
  if (again && !onto) {
    const wasAcceptedWithNone = listed.length === 0 && (again.tests ?? terms.earlier) !== undefined;
    return { files: earlier, otherwise: wasAcceptedWithNone ? 'nothing' : undefined };
  }
  if (!seen) return { files: earlier, otherwise: 'suite' };

  const changed = await readSome(seen, (path) => isTestFile(path) || sharesFileWithCode(path));
  const written = testsWrittenIn(changed);
  if (written.length === 0) return earlier.length > 0 ? { files: earlier } : withoutNewTests(request, seen);
  const paths = written.map(({ path }) => path);
  // Work that is being repaired keeps the tests that proved it.
  if (terms.earlier) return { files: unique([...paths, ...earlier]) };
  const { shared } = seen.change;
  const why = shared && !bead.part_of ? whyNotIts(request, seen, areAbout(written, bead.title)) : undefined;
  const remarks = why
    ? [doubt('no_check', `The new tests may be those of other work: ${shared}, and ${why}.`)]
    : [];
  return { files: paths, remarks };
}
