// The requests and calls that a task states, where the project can run them.
import { statedExamples } from '../../import/stated.js';
import type { CheckDraft } from '../../shapes/check.js';
import type { Spec } from '../../shapes/spec.js';
import { statedCriteria } from '../testability.js';
import { type AnalysedBead, type ProjectFacts, sourcesOf } from './proposal.js';

/** True for a file that a call check can import without a build, given the spec's language and `runner`. */
function isLoadable(path: string, { codebase, runner = '' }: Spec): boolean {
  if (codebase.language === 'python') return path.endsWith('.py');
  if (!['javascript', 'typescript'].includes(codebase.language)) return false;
  return /\.[cm]?js$/.test(path) || (runner.includes('tsx') && /\.[cm]?ts$/.test(path));
}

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
