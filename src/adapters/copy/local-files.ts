// Chooses which of the files that are in no commit go into an agent's copy.
import { join, posix } from 'node:path';
import ignore from 'ignore';
import { PathSet } from '../../domain/path-set.js';
import { plainPath } from '../../domain/proof/file-roles.js';
import { isBuildOutput, isCache, isProgramState } from '../../domain/run/local-files.js';
import { unique } from '../../domain/text.js';
import { onDisk } from '../files/names.js';
import { statsOf } from '../files/read.js';
import type { Repository } from '../git/git.js';
import { ignoredIn, untrackedIn } from '../git/untracked.js';
import { isLeftBehind } from './copier.js';
import { isNodeModules } from './node-modules.js';
import { isPythonEnvironment } from './python-environment.js';

/** `.npmrc` and `.yarn` hold what a package manager needs to run at all. */
const ALWAYS = ['.env', '.env.*', '.npmrc', '.pnp.*', '.yarn', 'vendor'];

export interface LocalFileSelection {
  /** Patterns in `.gitignore` syntax, relative to the project's root. */
  patterns: readonly string[];
  /** True to copy build output too. Used when the user has no set-up command that would rebuild it. */
  buildOutput: boolean;
}

/** Paths are from the top of the repository. */
export interface LocalFiles {
  nodeModules: string[];
  pythonEnvironments: string[];
  taken: string[];
  /** The files that the user's folder has and the copy does not, apart from caches. */
  lacking: { ignored: string[]; untracked: string[] };
}

export async function localFilesOf(
  { git, prefix }: Repository,
  wanted: LocalFileSelection,
): Promise<LocalFiles> {
  const [ignored, { files: untracked }] = await Promise.all([ignoredIn(git), untrackedIn(git)]);
  const always = ignore().add(ALWAYS);
  const named = ignore().add([...wanted.patterns]);
  const matches = (rules: typeof named, path: string) => rules.ignores(path) || rules.ignores(`${path}/`);
  const isNamed = (path: string) =>
    matches(always, path) || (path.startsWith(prefix) && matches(named, path.slice(prefix.length)));
  const found: LocalFiles = {
    nodeModules: [],
    pythonEnvironments: [],
    taken: [],
    lacking: { ignored: [], untracked: [] },
  };
  for (const path of ignored) {
    const own = join(git.cwd, path);
    if (isNodeModules(own)) found.nodeModules.push(path);
    else if (isPythonEnvironment(own)) found.pythonEnvironments.push(path);
    else if (isLeftBehind(own) || /(?:^|\/)\.intent\//.test(path)) continue;
    else if (isNamed(path) || (wanted.buildOutput && isBuildOutput(path))) found.taken.push(path);
    else if (!isCache(path) && !isProgramState(path)) found.lacking.ignored.push(path);
  }
  for (const path of untracked) (isNamed(path) ? found.taken : found.lacking.untracked).push(path);
  // git lists an ignored folder without its files, so look for a wanted file inside one by its path.
  const folders = new PathSet(found.lacking.ignored);
  const inFolders = wanted.patterns
    .map((pattern) => posix.normalize(prefix + plainPath(pattern).replace(/^\//, '')))
    .filter((path) => folders.covers(path) && statsOf(onDisk(join(git.cwd, path))));
  return { ...found, taken: unique([...found.taken, ...inFolders]) };
}
