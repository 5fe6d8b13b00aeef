// The packages that a bead's work can belong to: those that the scan found, and those that a plan will make.
import { pattern } from '../patterns.js';
import { baseName } from '../proof/file-roles.js';
import type { Codebase, Package } from '../shapes/spec.js';
import { unique } from '../text.js';
import {
  DOTNET,
  type Family,
  familyOfFile,
  familyOfLanguage,
  familyOfManifest,
  familyOfRunner,
  isCode,
  JVM,
} from './families.js';
import { folderOf, holds, innermost, isMember, ROOT, seenFrom, within } from './folders.js';

export interface Home extends Package {
  family: Family;
  /** True for a package that does not exist yet, and that the plan will create. */
  planned?: boolean;
}

const FOLDER_WITH_SRC = /(?!src\/|lib\/|app\/|tests?\/)[^/]+(?=\/src\/)/;
/** The folders that are a package by their name or their layout, in a plan that names no manifest. */
const LIKELY_PACKAGE = pattern`^(?:(?:apps|packages|crates)\/[^/]+|backend|frontend|${FOLDER_WITH_SRC})(?=\/)`;

export function plannedHome(family: Family, path: string): Home {
  return { family, path, planned: true, language: 'unknown', framework: 'unknown' };
}

function familyOf(found: Package): Family | undefined {
  return (
    familyOfRunner(found.test_runner) ??
    familyOfLanguage(found.language) ??
    familyOfManifest(found.manifest ?? '')
  );
}

function asHome(found: Package): Home[] {
  const family = familyOf(found);
  return family ? [{ ...found, family }] : [];
}

function scannedHomes(codebase: Codebase): Home[] {
  const { packages, ...findings } = codebase;
  const root = asHome({ ...findings, path: ROOT });
  if (!packages) return root;
  // The top-level fields of `codebase` override the entry for the root package, since a person who corrects
  // those fields means that package.
  const isMain = (home: Home) => home.path === ROOT && home.family === root[0]?.family;
  const homes = packages.flatMap(asHome).map((home) => (isMain(home) ? { ...home, ...findings } : home));
  // A list of packages that was written by hand may leave out the root, which is then added.
  const isByHand = packages.every(({ manifest }) => !manifest);
  return isByHand && !homes.some(isMain) ? [...root, ...homes] : homes;
}

/** A new member of the root's workspace, which is tested as the others are. */
function newMember(codebase: Codebase, family: Family, path: string): Home {
  const { package_manager, test_runner, runner_command, test_command } = codebase;
  const member = { ...plannedHome(family, path), language: codebase.language, package_manager };
  if (!test_runner || family.usual) return member;
  const sibling =
    family === JVM ? undefined : codebase.packages?.find(({ tested_from }) => tested_from === ROOT);
  const test_pattern = sibling?.test_pattern;
  return { ...member, test_runner, runner_command, test_command, test_pattern, tested_from: ROOT };
}

function memberFolder(codebase: Codebase, file: string): string | undefined {
  if (familyOfLanguage(codebase.language) !== familyOfFile(file)) return undefined;
  const parts = file.split('/').slice(0, -1);
  const folders = parts.map((_, at) => parts.slice(0, at + 1).join('/'));
  return folders.find((folder) => isMember(codebase.workspaces, folder));
}

/**
 * True if a manifest that the plan names belongs to a known package. The plan may give its path from the
 * root, from the package, or from a folder in between.
 */
function isKnownManifest(homes: readonly Home[], family: Family, manifest: string): boolean {
  const name = baseName(manifest);
  const own = homes.filter((home) => home.family === family);
  const scanned = own.filter(({ planned }) => !planned);
  if (own.some(({ path }) => path === folderOf(manifest))) return true;
  return scanned.some(({ path }) => within(path, name).endsWith(`/${manifest}`));
}

function homeOfManifest(homes: readonly Home[], codebase: Codebase, manifest: string): Home | undefined {
  const family = familyOfManifest(manifest);
  if (!family || isKnownManifest(homes, family, manifest)) return undefined;
  const path = folderOf(manifest);
  const isInFamily = homes.some((home) => home.family === family && holds(home.path, manifest));
  // A `requirements.txt` or `setup.py` inside an existing package does not start a new one. The second may be
  // just a module called `setup`.
  if (isInFamily && /(?:requirements\.txt|setup\.py)$/.test(manifest)) return undefined;
  const name = baseName(manifest);
  const isOfRoot = familyOfLanguage(codebase.language) === family;
  if (isOfRoot && (family === JVM || isMember(codebase.workspaces, path)))
    return { ...newMember(codebase, family, path), manifest: name };
  const home = { ...plannedHome(family, path), manifest: name };
  if (family === JVM) return { ...home, test_runner: name === 'pom.xml' ? 'maven' : 'gradle' };
  return home;
}

function homeOfSource(homes: readonly Home[], codebase: Codebase, file: string): Home | undefined {
  const family = familyOfFile(file) as Family;
  const own = homes.filter((home) => home.family === family);
  const [around] = innermost(own, file);
  const member = memberFolder(codebase, file);
  if (member && !(around && holds(member, around.path))) return newMember(codebase, family, member);
  if (around || family === DOTNET) return undefined;
  const folder = LIKELY_PACKAGE.exec(file)?.[0];
  return folder ? plannedHome(family, folder) : undefined;
}

/**
 * The packages that the scan found, followed by those that the plan will create. `planFiles` are all the
 * files that the plan names.
 */
export function homesOf(codebase: Codebase, planFiles: readonly string[]): Home[] {
  const homes = scannedHomes(codebase);
  const files = unique(planFiles).filter((path) => !/^(?:[/~]|\.\.?\/)|[*<{\s]/.test(path));
  // If the plan names both `package.json` and `web/package.json`, the bare name more often means that same
  // file than another at the root.
  const isShorthand = (path: string) =>
    !path.includes('/') && files.some((other) => other.endsWith(`/${path}`));
  for (const path of files.filter((each) => familyOfManifest(each) && !isShorthand(each))) {
    const home = homeOfManifest(homes, codebase, path);
    if (home) homes.push(home);
  }
  for (const path of files.filter(isCode)) {
    const home = homeOfSource(homes, codebase, path);
    if (home) homes.push(home);
  }
  return homes;
}

/** Makes a path relative to the project's root, if the plan gave it relative to the package. */
export function placeIn(home: Home, path: string): string {
  if (holds(home.path, path)) return path;
  // The plan's path may start with the package's own folder, such as `web/src` for the package `apps/web`.
  const last = baseName(home.path);
  return within(home.path, holds(last, path) ? seenFrom(last, path) : path);
}
