// The test runners that a plan's own words point to, for a project or a package that does not have one yet.
import { RUNNER_NAMES } from '../../packages/test-kit.js';
import { anyOf, pattern } from '../../patterns.js';
import { FORBIDS_PACKAGES } from '../../proof/prohibitions.js';
import type { Revision } from '../../shapes/bead.js';
import type { Codebase, Spec } from '../../shapes/spec.js';
import { unique } from '../../text.js';

/**
 * The patterns for runners whose name cannot simply be searched for, because it is an ordinary word or
 * because plans write it in other ways.
 */
const SPELLINGS: Record<string, RegExp> = {
  'node:test': /\bnode:test\b|\bnode --test\b|\bnode(?:\.js)?(?:'s)? (?:built-in |native )?test runner\b/gi,
  bun: /\bbun[ :]test\b/gi,
  go: /\bgo test\b/gi,
  cargo: /\bcargo (?:test|nextest)\b/gi,
  maven: /\bmvnw? (?:test|verify)\b|\bmaven\b/gi,
  dotnet: /\bdotnet test\b|\b[xn]unit\b/gi,
};
/**
 * For each runner, the languages and frameworks that usually use it. A mention of one of them suggests the
 * runner.
 */
const BY_LANGUAGE: Record<string, RegExp> = {
  pytest: /\b(?:Python|FastAPI|Django|Flask)\b/g,
  cargo: /\bRust\b/g,
  go: /\bGolang\b|\bGo (?:1\.\d+|module)\b|\bgo\.mod\b/g,
  vitest: /\b(?:Vite|React(?! Native)|Svelte(?:Kit)?|Vue|Next\.js|Nuxt)\b/g,
  exunit: /\b(?:Elixir|Phoenix LiveView)\b/g,
};
const WITH_JSX = /react|next|vue|nuxt|svelte|astro|solid|angular|expo/;
const REJECTED =
  /\b(?:not|no|instead of|rather than|over|than|rejected|alternatives?(?: considered)?)\W{0,6}$/i;

function byMentions(text: string, patterns: [string, RegExp][]): string[] {
  const counted = patterns.map(([runner, mention]) => {
    const wanted = [...text.matchAll(mention)].filter(
      ({ index }) => !REJECTED.test(text.slice(Math.max(0, index - 40), index)),
    );
    return { runner, count: wanted.length };
  });
  const named = counted.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count);
  return named.map(({ runner }) => runner);
}

export const mayAddPackages = ({ must_not }: Spec) => !must_not.some((rule) => FORBIDS_PACKAGES.test(rule));

/** Words after "no tests" which show that it describes some part of the project, and is no rule for all of it. */
const OF_ONE_PART =
  /exist|yet|cover|may|must|should|can|shall|for(?! (?:now|(?:the |pre-)?mvp|this project)\b)/;
const NO_TESTS = anyOf(
  'gi',
  pattern`(?<!\b(?:with|has|have) )\bno (?:automated|unit(?: tests)?(?:(?: or |\/)\w+)+) test(?:s|ing)\b(?! ${OF_ONE_PART})`,
  /\bmanual (?:verification|testing|qa) only\b/,
);

const countBans = (text: string) => text.match(NO_TESTS)?.length ?? 0;

/**
 * True if the project is to have no tests. A constitution speaks of the whole project, whereas a plan that says
 * so only once may mean a single part.
 */
export function forbidsTests(text: string, { references = [] }: Spec): boolean {
  const constitution = references.filter(({ path }) => path?.endsWith('constitution.md'));
  return countBans(text) > 1 || constitution.some((section) => countBans(section.text) > 0);
}

/** All that the plan and its design say. */
export function planText(spec: Spec, beads: readonly Revision[]): string {
  const passages = [...spec.notes, ...(spec.references ?? [])].map(({ text }) => text);
  const tasks = beads.flatMap(({ what, done_when }) => [what, ...done_when]);
  return [spec.goal, ...passages, ...tasks].join('\n');
}

/**
 * The runners that the plan names, the likeliest first. A runner of browser tests is left out, since a plan
 * that names one uses another for its unit tests.
 */
export function runnersNamed(text: string, spec: Spec, codebase: Codebase): string[] {
  const spelt = RUNNER_NAMES.filter((name) => name in SPELLINGS || name.length > 4 || name === 'jest');
  const patterns = spelt.map((name): [string, RegExp] => [
    name,
    SPELLINGS[name] ?? new RegExp(`\\b${name}\\b`, 'gi'),
  ]);
  const named = byMentions(text, patterns);
  const units = named.filter((runner) => runner !== 'playwright');
  const usual = byMentions(text, Object.entries(BY_LANGUAGE));
  // Suggest Vitest only if the plan mentions no other language. If it does, the folder of the front end is
  // unknown.
  const mayUseVitest = usual.length === 1 && mayAddPackages(spec);
  const ofLanguages = usual.filter((runner) => runner !== 'vitest' || mayUseVitest);
  // For plain JavaScript with no build step, add Node's own runner as a last choice, since it needs no
  // install.
  const isPlainNode =
    codebase.language === 'javascript' &&
    !codebase.build_command &&
    !codebase.packages &&
    !WITH_JSX.test(codebase.framework);
  return unique([...units, ...ofLanguages, ...(isPlainNode ? ['node:test'] : [])]);
}
