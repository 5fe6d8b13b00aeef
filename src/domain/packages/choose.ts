// Chooses the package that a bead's tests belong to. If that is unclear, it gives the reason and does not
// guess.
import type { Codebase } from '../shapes/spec.js';
import { code, shortList, unique } from '../text.js';
import { type Family, familyOfFile, familyOfRunner, isCode } from './families.js';
import { folderOf, innermost, ROOT, within } from './folders.js';
import { type Home, homesOf, placeIn, plannedHome } from './homes.js';
import { namedIn } from './named.js';

export interface Hints {
  codebase: Codebase;
  /** Every file that the plan names. */
  files: readonly string[];
  /** The runners that the plan's text names. */
  runners: readonly string[];
  /**
   * The runner that a person gave as an answer. It also decides the package of beads that name no file and no
   * package.
   */
  answered?: string | undefined;
  /** False where the plan forbids new dependencies. Vitest is then not chosen as a default runner. */
  mayAddPackages?: boolean;
  /**
   * Whether the project has a file or a folder. It is used to find out which package a path such as `src/db/`
   * is relative to.
   */
  exists?(path: string): boolean;
}

/**
 * Why no package or runner could be chosen. `needs` is what a person must give: the name of a runner, or a
 * file that shows the package.
 */
export interface PackageDoubt {
  needs: 'runner' | 'package';
  why: string;
}

/** A package with at least this share of the source files counts as the project's main one. */
const MAIN_SHARE = 0.9;
/**
 * The folders of secondary packages, such as docs and examples. One is chosen for a bead only if the bead
 * names it.
 */
const ASIDE = /(?:^|\/)(?:docs?|examples?|samples?|demos?|bench|benchmarks?|e2e|website)(?:\/|$)/;
const MOST_LISTED = 6;

interface Survey {
  codebase: Codebase;
  homes: Home[];
  /** The packages that hold or will hold the code that the plan names. */
  used: Home[];
}

/**
 * Caches the survey of a plan's files. One `--fix` chooses a package for every bead, and each choice needs
 * the same survey.
 */
const surveys = new WeakMap<readonly string[], Survey>();

function surveyOf(hints: Hints): Survey {
  const known = surveys.get(hints.files);
  if (known?.codebase === hints.codebase) return known;
  const homes = homesOf(hints.codebase, hints.files);
  const holders = unique(hints.files.filter(isCode)).flatMap((file) => holdersOf(file, homes, hints));
  const used = unique([...holders, ...homes.filter(({ planned }) => planned)]);
  const survey = { codebase: hints.codebase, homes, used };
  surveys.set(hints.files, survey);
  return survey;
}

/** How many leading parts of the path `file` exist under `base`, counting the file itself. */
function depthFound(base: string, file: string, hints: Hints): number {
  const parts = file.split('/');
  const missing = parts.findIndex((_, at) => !hints.exists?.(within(base, parts.slice(0, at + 1).join('/'))));
  return missing < 0 ? parts.length : missing;
}

/** The packages that a source file may be in. A plan may give its path from the root or from the package. */
function holdersOf(file: string, homes: readonly Home[], hints: Hints): Home[] {
  const own = homes.filter(({ family }) => family === familyOfFile(file));
  const around = innermost(own, file);
  if (around.some(({ path }) => path !== ROOT)) return around;
  const inner = own.filter(({ path }) => path !== ROOT);
  const depths = inner.map((home) =>
    depthFound(home.path, placeIn(home, file).slice(home.path.length + 1), hints),
  );
  const deepest = Math.max(0, ...depths);
  const atRoot = depthFound(ROOT, file, hints);
  if (atRoot > 0 && atRoot >= deepest) return around;
  if (deepest > 0) return inner.filter((_, at) => depths[at] === deepest);
  return around.length > 0 ? around : inner;
}

function whichOf(homes: readonly Home[], subject: string): PackageDoubt {
  const paths = homes.map(({ path, family }) => (path === ROOT ? `the root (${family.title})` : code(path)));
  const listed = shortList(paths, MOST_LISTED);
  return { needs: 'package', why: `${subject} could belong to any of these packages: ${listed}.` };
}

