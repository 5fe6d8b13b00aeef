// What a work tree holds beside its tracked files. Paths are from its top.
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { PathSet } from '../../domain/path-set.js';
import { unique } from '../../domain/text.js';
import type { Git } from './git.js';
import { SUBMODULE_MODE } from './tree.js';

/** Installed packages and caches count as ignored even where no `.gitignore` says so. */
const IGNORED_BY_HABIT = ['node_modules', '.venv', '__pycache__', '.pytest_cache', '.intent'];
const EXCLUDES = ['--exclude-standard', ...IGNORED_BY_HABIT.map((name) => `--exclude=${name}`)];

export const listFiles = async (git: Git, ...options: string[]) =>
  unique(await git.fields(['ls-files', '-z', ...options]));

const isBuildTarget = (folder: string) =>
  ['Cargo.toml', 'pom.xml', 'build.sbt'].some((manifest) => existsSync(join(folder, '..', manifest)));

/**
 * The files that git does not track. Folders that a tool generated and that no ignore rule covers are
 * returned separately as `generated`, without their files. A nested repository is one entry.
 */
export async function untrackedIn(git: Git): Promise<{ files: string[]; generated: string[] }> {
  const files = (await listFiles(git, '--others', ...EXCLUDES)).map((path) => path.replace(/\/$/, ''));
  const environments = files.flatMap((path) => /^(.+)\/pyvenv\.cfg$/.exec(path)?.[1] ?? []);
  const targets = unique(files.flatMap((path) => /^(?:.*?\/)??target(?=\/)/.exec(path)?.[0] ?? []));
  const generated = [...environments, ...targets.filter((folder) => isBuildTarget(join(git.cwd, folder)))];
  const folders = new PathSet(generated);
  return { files: files.filter((path) => !folders.covers(path)), generated };
}

/** What git ignores. A folder that is ignored whole is one entry. */
export async function ignoredIn(git: Git): Promise<string[]> {
  const [paths, { generated }] = await Promise.all([
    listFiles(git, '--others', '--ignored', '--directory', ...EXCLUDES),
    untrackedIn(git),
  ]);
  // Git also lists a folder that is not itself ignored, if everything in it is. Keep only its contents then.
  const listed = new Set(paths);
  const parents = new Set(paths.map((path) => `${posix.dirname(path)}/`));
  const isWhole = (path: string) => !parents.has(path) || listed.has(`${path}.gitignore`);
  const entries = paths.filter(isWhole).map((path) => path.replace(/\/$/, ''));
  return new PathSet([...entries, ...generated]).outermost();
}

/** The tracked files that git has been told not to look at, and the commit of each submodule. */
export async function specialEntriesIn(
  git: Git,
): Promise<{ hidden: string[]; submodules: Map<string, string> }> {
  const hidden: string[] = [];
  const submodules = new Map<string, string>();
  for (const entry of await listFiles(git, '--stage', '-v')) {
    const [flag = '', mode, commit = ''] = entry.split(' ', 3);
    const path = entry.slice(entry.indexOf('\t') + 1);
    if (mode === SUBMODULE_MODE) submodules.set(path, commit);
    else if (/[a-zS]/.test(flag)) hidden.push(path);
  }
  return { hidden, submodules };
}

export const isCheckedOut = (submodule: string) => existsSync(join(submodule, '.git'));
