// Tries the examples that a bead gives in its prose, and that no check holds. The agent's own tests may have
// avoided just those.
import type { CheckRun } from '../../adapters/checks/result.js';
import { describeAction, toCheck } from '../../domain/checks/index.js';
import { isLoadable } from '../../domain/checks/loadable.js';
import { statedCalls } from '../../domain/import/stated.js';
import { type ChangedFile, functionsOf, isSource, shortName } from '../../domain/proof/change.js';
import { kindOf } from '../../domain/proof/kind.js';
import { doubt, type Remark } from '../../domain/proof/remarks.js';
import { undone } from '../../domain/proof/work.js';
import { statedCriteria } from '../../domain/quality/testability.js';
import type { Check } from '../../domain/shapes/check.js';
import type { Evaluation } from './evaluation.js';

const MOST_EXAMPLES = 10;

/** A check for each stated call of a function that one changed file defines. */
function examplesFor({ request: { bead, spec } }: Evaluation, files: readonly ChangedFile[]): Check[] {
  const sources = files.filter((file) => isSource(file) && isLoadable(file.path, spec));
  const checked = new Set(bead.checks.map(describeAction));
  const drafts = statedCalls({ description: bead.what, done_when: statedCriteria(bead) });
  return drafts.flatMap((draft, index) => {
    if (draft.kind !== 'call' || checked.has(draft.call)) return [];
    const [name] = draft.call.split('(');
    const [source, ...others] = sources.filter(({ after }) =>
      functionsOf(after).some((each) => shortName(each) === name),
    );
    if (!source || others.length > 0) return [];
    return { ...toCheck({ ...draft, imports: [`./${source.path}`] }), id: `stated-${index}` };
  });
}

/** A call that crashes is not counted, since the function may need a set-up that the example leaves out. */
const gaveWrongValue = ({ reading }: CheckRun) => reading?.evidence.kind === 'wrong_value';

export async function failingExamples(
  evaluation: Evaluation,
  files: readonly ChangedFile[],
): Promise<Remark[]> {
  // In a bead of another kind, an example need not hold yet.
  if (!['feature', 'fix'].includes(kindOf(evaluation.request.bead)) || evaluation.request.bead.part_of)
    return [];
  const examples = examplesFor(evaluation, files).slice(0, MOST_EXAMPLES);
  if (examples.length === 0) return [];
  const runs = await evaluation.experiments.run("Trying the bead's examples", [], examples);
  const failing = runs.filter(gaveWrongValue);
  if (failing.length === 0) return [];
  // A bead may also say what a call gives today. Such an example holds without the work, and is meant to fail.
  const before = await evaluation.experiments.vary(
    'Undoing the change',
    undone(files.filter(isSource)),
    failing,
  );
  const outdated = new Set(before.filter(({ passed }) => passed).map(({ check }) => check.id));
  return failing
    .filter(({ check }) => !outdated.has(check.id))
    .map(({ check, result }) => {
      const message = `${describeAction(check)} gives ${result.actual}, but the bead's example says: ${result.expected}.`;
      return doubt('example_fails', message);
    });
}
