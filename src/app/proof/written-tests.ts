// Turns the `tests` checks of a verdict into the commands that run those tests.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { SharedRuns } from '../../adapters/checks/shared-runs.js';
import { checkDigest, withChecks } from '../../domain/checks/index.js';
import type { TestCommands, TestsCheck } from '../../domain/checks/written-tests.js';
import { runsTests } from '../../domain/proof/check-summaries.js';
import { relatedBeads } from '../../domain/proof/related.js';
import { doubt, listOf, refusal, type Remark } from '../../domain/proof/remarks.js';
import type { Check } from '../../domain/shapes/check.js';
import type { Codebase, Spec } from '../../domain/shapes/spec.js';
import type { FinishedBead, TestsByBead } from '../../domain/shapes/terms.js';
import { unique } from '../../domain/text.js';
import type { OwnTests } from './own-tests.js';
import { codebaseNow } from './package-suites.js';
import type { VerdictRequest, VerdictSubject } from './request.js';

/** The part of a verdict's request that holds checks, and the folder that they run in. */
interface CheckedBead
  extends
    Pick<VerdictSubject, 'bead' | 'terms' | 'spec'>,
    Partial<Pick<VerdictRequest, 'finished' | 'shared'>> {
  checkout: { root: string };
}

/** What is known of the work under judgement. */
interface Work {
  own?: OwnTests | undefined;
  /** The files that it changed. */
  paths?: readonly string[] | undefined;
}

const isTestsCheck = (check: Check): check is TestsCheck => check.kind === 'tests';

/** Verdicts that share their runs are on the same files, so they share a scan of each spec's project too. */
const scans = new WeakMap<SharedRuns, Map<Spec, Promise<Codebase | undefined>>>();

function scanFor({ checkout, spec, shared }: CheckedBead): Promise<Codebase | undefined> {
  const known = (shared && scans.get(shared)) ?? new Map<Spec, Promise<Codebase | undefined>>();
  const scan = known.get(spec) ?? codebaseNow(checkout.root, spec);
  if (shared) scans.set(shared, known.set(spec, scan));
  return scan;
}

/** Finds the commands for `tests` checks. A check that has none stays as it is, and then fails. */
class Resolver {
  readonly remarks: Remark[] = [];

  constructor(
    private readonly commands: TestCommands,
    private readonly root: string,
  ) {}

  private ofOthers(check: TestsCheck, written: TestsByBead = {}): Check[] {
    const files = unique(check.of?.flatMap((id) => written[id] ?? []) ?? []);
    const present = files.filter((path) => existsSync(join(this.root, path)));
    return this.commands.running(check, present);
  }

  /** The checks of other beads. One whose tests cannot be found is left out, since it is not this work's. */
  lent(checks: readonly Check[], written: TestsByBead | undefined): Check[] {
    const resolved = checks.flatMap((check) => (isTestsCheck(check) ? this.ofOthers(check, written) : check));
    return withChecks([], resolved);
  }

  /** The commands of a bead's check that names other beads. Empty if those have ended with no tests. */
  private named(check: TestsCheck, written: TestsByBead = {}): Check[] {
    if (check.of?.every((id) => written[id]?.length === 0)) {
      this.remarks.push(
        doubt('no_check', `No tests were written for ${listOf(check.of)}, so none could be run.`),
      );
      return [];
    }
    const commands = this.ofOthers(check, written);
    return commands.length > 0 ? commands : [check];
  }

  private own(check: TestsCheck, { files, otherwise }: OwnTests, inherited: readonly Check[]): Check[] {
    const commands = this.commands.running(check, files);
    const unrun = this.commands.withoutRunner(check, files);
    if (unrun.length > 0) {
      const message = `No test runner was found for ${listOf(unrun)}. Add one to the manifest of their package, with a \`test\` script.`;
      const place = { file: unrun[0] };
      this.remarks.push(
        commands.length > 0 ? doubt('test_not_run', message, place) : refusal('check_failed', message, place),
      );
    }
    if (files.length > 0) return commands.length > 0 ? commands : [check];
    if (otherwise === 'nothing') return [];
    const writtenAhead = inherited.filter(runsTests);
    if (writtenAhead.length > 0) return writtenAhead;
    const suites = otherwise === 'suite' ? this.commands.suites(check) : [];
    return suites.length > 0 ? suites : [check];
  }

  ofBead({ bead, terms }: CheckedBead, own: OwnTests | undefined, inherited: readonly Check[]): Check[] {
    const resolved = bead.checks.flatMap((check) => {
      if (!isTestsCheck(check)) return check;
      if (check.of) return this.named(check, terms.written);
      return own ? this.own(check, own, inherited) : check;
    });
    return withChecks([], resolved);
  }
}

/** The subject with commands in the place of its `tests` checks, and what is to be said of those with none. */
export async function withTestCommands<T extends CheckedBead>(
  subject: T,
  { own, paths = [] }: Work = {},
): Promise<{ subject: T & Pick<VerdictRequest, 'written'>; remarks: Remark[] }> {
  const { bead, terms, checkout } = subject;
  const related = relatedBeads(bead, subject.finished ?? [], paths);
  const all = [...bead.checks, ...terms.inherited, ...related.flatMap(({ checks }) => checks)];
  const codebase = all.some(isTestsCheck) ? await scanFor(subject) : undefined;
  if (!codebase) return { subject, remarks: [] };

  const { TestCommands } = await import('../../domain/checks/written-tests.js');
  const resolver = new Resolver(new TestCommands(codebase), checkout.root);
  const inherited = resolver.lent(terms.inherited, terms.written);
  const checks = resolver.ofBead(subject, own, inherited);
  const finished = related.map((other): FinishedBead => ({
    ...other,
    checks: resolver.lent(other.checks, other.written),
  }));
  const given = new Set([...bead.checks, ...inherited].map(checkDigest));
  const isForOwnTests = (check: Check) => own !== undefined && !given.has(checkDigest(check));
  return {
    subject: {
      ...subject,
      bead: { ...bead, checks },
      terms: { ...terms, inherited },
      finished,
      written: checks.filter(isForOwnTests).map(({ id }) => id),
    },
    remarks: [...(own?.remarks ?? []), ...resolver.remarks],
  };
}
