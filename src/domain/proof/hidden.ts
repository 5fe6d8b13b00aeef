import { exampleToCheck, splitExample } from '../checks/examples/index.js';
import { criterionOf, describeAction } from '../checks/index.js';
import type { BeadContent } from '../shapes/bead.js';
import type { Check } from '../shapes/check.js';

export const HIDDEN_LABEL = 'a hidden example';

/** The checks that an agent is not shown. `revealed` holds the ids of those that have failed. */
export function hiddenChecks(checks: readonly Check[], revealed: readonly string[] = []): Check[] {
  return checks.filter(({ id, hidden }) => hidden && !revealed.includes(id));
}

/**
 * What an example runs, as `describeAction` words it. That may differ from how the example's author wrote it.
 */
function actionIn(text: string): string | undefined {
  const example = splitExample(text);
  const check = example && exampleToCheck(example, 'library');
  return check && describeAction(check);
}

/** The bead as an agent may see it: without its hidden checks, and without the fields that restate them. */
export function withoutHidden<B extends BeadContent>(bead: B, revealed?: readonly string[]): B {
  const hidden = hiddenChecks(bead.checks, revealed);
  if (hidden.length === 0) return bead;
  const criteria = hidden.map(criterionOf);
  const actions = hidden.map(describeAction);
  const quotesOne = (text: string) =>
    actions.some((action) => text.includes(action) || action === actionIn(text));
  const visible = {
    ...bead,
    checks: bead.checks.filter((check) => !hidden.includes(check)),
    done_when: bead.done_when.filter((criterion) => !criteria.includes(criterion)),
    edge_cases: bead.edge_cases.filter((text) => !quotesOne(text)),
  };
  if (!quotesOne(`${bead.input_example} -> ${bead.output_example}`)) return visible;
  return {
    ...visible,
    input_example: '',
    output_example: '',
    must_return: bead.must_return.filter((value) => value !== bead.output_example),
  };
}
