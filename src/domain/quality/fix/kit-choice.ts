// Chooses the test kit for a bead, and says whether it is sure enough for a test file to be named with it.
import { countPackages, namesPackage } from '../../packages/choose.js';
import { familyOfLanguage, familyOfRunner } from '../../packages/families.js';
import { isCode, kitFor, type TestKit, whyNoKit } from '../../packages/test-kit.js';
import { isTestFile } from '../../proof/file-roles.js';
import type { Revision } from '../../shapes/bead.js';
import { isMostlyForeign, languagesIn, type Mentions, pointsAway } from './languages.js';
import type { NamedFile } from './named-files.js';
import type { AnalysedBead, ProjectFacts } from './proposal.js';

/** A plan that mentions another language this often may well have work in that language. */
const MANY_MENTIONS = 3;

/** The nearest heading above the task in its plan. It may name the task's package. */
const headingOf = ({ source }: Revision) => source?.labels?.at(-1) ?? '';

/** True where the bead or its plan is mostly about a language whose tests intent cannot name and run. */
function isForeignWork(own: Mentions, project: ProjectFacts): boolean {
  if (own.size > 0) return isMostlyForeign(own, 1);
  return project.isForeign || isMostlyForeign(project.languages, MANY_MENTIONS);
}

/** True if a kit that was chosen without the help of a source file is the only one that the bead could mean. */
function isOnlyKit(kit: TestKit, heading: string, own: Mentions, project: ProjectFacts): boolean {
  const family = familyOfRunner(kit.runner);
  if (pointsAway(own, family, 1)) return false;
  if (namesPackage(heading, project)) return true;
  const isMixed = [...project.languages].some(([other, count]) => other !== family && count >= MANY_MENTIONS);
  return !isMixed && countPackages(project) <= 1;
}

/**
 * True for a runner that the project does not have yet, if its command cannot be foreseen. It may be started
 * through another tool, or its package may be in a new language and so go in any folder.
 */
function mayStartOtherwise(kit: TestKit, { codebase, answered, hasLauncher }: ProjectFacts): boolean {
  if (!kit.isNew || answered) return false;
  const isNewLanguage =
    codebase.language !== 'unknown' && familyOfLanguage(codebase.language) !== familyOfRunner(kit.runner);
  return hasLauncher || (isNewLanguage && kit.cwd === undefined);
}

export function kitOfBead(
  bead: Revision,
  files: readonly NamedFile[],
  project: ProjectFacts,
): Pick<AnalysedBead, 'kit' | 'noKit' | 'isKitSure' | 'isForeign'> {
  const rank = ({ path, isMain, state }: NamedFile) =>
    Number(state !== 'unplaced') * 4 + Number(isMain) * 2 + Number(isTestFile(path));
  const paths = files.toSorted((a, b) => rank(b) - rank(a)).map(({ path }) => path);
  const code = files.filter(({ path }) => isCode(path));
  const heading = `${headingOf(bead)} ${bead.title}`.trim();
  const text = `${heading}\n${bead.what}`;
  const mentions = languagesIn(text);
  if (code.length === 0 && isForeignWork(mentions, project))
    return { kit: undefined, noKit: undefined, isKitSure: false, isForeign: true };
  const kit = kitFor(paths, project, text);
  if (!kit) return { kit, noKit: whyNoKit(paths, project, text), isKitSure: false, isForeign: false };
  const isPlaced = code.some(({ state }) => state !== 'unplaced');
  const isKitSure =
    !mayStartOtherwise(kit, project) && (isPlaced || isOnlyKit(kit, heading, mentions, project));
  return { kit, noKit: undefined, isKitSure, isForeign: false };
}
