import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { listNamesOrThrow } from '../files/list.js';
import { statsOf } from '../files/read.js';
import type { LocalFiles } from './local-files.js';
import type { Python } from './outer-python.js';

/**
 * The files that npm, pnpm and Yarn write last in an install. They date it better than the folder does, whose
 * time also changes when a tool adds a cache.
 */
const NODE_MARKERS = ['.package-lock.json', '.modules.yaml', '.yarn-integrity', '.yarn-state.yml'];

function nodeMarkers(folder: string): string[] {
  const markers = NODE_MARKERS.map((name) => join(folder, name)).filter(existsSync);
  return markers.length > 0 ? markers : [folder];
}

function pythonMarkers(environment: string): string[] {
  const lib = join(environment, 'lib');
  const versions = listNamesOrThrow(lib);
  return [environment, ...versions.map((version) => join(lib, version, 'site-packages'))];
}

/**
 * When the user last installed the packages that this command installs. Undefined if they never have, or if
 * it is not known where the command puts them.
 */
export function installedAt(
  command: string,
  { top, local, activePython }: { top: string; local: LocalFiles; activePython: Python | undefined },
): number | undefined {
  const markers: string[] = [];
  if (/^(?:npm|pnpm|yarn|bun) /.test(command))
    markers.push(...local.nodeModules.flatMap((path) => nodeMarkers(join(top, path))));
  if (/^(?:uv|poetry|pdm|pipenv) | pip install /.test(command))
    markers.push(...local.pythonEnvironments.flatMap((path) => pythonMarkers(join(top, path))));
  // uv is the only one of these tools that ignores the active environment.
  if (/^(?:poetry|pdm|pipenv) | pip install /.test(command)) markers.push(...(activePython?.packages ?? []));
  const times = markers.flatMap((path) => statsOf(path)?.mtimeMs ?? []);
  return times.length > 0 ? Math.max(...times) : undefined;
}
