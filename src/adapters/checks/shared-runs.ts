import { checkDigest } from '../../domain/checks/index.js';
import type { Check } from '../../domain/shapes/check.js';
import { canonical } from '../../domain/text.js';
import type { Bench } from './environment.js';
import { type Command, runAlike } from './command.js';
import { type CheckRun, summarise } from './result.js';
import { writeStamp } from './write-stamp.js';

/** Checks with the same key start the same process, whatever they expect of it. */
const keyOf = ({ run, cwd, env, timeout_s }: Command) => canonical([run, cwd, env, timeout_s]);

interface Planned {
  /** By digest. */
  checks: Map<string, Command>;
  /** How many of the checks to come have this command, not counting guards. */
  uses: number;
}

interface Kept {
  run: CheckRun;
  /** How the files stood when it ended. */
  stamp: string | undefined;
}

/** Runs each distinct command once for all the checks that have it, unless another has written to the files since. */
export class SharedRuns {
  private readonly planned = new Map<string, Planned>();
  /** By digest. */
  private readonly runs = new Map<string, Kept>();
  private readonly setups = new Set<string>();
  private stamp: Promise<string | undefined> | undefined;

  /** Takes note of checks that are to come, so that one run can answer them all. */
  plan(checks: readonly Check[]): void {
    for (const check of checks) {
      if (check.kind !== 'command') continue;
      const planned = this.plannedFor(check);
      if (check.role !== 'guard') planned.uses += 1;
    }
  }

  has = (check: Check) => this.runs.has(checkDigest(check));

  /** True only the first time that it is asked of a set-up command. */
  needs(setup: string): boolean {
    const isNew = !this.setups.has(setup);
    this.setups.add(setup);
    return isNew;
  }

  /** Takes note that a program has run, which may have written to the files. */
  noteActivity(): void {
    this.stamp = undefined;
  }

  async run(bench: Bench, check: Command, label: string): Promise<CheckRun> {
    if (!(await this.canBorrow(bench, check))) await this.runForAll(bench, check, label);
    const { run } = this.runs.get(checkDigest(check)) as Kept;
    return { ...run, check, result: { ...run.result, id: check.id, role: check.role } };
  }

  /** A bead's command may read what its earlier commands wrote. The suite and the guards stand alone. */
  private async canBorrow(bench: Bench, check: Command): Promise<boolean> {
    const kept = this.runs.get(checkDigest(check));
    if (!kept) return false;
    if (check.role === 'guard') return true;
    return kept.stamp !== undefined && kept.stamp === (await this.stampOf(bench));
  }

  private async runForAll(bench: Bench, check: Command, label: string): Promise<void> {
    const { checks, uses } = this.plannedFor(check);
    const alike = [...checks.values()] as [Command, ...Command[]];
    const began = performance.now();
    const observations = await bench.announce(label, () => runAlike(bench, alike));
    const ms = performance.now() - began;
    this.noteActivity();
    const othersMayBorrow = uses > (check.role === 'guard' ? 0 : 1);
    const stamp = othersMayBorrow ? await this.stampOf(bench) : undefined;
    for (const [each, observation] of observations)
      this.runs.set(checkDigest(each), { run: summarise(bench, each, observation, ms), stamp });
  }

  private stampOf({ root }: Bench): Promise<string | undefined> {
    return (this.stamp ??= writeStamp(root));
  }

  private plannedFor(check: Command): Planned {
    const planned = this.planned.get(keyOf(check)) ?? { checks: new Map<string, Command>(), uses: 0 };
    planned.checks.set(checkDigest(check), check);
    this.planned.set(keyOf(check), planned);
    return planned;
  }
}
