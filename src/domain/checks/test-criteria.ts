// The criteria that `--fix` adds beside a check that runs the agent's own tests. They go when that check does.
import { baseName, stemOf } from '../proof/file-roles.js';
import type { BeadContent } from '../shapes/bead.js';
import type { Check } from '../shapes/check.js';
import { code } from '../text.js';
import { asksForOwnTests, lostChecks } from './index.js';

const HAS_TEST = /^(?:`([^`]+)` has|There is) a test for .*, which fails without the change$/;
const RUNS_WITH = /^The tests run with \S+: if the project does not have it yet/;

export const testCriterion = (subject: string, file?: string) =>
  `${file ? `${code(file)} has` : 'There is'} a test for ${subject}, which fails without the change`;

export const runnerCriterion = (runner: string) =>
  `The tests run with ${runner}: if the project does not have it yet, add it with the settings that they need`;

/**
 * The bead without the test that its lost checks asked for. A test file stays in `files` if another check runs
 * it, or if the task itself names it.
 */
export function withoutLostTest(bead: BeadContent, checks: readonly Check[]): BeadContent {
  const [criterion, file] = bead.done_when.map((text) => HAS_TEST.exec(text)).find(Boolean) ?? [];
  const runs = (check: Check, name: string) => check.kind === 'command' && check.run.includes(name);
  // Some runners are given a test by its name and not by its path.
  const askedForIt = (check: Check) => (file ? runs(check, stemOf(file)) : asksForOwnTests(check));
  const asksForIt = (check: Check) => (file ? runs(check, baseName(file)) : asksForOwnTests(check));
  if (!criterion || !lostChecks(bead.checks, checks).some(askedForIt) || checks.some(asksForIt)) return bead;
  const isInvented = (path: string) => path === file && !bead.what.includes(baseName(path));
  return {
    ...bead,
    done_when: bead.done_when.filter((text) => text !== criterion && !RUNS_WITH.test(text)),
    files: bead.files.filter((path) => !isInvented(path)),
  };
}
