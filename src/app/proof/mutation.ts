import type { CheckRun } from '../../adapters/checks/result.js';
import {
  addsAssertion,
  assertsLoosely,
  assertsOnlyTypes,
  importsBuild,
} from '../../domain/proof/assertions.js';
import { newNames } from '../../domain/proof/change.js';
import { doubt, gap, isRefusal, listOf, refusal, type Remark } from '../../domain/proof/remarks.js';
import { nameOf, sabotaged } from '../../domain/proof/sabotage.js';
import { type ChangeParts, placeOf, undone, WRITE_A_TEST } from '../../domain/proof/work.js';
import type { Evaluation } from './evaluation.js';
import { type Breakage, Probe, type Reaction } from './probe.js';
import { anyValuePasses } from './stand-ins.js';
import { explainUnnoticedChange, withoutCode } from './unnoticed-change.js';
import { unnoticedFunctions } from './unnoticed-functions.js';

/** What the experiments showed of the agent's tests. */
export interface MutationResult {
  /** The tests or checks that fail without the work. Empty if none does, or if that is not known. */
  by: Breakage[];
  remarks: Remark[];
}

const unnoticed = (remark: Remark): MutationResult => ({ by: [], remarks: [remark] });

/** True when the test only crashed on the missing result of an emptied function. */
const isCrash = ({ test }: Breakage) =>
  /Cannot read propert.* undefined|undefined is not|'NoneType' object/.test(test?.message ?? '');

/** Answers one question: would the agent's own tests notice if the work were missing? */
export class MutationTester {
  /**
   * `groups` holds groups of checks to try in order. A later group is tried only if no earlier one notices
   * that the work is missing.
   */
  constructor(
    private readonly evaluation: Evaluation,
    private readonly work: ChangeParts,
    private readonly groups: readonly CheckRun[][],
  ) {}

  async examine(): Promise<MutationResult> {
    const { evaluation, work } = this;
    const probes = this.groups.map((runs) => new Probe(evaluation, work.files, runs));
    let refused: MutationResult | undefined;
    for (const probe of work.code.length > 0 ? probes : []) {
      const found = await this.ask(probe);
      if (found && !found.remarks.some(isRefusal)) return found;
      refused ??= found;
    }
    if (refused) return refused;
    const probe = probes.find((each) => each.agentsTests().length > 0) ?? (probes[0] as Probe);
    const remark = await (work.hasCode ? explainUnnoticedChange : withoutCode)(evaluation, work, probe);
    return remark ? unnoticed(remark) : this.examine();
  }

  /** Runs one group of checks with the change undone. Undefined if they pass just as well without it. */
  private async ask(probe: Probe): Promise<MutationResult | undefined> {
    const { code, hasCode } = this.work;
    const reaction = await probe.try('Undoing the change', undone(code));
    const real = reaction.real(newNames(code));
    if (real.length > 0) return this.confirm(probe, real);
    // When no code changed, only a named test's failure counts. Undoing a change to a manifest may keep a
    // whole check from starting, and that proves nothing.
    if (!hasCode)
      return reaction.broken.some(({ test }) => test) ? { by: reaction.broken, remarks: [] } : undefined;
    if (!reaction.isNone) return this.empty(probe, reaction);
    if (reaction.slower)
      return unnoticed(gap('only_slower', 'Without the change the tests pass too, but take far longer.'));
    return this.emptyNewFiles(probe);
  }

  /**
   * Empties the functions of new files, for tests that still pass with the change undone. Undoing deletes
   * those files, but the tests may still be running their old compiled output.
   */
  private async emptyNewFiles(probe: Probe): Promise<MutationResult | undefined> {
    const { files, code, functions } = this.work;
    const inNewFiles = functions.filter(({ file }) => file.status === 'added');
    const mayBeStale = importsBuild(files) || code.every(({ status }) => status === 'added');
    if (inNewFiles.length === 0 || !mayBeStale) return undefined;
    const reaction = await probe.try('Emptying the new functions', sabotaged(inNewFiles, 'empty'));
    const by = probe.inAgentsTests(reaction.real());
    return by.length > 0 ? { by, remarks: [] } : undefined;
  }

  /**
   * Checks that the tests notice more than a missing name. A test that only asks whether a new function
   * exists also fails without the change.
   */
  private async confirm(probe: Probe, by: Breakage[]): Promise<MutationResult> {
    const { functions } = this.work;
    if (functions.length > 0 && functions.every(({ isNew }) => isNew)) {
      const reaction = await probe.try('Emptying the new functions', sabotaged(functions, 'empty'));
      if (reaction.isNone) return { by, remarks: [this.weak('do nothing, every test still passes')] };
    }
    return this.noticed(probe, by);
  }

  /**
   * Empties the changed functions, for tests that fail without the change only because a file or a name is
   * missing.
   */
  private async empty(probe: Probe, undoing: Reaction): Promise<MutationResult> {
    const { functions } = this.work;
    if (functions.length === 0) return this.withoutFunctions(undoing);
    const reaction = await probe.try('Emptying the changed functions', sabotaged(functions, 'empty'));
    if (reaction.isNone) {
      const { message } = this.weak('do nothing, every test still passes');
      return unnoticed(refusal('unproven', `${message} ${WRITE_A_TEST}`, placeOf(this.work)));
    }
    const real = reaction.real();
    if (real.length === 0) {
      const message =
        'With the changed functions emptied, the project does not load or build, which says nothing of the tests.';
      return { by: undoing.broken, remarks: [gap('not_emptied', message)] };
    }
    const by = probe.inAgentsTests(real);
    if (by.length === 0) return { by: real, remarks: [this.weak('do nothing, only older tests fail')] };
    if (!addsAssertion(this.work.files) && by.every(isCrash))
      return { by, remarks: [this.weak('do nothing, the new tests crash, but they assert nothing')] };
    return this.noticed(probe, by);
  }

  private async noticed(probe: Probe, by: Breakage[]): Promise<MutationResult> {
    const { files, functions } = this.work;
    const isLoose = functions.every(({ isNew }) => isNew) ? assertsLoosely(files) : assertsOnlyTypes(files);
    const weak = isLoose ? await anyValuePasses(probe, functions) : [];
    return { by, remarks: [...weak, ...(await unnoticedFunctions(probe, functions))] };
  }

  private withoutFunctions(undoing: Reaction): MutationResult {
    const { files, code } = this.work;
    const unread = code
      .filter(({ status, after }) => status !== 'deleted' && !after.outline)
      .map(({ path }) => path);
    if (!addsAssertion(files) && unread.length === 0)
      return unnoticed(
        refusal('unproven', `The new tests load the code, but they assert nothing. ${WRITE_A_TEST}`),
      );
    const why =
      unread.length > 0 ? `${listOf(unread)} was not parsed` : 'the change has no function to empty';
    const message = `Without the change the tests fail, but only because a file or a name is missing, and ${why}.`;
    return { by: undoing.broken, remarks: [gap('not_emptied', message)] };
  }

  private weak(what: string): Remark {
    const names = listOf(this.work.functions.map(nameOf));
    return doubt('weak_tests', `With ${names} made to ${what}.`, placeOf(this.work));
  }
}
