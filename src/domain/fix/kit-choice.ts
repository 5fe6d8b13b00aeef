// Chooses the test kit for a bead, also where it names no file that shows its package.
import type { Doubt } from '../packages/choose.js';
import { familyOfRunner, NODE } from '../packages/families.js';
import { isTestFile } from '../proof/file-roles.js';
import type { Revision } from '../shapes/bead.js';
import type { NamedFile } from './named-files.js';
import type { Project, Task } from './proposal.js';
import { isCode, kitFor, type TestKit, whyNoKit } from './test-kit.js';

const SIDES = {
  frontend:
    /\b(?:front[- ]?end|ui|components?|pages?|screens?|buttons?|forms?|modals?|dialogs?|dropdowns?|sidebar|navbar|dashboard|layout|visuali[sz]ations?|charts?|responsive|css|react|vue|svelte|(?:user|web|upload|chat) interface)\b|前端|页面/gi,
  backend:
    /\b(?:back[- ]?end|endpoints?|database|migrations?|repository|middleware|server|sql|orm|webhooks?|queue|cron|(?:GET|POST|PUT|PATCH|DELETE) \/)|[后後]端|数据库/gi,
};
type Side = keyof typeof SIDES;

const WEB_FRAMEWORK = /\b(?:React|Vue|Svelte|Angular|Next\.?js|Nuxt|Vite)\b/;

/** `fewest` is how many of a side's words it takes. */
function sideIn(text: string, fewest: number): Side | undefined {
  const front = text.match(SIDES.frontend)?.length ?? 0;
  const back = text.match(SIDES.backend)?.length ?? 0;
  if (Math.max(front, back) < fewest) return undefined;
  if (front > 2 * back) return 'frontend';
  return back > 2 * front ? 'backend' : undefined;
}

/** A word that names the side outright counts before words that only belong to one. */
function sideOf({ title, what, source }: Revision): Side | undefined {
  const headings = (source?.labels ?? []).toReversed();
  const [, outright] = /\b(front|back)[- ]?end\b/i.exec([title, ...headings].join('\n')) ?? [];
  if (outright) return outright.toLowerCase() === 'front' ? 'frontend' : 'backend';
  return sideIn(title, 1) ?? sideIn(what.slice(0, 2000), 3);
}

/** True where pages are drawn by JavaScript, so that another language's runner could not test them. */
function hasWebFrontEnd({ codebase }: Project, bead: Revision): boolean {
  const frameworks = (codebase.packages ?? []).map(({ framework }) => framework).join(' ');
  return (
    new RegExp(WEB_FRAMEWORK, 'i').test(frameworks) ||
    WEB_FRAMEWORK.test(bead.what) ||
    /\bfront[- ]?end\b/i.test(bead.title)
  );
}

const NO_WEB_RUNNER: Doubt = {
  needs: 'package',
  why: 'It is front-end work, and no runner for that was found.',
};

const NO_KNOWN_RUNNER: Doubt = {
  needs: 'package',
  why: 'Most of the code is in a language with no runner that intent knows.',
};

const NO_RUNNER_FOR_PLAN: Doubt = {
  needs: 'package',
  why: "The plan's test runner is for a package that does not exist yet.",
};

/** True where a few scripts gave the project its language, and the plan is to build it in another. */
function isOnlyScripts({ runner, manifest = '' }: TestKit, { runners, layout }: Project): boolean {
  const isNamed = runners.some((named) => familyOfRunner(named) === familyOfRunner(runner));
  return runners.length > 0 && !isNamed && !layout.exists(manifest);
}

/** A heading may name the package of the tasks under it. */
const headingOf = ({ source }: Revision) => source?.labels?.at(-1) ?? '';

const NO_FILES: string[] = [];

export function kitOfBead(
  bead: Revision,
  files: readonly NamedFile[],
  project: Project,
): Pick<Task, 'kit' | 'noKit'> {
  const rank = ({ path, isMain, state }: NamedFile) =>
    Number(state !== 'unplaced') * 4 + Number(isMain) * 2 + Number(isTestFile(path));
  const paths = files.toSorted((a, b) => rank(b) - rank(a)).map(({ path }) => path);
  if (project.isForeign && !paths.some(isCode)) return { kit: undefined, noKit: NO_KNOWN_RUNNER };
  const side = paths.some(isCode) ? undefined : sideOf(bead);
  const text = `${side ?? ''} ${headingOf(bead)} ${bead.title}\n${bead.what}`.trim();
  const likely = kitFor(paths, project, text);
  // A few tasks with files in one inner package do not put all the others there.
  const isGuess = likely?.cwd !== undefined && !paths.some(isCode) && !project.namesMostFiles;
  const hints = isGuess ? { ...project, files: NO_FILES } : project;
  const kit = isGuess ? kitFor(paths, hints, text) : likely;
  if (!kit) return { kit, noKit: whyNoKit(paths, hints, text) };
  if (!paths.some(isCode) && isOnlyScripts(kit, project))
    return { kit: undefined, noKit: NO_RUNNER_FOR_PLAN };
  const isMismatch =
    side === 'frontend' && familyOfRunner(kit.runner) !== NODE && hasWebFrontEnd(project, bead);
  return isMismatch ? { kit: undefined, noKit: NO_WEB_RUNNER } : { kit, noKit: undefined };
}
