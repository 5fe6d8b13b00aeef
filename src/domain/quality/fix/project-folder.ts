// Some plans give each path from the folder above the project, as in `shop/src/cart.ts` for `src/cart.ts`.
import type { Revision } from '../../shapes/bead.js';
import { unique } from '../../text.js';
import { manifestsOf, type ProjectFacts } from './proposal.js';

interface Project extends Required<Pick<ProjectFacts, 'exists' | 'textOf'>> {
  folderName: string;
}

function hasName(name: string, project: Project): boolean {
  const manifests = manifestsOf(project);
  const isInManifest = [`"name": "${name}"`, `name = "${name}"`].some((line) => manifests.includes(line));
  return isInManifest || name === project.folderName;
}

/** True for a missing folder with the project's name, in which the plan puts a file that is at the root. */
function isProjectFolder(folder: string, paths: readonly string[], project: Project): boolean {
  const isAtRoot = (path: string) => !path.endsWith('/') && project.exists(path);
  return !project.exists(folder) && paths.some(isAtRoot) && hasName(folder, project);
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
