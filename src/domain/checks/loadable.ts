import type { Spec } from '../shapes/spec.js';

/** True for a file that a call check can import without a build, given the spec's language and `runner`. */
export function isLoadable(path: string, { codebase, runner = '' }: Spec): boolean {
  if (codebase.language === 'python') return path.endsWith('.py');
  if (!['javascript', 'typescript'].includes(codebase.language)) return false;
  return /\.[cm]?js$/.test(path) || (runner.includes('tsx') && /\.[cm]?ts$/.test(path));
}
