// Pairs a task that writes tests ahead of their code with the task that writes that code.
import { startsWithVerb } from '../../import/verbs.js';
import { familyOfFile } from '../../packages/families.js';
import { significantWords } from '../../proof/bead-words.js';
import { isNamesake, isTestFile } from '../../proof/file-roles.js';
import type { Revision } from '../../shapes/bead.js';
import type { Purpose } from './purpose.js';

/** How many beads on each side of a test task are compared with it. */
const REACH = 60;
/**
 * Two tasks count as having the same subject if their `likeness` is above this. A source file named like the
 * test file scores 1, and so does a title that has all the words of the test task's title.
 */
const LEAST_LIKENESS = 0.5;
const TEST_WORDS = new Set(
  significantWords(
    'write create unit contract integration failing first spec suite functionality property implement',
  ),
);
const SAYS_FIRST =
  /\btdd\b|\bfailing\b|\bmust fail\b|\btests? first\b|\bbefore (?:the )?implementation\b|^contract test/i;

const FOLLOWS = /\b(?:like|pattern in|as in) `?$/i;
const FOR_OLD_CODE = /^(?:no|missing) tests?\b|^(?:fix|repair)\b|\b(?:coverage|existing|flaky)\b/i;

export interface PlannedBead {
  bead: Revision;
  purpose: Purpose;
  isOpen: boolean;
}

export interface Pair {
  test: Revision;
  /**
   * True if the tests are for this task alone. False if they cover several tasks and this is the last of
   * them, in which case it also needs tests of its own.
   */
  isWhole: boolean;
}

const subjectOf = ({ title }: Revision) =>
  new Set(
    significantWords(title.replace(/\S+\/\S+\.\w+\S*/g, ' '))
      .filter((word) => !TEST_WORDS.has(word))
      .map((word) => word.slice(0, 6)),
  );

function isNamedAfter(test: Revision, other: Revision): boolean {
  const sources = other.files.filter(
    (path) => !isTestFile(path) && !FOLLOWS.test(other.title.split(path)[0] ?? ''),
  );
  return test.files.filter(isTestFile).some((file) => sources.some((path) => isNamesake(file, path)));
}

function likeness(test: Revision, other: Revision): number {
  const wanted = subjectOf(test);
  const found = subjectOf(other);
  const shared = [...wanted].filter((word) => found.has(word)).length;
  return Number(isNamedAfter(test, other)) + (wanted.size > 0 ? shared / wanted.size : 0);
}

const storyOf = ({ source }: Revision) => source?.labels?.find((label) => /^US\d+$/.test(label));

function isSameLanguage(test: Revision, other: Revision): boolean {
  const familiesOf = ({ files }: Revision) => files.flatMap((path) => familyOfFile(path) ?? []);
  const tested = familiesOf(test);
  const written = familiesOf(other);
  return tested.length === 0 || written.length === 0 || tested.some((family) => written.includes(family));
}

/** The part of a path before its folder of sources or tests, which in a monorepo is the package. */
const PACKAGE_FOLDER = /^(.+?)\/(?:src|lib|tests?|__tests__)\//;

function isElsewhere(test: Revision, other: Revision): boolean {
  const packagesOf = ({ files }: Revision) => files.flatMap((path) => PACKAGE_FOLDER.exec(path)?.[1] ?? []);
  const tested = packagesOf(test);
  const written = packagesOf(other);
  const isRelated = (folder: string) =>
    written.some((each) => each.startsWith(folder) || folder.startsWith(each));
  return tested.length > 0 && written.length > 0 && !tested.some(isRelated);
}

function likest(test: Revision, others: readonly PlannedBead[]): { planned?: PlannedBead; score: number } {
  let best: ReturnType<typeof likest> = { score: 0 };
  for (const planned of others) {
    const score = likeness(test, planned.bead);
    if (score > best.score) best = { planned, score };
  }
  return best;
}

/** A short order such as "Implement sorting" is unclear by itself, but not beside its tests. */
const mayImplement = ({ bead, purpose }: PlannedBead) =>
  ['feature', 'fix'].includes(purpose) || (purpose === 'unclear' && startsWithVerb(bead.title));

function pairFor(plan: readonly PlannedBead[], at: number, test: Revision): [Revision, Pair] | undefined {
  if (FOR_OLD_CODE.test(test.title)) return undefined;
  const isPeer = (other: PlannedBead) =>
    mayImplement(other) &&
    isSameLanguage(test, other.bead) &&
    !isElsewhere(test, other.bead) &&
    storyOf(other.bead) === storyOf(test);
  const earlier = plan.slice(Math.max(0, at - REACH), at).filter(isPeer);
  const later = plan.slice(at + 1, at + 1 + REACH).filter((other) => isPeer(other) && other.isOpen);
  const before = likest(test, earlier);
  const after = likest(test, later);
  // One word in common may be chance, unless the two tasks stand side by side.
  const mayBeChance = after.score <= 1 && subjectOf(test).size < 2 && after.planned !== later[0];
  const hasLaterCode = after.score > LEAST_LIKENESS && after.score > before.score && !mayBeChance;
  // Several files of tests are seldom all for one task.
  const isForOne = test.files.filter(isTestFile).length <= 1;
  if (after.planned && hasLaterCode && isForOne) {
    // If several tasks write the same file, the tests can pass only after the last of them.
    const [file] = after.planned.bead.files.filter((path) => !isTestFile(path));
    const [last, ...others] = later
      .filter(({ bead }) => file !== undefined && bead.files.includes(file))
      .reverse();
    // If an earlier task wrote the file too, the tests may be for that one's work.
    const isBegun = earlier.some(({ bead }) => file !== undefined && bead.files.includes(file));
    // Words in common are enough only for the very next task. Any other needs the file that the test is named after.
    const isSure = after.planned === later[0] || isNamedAfter(test, after.planned.bead);
    if (others.length === 0) return [after.planned.bead, { test, isWhole: isSure && !isBegun }];
    if (last) return [last.bead, { test, isWhole: false }];
  }
  const isFirst = SAYS_FIRST.test([test.title, ...(test.source?.labels ?? [])].join('\n'));
  const opensStory = storyOf(test) !== undefined && earlier.length === 0;
  const last = later.at(-1);
  return last && (isFirst || opensStory || hasLaterCode) ? [last.bead, { test, isWhole: false }] : undefined;
}

/** By the id of the bead that writes the code, the open test beads that come before it. */
export function pairTests(plan: readonly PlannedBead[]): Map<string, Pair[]> {
  const pairs = new Map<string, Pair[]>();
  plan.forEach(({ bead, purpose, isOpen }, at) => {
    const [code, pair] = (purpose === 'test' && isOpen && pairFor(plan, at, bead)) || [];
    if (code && pair) pairs.set(code.id, [...(pairs.get(code.id) ?? []), pair]);
  });
  return pairs;
}
