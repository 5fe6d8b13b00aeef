import { join } from 'node:path';
import type { CheckRun } from '../../adapters/checks/result.js';
import { bareCommand } from '../../domain/proof/suite-steps.js';
import { isSuite } from '../../domain/proof/terms.js';
import type { Check } from '../../domain/shapes/check.js';
import { manifestIn } from './project-text.js';

/** The shell's exit code for a program that it cannot find. */
const NOT_FOUND = 127;

/** The check that runs the tests which a failed suite may not have reached, if there is one. */
export function bareSuiteOf(root: string, { check, passed, tests, result }: CheckRun): Check | undefined {
  if (check.kind !== 'command' || !isSuite(check.id) || passed || tests || result.timed_out) return undefined;
  const scripts = manifestIn(join(root, check.cwd ?? '.'))?.scripts ?? {};
  const run = bareCommand(check.run, scripts, result.exit_code === NOT_FOUND);
  return run ? { ...check, id: `${check.id}:bare`, run } : undefined;
}
