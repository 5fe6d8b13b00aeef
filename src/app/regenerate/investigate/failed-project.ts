import { join } from 'node:path';
import type { CheckRun } from '../../../adapters/checks/result.js';
import { CoverageRecorder } from '../../../adapters/coverage/index.js';
import { projectFile } from '../../../adapters/test-reports/source.js';
import { randomSuffix } from '../../../domain/beads/ids.js';
import { checkDigest } from '../../../domain/checks/index.js';
import type { Context } from '../../../domain/context.js';
import type { Coverage } from '../../../domain/coverage/index.js';
import { titleInSource } from '../../../domain/failure/source.js';
import type { ChangedFile, FileState } from '../../../domain/proof/change.js';
import type { CheckSummary } from '../../../domain/shapes/check-summary.js';
import type { Check } from '../../../domain/shapes/check.js';
import type { Attempt } from '../../../domain/shapes/feedback.js';
import type { TestResult } from '../../../domain/shapes/test-result.js';
import { readChange } from '../../proof/change.js';
import type { Experiments } from '../../proof/experiments.js';
import type { Observer } from '../../proof/observer.js';
import { type ReadSource, sourceReader } from '../../proof/quoting.js';

/** What the investigations of one command share. */
export interface InvestigationTools {
  ctx: Context;
  observer: Observer;
  experiments: Experiments;
  root: string;
}

export interface Measured {
  run: CheckRun;
  coverage?: Coverage;
}

/**
 * The files that differ between two snapshots. Undefined if either is unknown or was taken in another
 * checkout.
 */
export async function filesChanged(
  observer: Observer,
  base: string | undefined,
  tree: string | undefined,
  parses = true,
): Promise<ChangedFile[] | undefined> {
  const entries = base && tree && (await observer.snapshots.changes(base, tree));
  return base && entries ? readChange(observer, { base, entries }, parses) : undefined;
}

/**
 * The project as a failed attempt left it. Its files can be read, and checks can be run on them in the copy.
 */
export class FailedProject {
  readonly sourceOf: ReadSource;
  private paths?: ReadonlySet<string>;

  private constructor(
    readonly tools: InvestigationTools,
    /** The snapshot of the attempt's files, or of the user's current files if the attempt's are not known. */
    readonly tree: string,
    readonly base: string | undefined,
    /**
     * The changes that turn the user's current files into the attempt's. Undefined if the attempt's files are
     * not known.
     */
    private readonly since: readonly ChangedFile[] | undefined,
    /** What the attempt changed, if that is known. */
    readonly changed: ChangedFile[] | undefined,
  ) {
    this.sourceOf = sourceReader((path) => {
      const file = since?.find((each) => each.path === path);
      return file ? file.after.content : projectFile(tools.root, path);
    });
  }

  /** `start` is the snapshot that the work began from, for a report that has none of its own. */
  static async open(
    tools: InvestigationTools,
    attempt: Attempt | undefined,
    start: string | undefined,
  ): Promise<FailedProject> {
    const { observer } = tools;
    const since = await filesChanged(observer, observer.first.tree, attempt?.tree, false);
    const tree = (since && attempt?.tree) ?? observer.first.tree;
    // If the attempt's snapshot is not in this checkout, its work is not in these files either, so there is
    // no base to compare them with.
    const base = attempt ? since && attempt.base : start;
    return new FailedProject(tools, tree, base, since, await filesChanged(observer, base, tree));
  }

  /** True when these are the very files that the report was made on. */
  get isExact(): boolean {
    return this.since !== undefined;
  }

  /** The paths of the attempt's files. What git ignores, such as a build's output, is not among them. */
  async files(): Promise<ReadonlySet<string>> {
    if (this.paths) return this.paths;
    const { snapshots } = this.tools.observer;
    const users = (await snapshots.files()).map(snapshots.fromRoot);
    this.paths = new Set([...users, ...(this.since ?? []).map(({ path }) => path)]);
    return this.paths;
  }

  /** Whether a test's title stood in its file before the work. Undefined if the change is not known. */
  wasAtBase({ file, name }: Pick<TestResult, 'file' | 'name'>): boolean | undefined {
    const changed = this.changed?.find(({ path }) => path === file);
    if (!changed) return this.changed && true;
    return changed.before.text?.includes(titleInSource(name)) ?? false;
  }

  /** How a check went before the work, if it was run then. */
  summaryAtBase = (check: Check): CheckSummary | undefined =>
    this.tools.observer.baselines.summariesOn(this.base ?? '')[checkDigest(check)];

  /** True if `durationMs` fits in the given share of the remaining time budget. */
  affords = (durationMs: number, share = 1) => durationMs <= this.tools.experiments.leftMs * share;

  /** Throws the out-of-time error at once if a run of this length would not fit in the remaining time. */
  assertAffords(durationMs: number): void {
    if (!this.affords(durationMs)) throw this.tools.experiments.outOfTime();
  }

  run = (title: string, checks: readonly Check[]) => this.tools.experiments.run(title, this.with([]), checks);

  /** Runs a check again with some files changed. */
  async vary(title: string, files: readonly FileState[], run: CheckRun): Promise<CheckRun> {
    const [varied] = await this.tools.experiments.vary(title, this.with(files), [run]);
    return varied as CheckRun;
  }

  /** Runs a check, and records the code that each of its tests runs. */
  async measure(check: Check): Promise<Measured> {
    const { experiments, observer } = this.tools;
    const folder = join(observer.scratch.path, `coverage-${randomSuffix(Math.random, 6)}`);
    let recorder: CoverageRecorder | undefined;
    const [run] = await experiments.run('Measuring coverage', this.with([]), [check], (copy) => {
      recorder = new CoverageRecorder(folder, copy.root);
      return recorder.addTo(copy.env);
    });
    return { run: run as CheckRun, coverage: await recorder?.read(run?.tests) };
  }

  private with(files: readonly FileState[]): FileState[] {
    const own = (this.since ?? []).map(({ fullPath, after }) => ({
      fullPath,
      content: after.content,
      mode: after.mode,
    }));
    return [...new Map([...own, ...files].map((state) => [state.fullPath, state])).values()];
  }
}
