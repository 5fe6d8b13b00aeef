// The requests and calls that a task states, where the project can run them.
import { isLoadable } from '../../checks/loadable.js';
import { statedExamples } from '../../import/stated.js';
import type { CheckDraft } from '../../shapes/check.js';
import type { Spec } from '../../shapes/spec.js';
import { statedCriteria } from '../testability.js';
import { type AnalysedBead, type ProjectFacts, sourcesOf } from './proposal.js';

/**
 * The check in a form that the project can run, or undefined. A request needs a server. A call needs a module
 * to import: the one source file that the task names, or else the spec's `imports`.
 */
function runnable(check: CheckDraft, task: AnalysedBead, spec: Spec): CheckDraft | undefined {
  if (check.kind !== 'call') return spec.service || spec.base_url ? check : undefined;
  const [source, ...others] = sourcesOf(task);
  if (!source) return spec.imports ? check : undefined;
  const isKnown = others.length === 0 && source.state !== 'unplaced' && task.kit?.cwd === undefined;
  return isKnown && isLoadable(source.path, spec) ? { ...check, imports: [`./${source.path}`] } : undefined;
}

export function examplesOf(task: AnalysedBead, { spec }: ProjectFacts): CheckDraft[] {
  const stated = statedExamples({ description: task.bead.what, done_when: statedCriteria(task.bead) });
  return stated.flatMap((check) => runnable(check, task, spec) ?? []);
}
