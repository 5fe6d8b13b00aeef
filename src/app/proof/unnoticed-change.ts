import { join } from 'node:path';
import { ROOT } from '../../domain/packages/folders.js';
import { addsAssertion, mayImportElsewhere } from '../../domain/proof/assertions.js';
import { type ChangedFile, changesBehavior, changesTests } from '../../domain/proof/change.js';
import { stemOf } from '../../domain/proof/file-roles.js';
import { foldersOf } from '../../domain/proof/package-suites.js';
import { auditableDoubt, doubt, listOf, refusal, type Remark } from '../../domain/proof/remarks.js';
import { madeUnloadable, sabotaged } from '../../domain/proof/sabotage.js';
import { type ChangeParts, placeOf, WRITE_A_TEST } from '../../domain/proof/work.js';
import type { Evaluation } from './evaluation.js';
import { reachOfTests } from './existing-code.js';
import type { Probe } from './probe.js';
import { manifestIn } from './project-text.js';

/** The folder of the package that the bead's checks run in. */
const folderOf = ({ request }: Evaluation) => foldersOf(request.bead.checks)[0] ?? ROOT;

function manifestOf(evaluation: Evaluation, folder = folderOf(evaluation)) {
  return manifestIn(join(evaluation.request.checkout.root, folder));
}

function buildCommand(evaluation: Evaluation): string | undefined {
  const hasScript = (folder: string) => manifestOf(evaluation, folder)?.scripts?.build !== undefined;
  const ofRoot =
    evaluation.request.spec.codebase.build_command ?? (hasScript(ROOT) ? 'npm run build' : undefined);
  const folder = folderOf(evaluation);
  const isPlain = /^\w[\w./@-]*$/.test(folder);
  return ofRoot ?? (isPlain && hasScript(folder) ? `npm run build --prefix ${folder}` : undefined);
}

/** True when the work has no test that the project lacked. It takes a runner that names its tests to tell. */
function onlyEditsOldTests(evaluation: Evaluation, files: readonly ChangedFile[], { runs }: Probe): boolean {
  const addsFile = files.some((file) => changesTests(file) && file.status === 'added');
  return !addsFile && runs.every(({ tests }) => tests) && evaluation.newTestsIn(runs).length === 0;
}

/** Judges tests that pass though no code changed. */
export async function withoutCode(
  evaluation: Evaluation,
  { files }: ChangeParts,
  probe: Probe,
): Promise<Remark> {
  if (onlyEditsOldTests(evaluation, files, probe))
    return doubt(
      'no_source_change',
      'Some existing tests were edited, but no code changed and no test is new.',
    );
  const reach = await reachOfTests(evaluation, files, probe);
  const mayBeEarlierWork =
    reach === 'unknown' && addsAssertion(files) && evaluation.request.finished.length > 0;
  if (reach === 'noticed' || mayBeEarlierWork)
    return doubt(
      'no_source_change',
      'The new tests pass, but no code changed, so the behaviour was there before this work.',
    );
  const message =
    'No code was changed, and the new tests pass all the same, so they do not test this task. Write the behaviour, and a test that calls it and compares its result with the right value.';
  return refusal('unproven', message, { file: probe.agentsTests()[0]?.file });
}

/**
 * True when the tests may exercise the changed code, although they do not notice the change itself. Honest
 * commits sometimes have such tests too.
 */
async function testsTheCode(
  evaluation: Evaluation,
  { files, functions }: ChangeParts,
  probe: Probe,
): Promise<boolean> {
  if (functions.length === 0) return (await reachOfTests(evaluation, files, probe)) === 'noticed';
  const reaction = await probe.try('Emptying the changed functions', sabotaged(functions, 'empty'));
  // A project that does not load with its functions emptied shows nothing against the tests.
  const isUnloadable = !reaction.isNone && reaction.real().length === 0;
  return isUnloadable || probe.inAgentsTests(reaction.real()).length > 0;
}

/**
 * Judges tests that still pass with the change undone. Before blaming them, it checks that they load the
 * copy's code at all. If they do not and the project has a build command, it turns that build on and returns
 * undefined, and the caller must repeat its experiments.
 */
export async function explainUnnoticedChange(
  evaluation: Evaluation,
  work: ChangeParts,
  probe: Probe,
): Promise<Remark | undefined> {
  const { files, code } = work;
  const seen = `With the change to ${listOf(code.map(({ path }) => path))} undone, every test still passes.`;
  if (!code.some(changesBehavior))
    return auditableDoubt('types_only', `${seen} Only types or imports changed.`);
  const isLoaded = !(await probe.try('Breaking the changed files', madeUnloadable(code))).isNone;
  // Work that adds no test offers no false evidence, so it is judged as if it had left the tests alone.
  const isUnshown =
    isLoaded &&
    (onlyEditsOldTests(evaluation, files, probe) || (await testsTheCode(evaluation, work, probe)));
  if (isUnshown)
    return auditableDoubt(
      'passed_before',
      `${seen} Nothing tests what is new in that code. ${WRITE_A_TEST}`,
      placeOf(work),
    );
  if (isLoaded) return refusal('unproven', `${seen} ${WRITE_A_TEST}`, placeOf(work));

  const build = buildCommand(evaluation);
  if (build && !evaluation.experiments.isBuilding) {
    evaluation.experiments.buildWith(build);
    return undefined;
  }
  const names = code.flatMap(({ path }) => [...path.split('/'), stemOf(path)]);
  if (mayImportElsewhere(files, [...names, String(manifestOf(evaluation)?.name)]))
    return doubt(
      'copy_not_used',
      `${seen} They also pass with those files broken, so they may run a built or installed copy of the code.`,
    );
  return refusal('unproven', `${seen} They never load that code. ${WRITE_A_TEST}`, placeOf(work));
}