function only(homes: readonly Home[]): Home | undefined {
  return homes.length === 1 ? homes[0] : undefined;
}

function homeOfFile(file: string, hints: Hints, text: string): Home | PackageDoubt {
  const { homes } = surveyOf(hints);
  const family = familyOfFile(file) as Family;
  if (!homes.some((home) => home.family === family)) return plannedHome(family, ROOT);
  const holders = holdersOf(file, homes, hints);
  if (holders.length === 0)
    return { needs: 'package', why: `${code(file)} is outside every ${family.title} package.` };
  return only(holders) ?? only(namedIn(text, holders)) ?? whichOf(holders, code(file));
}

function mainOf(homes: readonly Home[]): Home | undefined {
  const total = homes.reduce((sum, { sources = 0 }) => sum + sources, 0);
  return homes.find(({ sources = 0 }) => sources > 0 && sources >= MAIN_SHARE * total);
}

/**
 * For a project that has no package yet, assumes one at the root for each language of the plan's files or
 * runners.
 */
function homesOfNewProject(hints: Hints): Home[] {
  const ofFiles = hints.files.filter(isCode).flatMap((file) => familyOfFile(file) ?? []);
  const ofRunners = hints.runners.flatMap((runner) => familyOfRunner(runner) ?? []);
  const families = unique(ofFiles.length > 0 ? ofFiles : ofRunners);
  const tested = families.filter((family) => ofRunners.includes(family));
  return (tested.length > 0 ? tested : families).map((family) => plannedHome(family, ROOT));
}

function homeOfAnswer(homes: readonly Home[], runner: string): Home | undefined {
  const family = familyOfRunner(runner) as Family;
  const own = homes.filter((home) => home.family === family);
  if (own.length === 0) return plannedHome(family, ROOT);
  return only(own.filter(({ test_runner = runner }) => test_runner === runner));
}

function homeOfText(hints: Hints, text: string): Home | PackageDoubt {
  const survey = surveyOf(hints);
  const homes = survey.homes.length > 0 ? survey.homes : homesOfNewProject(hints);
  const named = homes.length > 1 ? namedIn(text, homes, survey.used) : [];
  const namedInUse = named.filter((home) => survey.used.includes(home));
  if (named.length > 0)
    return only(named) ?? only(namedInUse) ?? whichOf(named, 'It names no source file, and');
  const central = homes.filter(({ path }) => !ASIDE.test(path));
  const likely =
    only(homes) ?? (survey.used.length > 0 ? only(survey.used) : (only(central) ?? mainOf(central)));
  if (likely?.test_runner) return likely;
  const chosen = (hints.answered ? homeOfAnswer(homes, hints.answered) : undefined) ?? likely;
  if (chosen) return chosen;
  if (homes.length === 0)
    return { needs: 'runner', why: 'Neither the project nor the plan names a test runner.' };
  return whichOf(homes, 'It names no source file, and');
}

/**
 * Chooses a bead's package by its first source file. Failing that it goes by the bead's other files, and then
 * by the package that its text names.
 */
export function chooseHome(files: readonly string[], hints: Hints, text: string): Home | PackageDoubt {
  const sources = files.filter(isCode);
  const ofSources = sources.map((file) => homeOfFile(file, hints, text));
  // Prefer a file whose path has a folder, since a bare name says less about the package.
  const placed = ofSources.find((found, at) => 'family' in found && folderOf(sources[at] ?? '') !== ROOT);
  const found = placed ?? ofSources[0];
  if (found) return found;
  const inner = surveyOf(hints).homes.filter(({ path }) => path !== ROOT);
  const around = unique(files.flatMap((file) => innermost(inner, file.replace(/\/$/, ''))));
  return only(around) ?? homeOfText(hints, text);
}

/** The number of packages that work may be in, both those that exist and those that the plan creates. */
export function countPackages(hints: Hints): number {
  return surveyOf(hints).homes.filter(({ path }) => !ASIDE.test(path)).length;
}

/** True if a line of text names exactly one of several packages. */
export function namesPackage(line: string, hints: Hints): boolean {
  const { homes, used } = surveyOf(hints);
  return homes.length > 1 && namedIn(line, homes, used).length === 1;
}
