// Chooses the test kit for a bead, even if the bead names no file that shows its package.
import type { PackageDoubt } from '../../packages/choose.js';
import { familyOfRunner, NODE } from '../../packages/families.js';
import { anyOf, pattern, withFlags } from '../../patterns.js';
import { isTestFile } from '../../proof/file-roles.js';
import type { Revision } from '../../shapes/bead.js';
import { languagesIn, pointsAway } from './languages.js';
import type { NamedFile } from './named-files.js';
import type { AnalysedBead, ProjectFacts } from './proposal.js';
import { isCode, kitFor, type TestKit, whyNoKit } from './test-kit.js';

const FRONT_END_WORDS = anyOf(
  /front[- ]?end|ui|components?|pages?|screens?|buttons?|forms?|modals?|dialogs?/,
  /dropdowns?|sidebar|navbar|dashboard|layout|visuali[sz]ations?|charts?|responsive/,
  /css|react|vue|svelte|(?:user|web|upload|chat) interface/,
);
const BACK_END_WORDS = anyOf(
  /back[- ]?end|endpoints?|database|migrations?|repository|middleware|server|sql/,
  /orm|webhooks?|queue|cron|(?:GET|POST|PUT|PATCH|DELETE) \//,
);
const SIDES = {
  frontend: withFlags('gi', pattern`\b${FRONT_END_WORDS}\b|前端|页面`),
  backend: withFlags('gi', pattern`\b${BACK_END_WORDS}|[后後]端|数据库`),
};
type Side = keyof typeof SIDES;

const WEB_FRAMEWORK = /\b(?:React|Vue|Svelte|Angular|Next\.?js|Nuxt|Vite)\b/;

/**
 * Whether a text is about the front end or the back end. It must have at least `fewest` of that side's words.
 */
function sideIn(text: string, fewest: number): Side | undefined {
  const front = text.match(SIDES.frontend)?.length ?? 0;
  const back = text.match(SIDES.backend)?.length ?? 0;
  if (Math.max(front, back) < fewest) return undefined;
  if (front > 2 * back) return 'frontend';
  return back > 2 * front ? 'backend' : undefined;
}

/**
 * Whether a bead is front-end or back-end work. "Front end" or "back end" in its title or headings takes
 * precedence over related words such as "button" or "database".
 */
function sideOf({ title, what, source }: Revision): Side | undefined {
  const headings = (source?.labels ?? []).toReversed();
  const [, outright] = /\b(front|back)[- ]?end\b/i.exec([title, ...headings].join('\n')) ?? [];
  if (outright) return outright.toLowerCase() === 'front' ? 'frontend' : 'backend';
  return sideIn(title, 1) ?? sideIn(what.slice(0, 2000), 3);
}

/** True where pages are drawn by JavaScript, so that another language's runner could not test them. */
function hasWebFrontEnd({ codebase }: ProjectFacts, bead: Revision): boolean {
  const frameworks = (codebase.packages ?? []).map(({ framework }) => framework).join(' ');
  return (
    new RegExp(WEB_FRAMEWORK, 'i').test(frameworks) ||
    WEB_FRAMEWORK.test(bead.what) ||
    /\bfront[- ]?end\b/i.test(bead.title)
  );
}

const NO_WEB_RUNNER: PackageDoubt = {
  needs: 'package',
  why: 'It is front-end work, and no runner for that was found.',
};

const NO_KNOWN_RUNNER: PackageDoubt = {
  needs: 'package',
  why: 'Most of the code is in a language with no runner that intent knows.',
};

const OTHER_LANGUAGE: PackageDoubt = {
  needs: 'package',
  why: "The plan speaks of another language than that of the project's tests.",
};

/**
 * For a kit that was chosen without the help of any source file, gives a reason to doubt that it is the right
 * one.
 */
function doubtAbout(
  kit: TestKit,
  bead: Revision,
  side: Side | undefined,
  project: ProjectFacts,
): PackageDoubt | undefined {
  const family = familyOfRunner(kit.runner);
  if (side === 'frontend' && family !== NODE && hasWebFrontEnd(project, bead)) return NO_WEB_RUNNER;
  const own = languagesIn(`${headingOf(bead)}\n${bead.title}\n${bead.what}`);
  if (own.has(family) && !pointsAway(own, family, 1)) return undefined;
  // If the bead's side and package are both known, ignore the languages of the plan as a whole. A plan that
  // covers a front end and a back end mentions a language for each.
  const isSettled = side !== undefined && kit.cwd !== undefined;
  const isElsewhere = pointsAway(own, family, 2) || (!isSettled && pointsAway(project.languages, family, 3));
  return isElsewhere ? OTHER_LANGUAGE : undefined;
}

/** The nearest heading above the task in its plan. It may name the task's package. */
const headingOf = ({ source }: Revision) => source?.labels?.at(-1) ?? '';

const NO_FILES: string[] = [];

export function kitOfBead(
  bead: Revision,
  files: readonly NamedFile[],
  project: ProjectFacts,
): Pick<AnalysedBead, 'kit' | 'noKit'> {
  const rank = ({ path, isMain, state }: NamedFile) =>
    Number(state !== 'unplaced') * 4 + Number(isMain) * 2 + Number(isTestFile(path));
  const paths = files.toSorted((a, b) => rank(b) - rank(a)).map(({ path }) => path);
  const namesCode = paths.some(isCode);
  if (project.isForeign && !namesCode) return { kit: undefined, noKit: NO_KNOWN_RUNNER };
  const side = namesCode ? undefined : sideOf(bead);
  const text = `${side ?? ''} ${headingOf(bead)} ${bead.title}\n${bead.what}`.trim();
  const likely = kitFor(paths, project, text);
  // If few of the plan's tasks name source files, choose again without the plan's files. A few tasks in one
  // subpackage do not show that this bead belongs there too.
  const isGuess = likely?.cwd !== undefined && !namesCode && !project.namesMostFiles;
  const hints = isGuess ? { ...project, files: NO_FILES } : project;
  const kit = isGuess ? kitFor(paths, hints, text) : likely;
  if (!kit) return { kit, noKit: whyNoKit(paths, hints, text) };
  const noKit = namesCode ? undefined : doubtAbout(kit, bead, side, project);
  return { kit: noKit ? undefined : kit, noKit };
}
