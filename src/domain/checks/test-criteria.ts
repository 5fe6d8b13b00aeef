// The criteria that `--fix` adds beside a check that runs the agent's own tests. They go when that check does.
import { stemOf } from '../proof/file-roles.js';
import type { BeadContent } from '../shapes/bead.js';
import type { Check } from '../shapes/check.js';
import { code } from '../text.js';
import { asksForOwnTests } from './index.js';

const HAS_TEST = /^(?:`([^`]+)` has|There is) a test for .*, which fails without the change$/;
const RUNS_WITH = /^The tests run with \S+: if the project does not have it yet/;

export const testCriterion = (subject: string, file?: string) =>
  `${file ? `${code(file)} has` : 'There is'} a test for ${subject}, which fails without the change`;

export const runnerCriterion = (runner: string) =>
  `The tests run with ${runner}: if the project does not have it yet, add it with the settings that they need`;

type Lists = Pick<BeadContent, 'done_when' | 'files'>;

/**
 * The bead's lists without the test that its lost checks asked for. Only a test file that `--fix` named is taken
 * out of `files`, and only if no other check runs it.
 */
export function withoutLostTest(
  { done_when, files }: Lists,
  lost: readonly Check[],
  kept: readonly Check[],
): Lists {
  const [criterion, file] = done_when.map((text) => HAS_TEST.exec(text)).find(Boolean) ?? [];
  if (criterion === undefined || !asksFor(file, lost) || asksFor(file, kept)) return { done_when, files };
  return {
    done_when: done_when.filter((text) => text !== criterion && !RUNS_WITH.test(text)),
    files: files.filter((path) => path !== file),
  };
}

/** Some runners are given a test by its name and not by its path, so the stem is looked for. */
function asksFor(file: string | undefined, checks: readonly Check[]): boolean {
  if (file === undefined) return checks.some(asksForOwnTests);
  return checks.some((check) => check.kind === 'command' && check.run.includes(stemOf(file)));
}
