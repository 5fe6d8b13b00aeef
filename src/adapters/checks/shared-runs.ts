import { checkDigest } from '../../domain/checks/index.js';
import type { Check } from '../../domain/shapes/check.js';
import { canonical } from '../../domain/text.js';
import { type CheckCommand, runAlike } from './command.js';
import type { CheckEnvironment } from './environment.js';
import { type CheckRun, summarise } from './result.js';
import { writeStamp } from './write-stamp.js';

/** Checks with the same key start the same process, whatever they expect of it. */
const keyOf = ({ run, cwd, env, timeout_s }: CheckCommand) => canonical([run, cwd, env, timeout_s]);

interface PlannedRun {
  /** By digest. */
  checks: Map<string, CheckCommand>;
  /** How many of the planned checks have this command, not counting guards. */
  uses: number;
}

interface CachedRun {
  run: CheckRun;
  /** The project's `writeStamp` when the run ended. */
  stamp: string | undefined;
}

/**
 * Runs each distinct command once for all the checks that share it. It runs again if the project's files have
 * been written to in between.
 */
export class SharedRuns {
  private readonly planned = new Map<string, PlannedRun>();
  /** By digest. */
  private readonly runs = new Map<string, CachedRun>();
  private readonly setups = new Set<string>();
  private stamp: Promise<string | undefined> | undefined;

  /** Registers the checks that will run, so that one run of a command can serve all that share it. */
  plan(checks: readonly Check[]): void {
    for (const check of checks) {
      if (check.kind !== 'command') continue;
      const planned = this.plannedFor(check);
      if (check.role !== 'guard') planned.uses += 1;
    }
  }

  has = (check: Check) => this.runs.has(checkDigest(check));

  /** True if this set-up command still has to run. It is true only on the first call for each command. */
  needs(setup: string): boolean {
    const isNew = !this.setups.has(setup);
    this.setups.add(setup);
    return isNew;
  }

  /** Takes note that a program has run, which may have written to the files. */
  noteActivity(): void {
    this.stamp = undefined;
  }

  async run(environment: CheckEnvironment, check: CheckCommand, label: string): Promise<CheckRun> {
    if (!(await this.canBorrow(environment, check))) await this.runForAll(environment, check, label);
    const { run } = this.runs.get(checkDigest(check)) as CachedRun;
    return { ...run, check, result: { ...run.result, id: check.id, role: check.role } };
  }

  /**
   * True if a check may reuse an earlier run. A bead's command may depend on what its earlier commands wrote,
   * so the files must be unchanged. The suite and the guards have no such dependency, and can always reuse
   * one.
   */
  private async canBorrow(environment: CheckEnvironment, check: CheckCommand): Promise<boolean> {
    const kept = this.runs.get(checkDigest(check));
    if (!kept) return false;
    if (check.role === 'guard') return true;
    return kept.stamp !== undefined && kept.stamp === (await this.stampOf(environment));
  }

  private async runForAll(environment: CheckEnvironment, check: CheckCommand, label: string): Promise<void> {
    const { checks, uses } = this.plannedFor(check);
    const alike = [...checks.values()] as [CheckCommand, ...CheckCommand[]];
    const began = performance.now();
    const observations = await environment.announce(label, () => runAlike(environment, alike));
    const ms = performance.now() - began;
    this.noteActivity();
    const othersMayBorrow = uses > (check.role === 'guard' ? 0 : 1);
    const stamp = othersMayBorrow ? await this.stampOf(environment) : undefined;
    for (const [each, observation] of observations)
      this.runs.set(checkDigest(each), { run: summarise(environment, each, observation, ms), stamp });
  }

  private stampOf({ root }: CheckEnvironment): Promise<string | undefined> {
    this.stamp ??= writeStamp(root);
    return this.stamp;
  }

  private plannedFor(check: CheckCommand): PlannedRun {
    const planned = this.planned.get(keyOf(check)) ?? { checks: new Map<string, CheckCommand>(), uses: 0 };
    planned.checks.set(checkDigest(check), check);
    this.planned.set(keyOf(check), planned);
    return planned;
  }
}
