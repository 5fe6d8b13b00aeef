// The packages of a project: each folder with a manifest, scanned as a project of its own.
import { join } from 'node:path';
import { IntentError } from '../../domain/errors.js';
import { isSettingsScript } from '../../domain/packages/families.js';
import { folderOf, holds, isMember, ROOT, seenFrom, within } from '../../domain/packages/folders.js';
import { anyOf, pattern } from '../../domain/patterns.js';
import type { Package } from '../../domain/shapes/spec.js';
import { findingsOf, settled } from './findings.js';
import { commonest } from './layout.js';
import { type Declared, PackageFolder, type Stack } from './project.js';

export const MOST_PACKAGES = 200;
const NON_PRODUCT_FOLDER = anyOf(
  /\.[^/]+|[\w-]*fixtures?_*|tests?|__tests__|testdata|vendor|third[_-]party/,
  /templates?|buildSrc|dist/,
);
/** A manifest in one of these is a sample, a copy or a tool's own, and no part of the product. */
const NOT_A_PACKAGE = pattern`(?:^|\/)${NON_PRODUCT_FOLDER}(?:\/|$)`;

/**
 * Code in these folders is not part of the product: it is a sketch in a plan, a sample in the docs, or build
 * code.
 */
const BESIDE_THE_PRODUCT = /^(?:\.[^/]+|specs|openspec|docs?|buildSrc)\//;

/** A package that has been found, with its files as paths from its own folder. */
export interface FoundPackage extends Declared {
  stack: Stack;
  files: string[];
  sources: string[];
  /** The packages of the same ecosystem around it, nearest first. */
  around: FoundPackage[];
}

interface ScannedPackage {
  found: FoundPackage;
  project: PackageFolder;
  result: Package;
}

function foldersAbove(path: string): string[] {
  const folder = folderOf(path);
  return folder === ROOT ? [ROOT] : [folder, ...foldersAbove(folder)];
}

function declaredBelow(stack: Stack, files: readonly string[]): Declared[] {
  const present = new Set(files);
  const folders = files
    .filter((path) => stack.manifests.some((name) => path.endsWith(`/${name}`)))
    .map(folderOf);
  return [...new Set(folders)].flatMap((path) => {
    const manifest = stack.manifests.find((name) => present.has(within(path, name))) as string;
    // Next to an `__init__.py`, a `setup.py` is an ordinary module rather than a manifest.
    return manifest.endsWith('.py') && present.has(`${path}/__init__.py`) ? [] : { path, manifest };
  });
}

function declaredIn(stack: Stack, { files }: PackageFolder, atRoot: string | undefined): Declared[] {
  const all = stack.packagesIn?.(files) ?? declaredBelow(stack, files);
  const real = all.filter(({ path }) => !NOT_A_PACKAGE.test(path));
  return atRoot ? [{ path: ROOT, manifest: atRoot }, ...real] : real;
}

/** One ecosystem's packages, shallowest first. A source file belongs to the innermost. */
export function findPackages(stack: Stack, project: PackageFolder): FoundPackage[] {
  const atRoot = stack.manifests.find((name) => project.has(name));
  const byPath = new Map<string, FoundPackage>();
  const holdersOf = (path: string) => foldersAbove(path).flatMap((folder) => byPath.get(folder) ?? []);
  for (const declared of declaredIn(stack, project, atRoot)) {
    const around = holdersOf(declared.path);
    byPath.set(declared.path, { ...declared, stack, files: [], sources: [], around });
  }
  if (byPath.size === 0) return [];
  for (const file of project.files) {
    const holders = holdersOf(file);
    for (const holder of holders) holder.files.push(seenFrom(holder.path, file));
    const [owner] = holders;
    if (owner && stack.source.test(file)) owner.sources.push(seenFrom(owner.path, file));
  }
  return [...byPath.values()];
}

const isProductCode = (path: string) => !isSettingsScript(path) && !BESIDE_THE_PRODUCT.test(path);
const countOf = ({ sources }: FoundPackage) => sources.filter(isProductCode).length;
const depthOf = (path: string) => (path === ROOT ? 0 : path.split('/').length);

function describe(found: FoundPackage, project: PackageFolder, above: ScannedPackage | undefined): Package {
  const { stack, path, manifest } = found;
  const own = findingsOf(stack, project);
  const name = stack.nameOf?.(project);
  const result: Package = { path, manifest, sources: countOf(found), ...own };
  if (typeof name === 'string' && name) result.name = name;
  if (!above) return result;
  const folder = seenFrom(above.found.path, path);
  const inherited = stack.testsFromAbove?.({ project, own, above: above.result, folder });
  if (!inherited) return result;
  return { ...result, ...settled({ ...own, ...inherited }), tested_from: above.found.path };
}

function scanPackage(
  root: string,
  found: FoundPackage,
  earlier: ReadonlyMap<FoundPackage, ScannedPackage>,
): ScannedPackage {
  const { path, manifest, files, sources } = found;
  const around = found.around.flatMap((other) => earlier.get(other) ?? []);
  const workspace = around.find((other) =>
    isMember(other.result.workspaces, seenFrom(other.found.path, path)),
  );
  const setting = { sources, workspace: workspace?.project, depth: depthOf(path) };
  const project = new PackageFolder(join(root, path), files, setting);
  const above = [workspace, ...around].find((other) => other && !other.result.tested_from);
  try {
    return { found, project, result: describe(found, project, above) };
  } catch (error) {
    if (!(error instanceof IntentError)) throw error;
    // One broken manifest should not hide the other packages.
    return { found, project, result: { path, manifest, sources: countOf(found), ...settled({}) } };
  }
}

/**
 * Gives a package with no tests yet the commonest test layout of the packages tested from the same parent.
 */
function withSiblingsLayout(own: Package, all: readonly Package[]): Package {
  if (!own.tested_from || own.test_pattern) return own;
  const siblings = all.filter(
    (other) => other.tested_from === own.tested_from && other.manifest === own.manifest,
  );
  const test_pattern = commonest(siblings.flatMap((other) => other.test_pattern ?? []));
  return test_pattern ? { ...own, test_pattern } : own;
}

/**
 * True for a manifest with no code of its own, which only groups the packages below it or holds the tooling
 * for another language in the same folder.
 */
function isEmptyShell(found: FoundPackage, all: readonly FoundPackage[]): boolean {
  if (countOf(found) > 0) return false;
  const gathers = (other: FoundPackage) => other.stack === found.stack && holds(found.path, other.path);
  const isServed = (other: FoundPackage) => other.path === found.path && countOf(other) > 0;
  return all.some((other) => other !== found && (gathers(other) || isServed(other)));
}

/** The shallowest packages with their findings. Empty where the root is the only one. */
export function scanPackages(root: string, all: readonly FoundPackage[]): Package[] {
  const kept = all.toSorted((a, b) => depthOf(a.path) - depthOf(b.path)).slice(0, MOST_PACKAGES);
  const listed = kept.filter((found) => !isEmptyShell(found, kept));
  if (listed.length === 1 && listed[0]?.path === ROOT) return [];
  const scanned = new Map<FoundPackage, ScannedPackage>();
  for (const found of kept) scanned.set(found, scanPackage(root, found, scanned));
  const packages = listed.flatMap((found) => scanned.get(found)?.result ?? []);
  const complete = packages.map((each) => withSiblingsLayout(each, packages));
  return complete.sort((a, b) => a.path.localeCompare(b.path, 'en'));
}
