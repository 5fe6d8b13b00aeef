// Some plans give each path from the folder above the project, as in `shop/src/cart.ts` for `src/cart.ts`.
import type { Revision } from '../../shapes/bead.js';
import { unique } from '../../text.js';
import { manifestsOf, type ProjectFacts } from './proposal.js';

type Project = Required<Pick<ProjectFacts, 'exists' | 'textOf'>>;

/** So many files are no coincidence, whatever the folder is called. */
const MANY_FILES = 3;

/** True for a missing folder in which the plan puts files that are at the root. */
function isProjectFolder(folder: string, paths: readonly string[], project: Project): boolean {
  const { exists } = project;
  const manifests = manifestsOf(project);
  const isNamedSo = [`"name": "${folder}"`, `name = "${folder}"`].some((line) => manifests.includes(line));
  const atRoot = paths.filter((path) => !path.endsWith('/') && exists(path));
  // A new package may well have files with the same names as those at the root, but seldom the same paths.
  const isShownByFiles = atRoot.filter((path) => path.includes('/')).length >= MANY_FILES;
  return !exists(folder) && (isShownByFiles || (isNamedSo && atRoot.length > 0));
}

/** The beads with their files given from the project's root. */
export function fromProjectRoot(beads: readonly Revision[], project: Project): Revision[] {
  const inside = new Map<string, string[]>();
  for (const path of unique(beads.flatMap(({ files }) => files))) {
    const [, folder, rest] = /^([^/]+)\/(.+)/.exec(path) ?? [];
    if (!folder || !rest) continue;
    const paths = inside.get(folder) ?? [];
    paths.push(rest);
    inside.set(folder, paths);
  }
  const [folder] = [...inside].find(([name, paths]) => isProjectFolder(name, paths, project)) ?? [];
  if (!folder) return [...beads];
  const shortened = (path: string) => (path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : path);
  return beads.map((bead) => ({ ...bead, files: bead.files.map(shortened).filter(Boolean) }));
}
