import { existsSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import type { KnownFacts } from '../../domain/interview/questions.js';
import { isJsonObject } from '../../domain/json.js';
import type { Codebase } from '../../domain/shapes/spec.js';
import { listNamesOrThrow } from '../files/list.js';
import { MB, readText } from '../files/read.js';

type HowToRun = Pick<KnownFacts, 'runner' | 'imports' | 'service'>;

function readManifest(root: string): Record<string, unknown> {
  try {
    const manifest: unknown = JSON.parse(readText(join(root, 'package.json'), MB));
    return isJsonObject(manifest) ? manifest : {};
  } catch {
    // The interview asks for whatever the manifest cannot supply.
    return {};
  }
}

/** The file that `exports` gives to `import`, through its subpath and conditions. */
function entryOf(exported: unknown): string | undefined {
  if (isJsonObject(exported))
    return entryOf(exported['.'] ?? exported.node ?? exported.import ?? exported.default);
  return typeof exported === 'string' ? exported : undefined;
}

/**
 * The command that starts the project's server. Vite is started directly, since it does not read `$PORT`, and
 * its script may set another port or open a window.
 */
function serviceOf(scripts: Record<string, unknown>, codebase: Codebase): HowToRun['service'] {
  const isVite = /^vite(?: dev| serve)?(?: --(?:port[ =]\d+|open|host))*$/.test(
    String(scripts.start ?? scripts.dev),
  );
  if (isVite) return { start: 'vite --port $PORT --strictPort' };
  return 'start' in scripts ? { start: `${codebase.package_manager ?? 'npm'} run start` } : undefined;
}

function nodeProject(root: string, codebase: Codebase): HowToRun {
  const { exports, main, scripts, dependencies, devDependencies } = readManifest(root);
  const has = (table: unknown, name: string) => isJsonObject(table) && name in table;
  const present = (path: string) => existsSync(join(root, path));
  const service = serviceOf(isJsonObject(scripts) ? scripts : {}, codebase);
  if ((has(dependencies, 'tsx') || has(devDependencies, 'tsx')) && present('src/index.ts')) {
    return { service, runner: 'node --import tsx', imports: ['./src/index.ts'] };
  }
  const entry = entryOf(exports) ?? entryOf(main) ?? ['index.js', 'src/index.js'].find(present);
  // An entry file that a build makes is not used, since checks would run its last build and not the source.
  const isBuilt =
    codebase.language.toLowerCase() === 'typescript' || /^(?:\.\/)?(?:dist|build)\//.test(entry ?? '');
  return { service, imports: entry && !isBuilt ? [`./${posix.normalize(entry)}`] : undefined };
}

function pythonProject(root: string, { package_manager = '' }: Codebase): HowToRun {
  const packages = [root, join(root, 'src')].flatMap((folder) =>
    listNamesOrThrow(folder).filter(
      (name) => !/^tests?$/.test(name) && existsSync(join(folder, name, '__init__.py')),
    ),
  );
  const isManaged = ['uv', 'poetry', 'pdm', 'pipenv'].includes(package_manager);
  return {
    runner: isManaged ? `${package_manager} run python` : undefined,
    imports: packages.length === 1 ? packages : undefined,
  };
}

/** Adds to the scan how the project's code is imported and its server started, where its files say so. */
export function readKnown(root: string, codebase: Codebase): KnownFacts {
  const language = codebase.language.toLowerCase();
  return {
    codebase,
    name: basename(root),
    python: process.platform === 'win32' ? 'python' : 'python3',
    ...(language === 'python' && pythonProject(root, codebase)),
    ...(['javascript', 'typescript'].includes(language) && nodeProject(root, codebase)),
  };
}
