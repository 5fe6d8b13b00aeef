// What a file or folder that git ignores is likely to be, going by its name.
import { anyOf, pattern } from '../patterns.js';
import { baseName } from '../proof/file-roles.js';

const TOOL_DOT_FOLDER = /coverage|nyc_output|next|hypothesis|turbo|nx|gradle|tox|nox|vite|vite-temp|DS_Store/;
const CACHE_NAME = pattern`__pycache__|coverage|htmlcov|test-results|\.${TOOL_DOT_FOLDER}`;
const CACHE = pattern`^${CACHE_NAME}$|cache$|\.(?:log|py[co]|class|o|map|tsbuildinfo)$`;
const BUILD_OUTPUT = /^(?:dist|build|out|lib|bin|obj|target|_version\.py)$|\.(?:egg-info|so|pyd|node)$/;
const INSTALLED = /^(?:node_modules|\.?venv|vendor|deps|Pods|\.yarn|\.bundle|\.pixi)$/;
const EDITOR_STATE = /^\.(?:idea|vs)$|\.sw[op]$|\.pid$/;
const DATABASE = /\.(?:db|sqlite3?|duckdb|rdb|aof)(?:-(?:wal|shm|journal))?$/;
const SERVER_FILE = /(?:^|\/)(?:PG_VERSION|ibdata1|LOCK|WiredTiger|\.git|[^/]+\.pid)(?:\/|$)/;
const DEPENDENCY_FILE_NAME = anyOf(
  /package\.json|pnpm-workspace\.yaml|pyproject\.toml|setup\.(?:py|cfg)/,
  /requirements[\w.-]*\.txt|Pipfile|Gemfile|composer\.json|mix\.exs|go\.mod/,
  /npm-shrinkwrap\.json/,
);
const DEPENDENCY_LIST = pattern`^${DEPENDENCY_FILE_NAME}$|[.-]lock(?:b|\.json|\.yaml)?$`;

/** True for a cache or a log that tests and tools leave behind, and make again when it is missing. */
export const isCache = (path: string) => CACHE.test(baseName(path));

/**
 * True for a build's output. A folder such as `lib` under `src` does not count, even if the same line of
 * `.gitignore` hides it.
 */
export function isBuildOutput(path: string): boolean {
  const name = baseName(path);
  return BUILD_OUTPUT.test(name) && (name.includes('.') || !path.split('/').includes('src'));
}

/** A folder that a package manager fills. */
export const isInstalled = (path: string) => INSTALLED.test(baseName(path));

/** True for a file that every checkout generates for itself. */
export const isGenerated = (path: string) =>
  isCache(path) || isBuildOutput(path) || isInstalled(path) || path === 'tmp';

/** True for a file that an editor or a server rewrites all the time. */
export const isProgramState = (path: string) => EDITOR_STATE.test(baseName(path));

/** True for a database file. A running program may have it open, and would be harmed if it were replaced. */
export const isDatabase = (path: string) => DATABASE.test(path);

/** A file that shows its folder to belong to a database server or another repository. */
export const marksLiveFolder = (path: string) => SERVER_FILE.test(path);

/** A manifest or a lock file, which says what is to be installed. */
export const listsDependencies = (path: string) => DEPENDENCY_LIST.test(baseName(path));
