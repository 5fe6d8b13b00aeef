import { ROOT } from '../../domain/packages/folders.js';
import type { Codebase } from '../../domain/shapes/spec.js';
import { listProjectFiles } from './files.js';
import { findingsOf, settled } from './findings.js';
import { testLayout } from './layout.js';
import { findPackages, type FoundPackage, scanPackages } from './packages.js';
import { PackageFolder } from './project.js';
import { STACKS } from './stacks.js';

export { listProjectFiles };

/**
 * Scans a project that has no manifest at its root. If all its source is in one language, that is its
 * language.
 */
function withoutManifest(project: PackageFolder, packages: readonly FoundPackage[]): Codebase {
  const [stack, ...others] = STACKS.filter(({ source }) => project.files.some((path) => source.test(path)));
  if (!stack || others.length > 0) return settled({});
  const all = project.files.filter((path) => stack.source.test(path));
  const sources = packages.length > 0 ? [] : all;
  const { language, test_runner, runner_command, test_command } = stack.scan(
    new PackageFolder(project.root, project.files, { sources }),
  );
  // Only these languages run their tests with no manifest.
  const tests = ['python', 'javascript'].includes(language ?? '')
    ? { test_runner, runner_command, test_command }
    : {};
  const typed = all.some((path) => /\.tsx?$/.test(path));
  return settled({ language: typed ? 'typescript' : language, ...tests, ...testLayout(sources) });
}

/** Among several manifests at the root, the language with the most source files wins. */
function scanRoot(project: PackageFolder, packages: readonly FoundPackage[]): Codebase {
  const size = ({ stack }: FoundPackage) => project.files.filter((path) => stack.source.test(path)).length;
  const [main] = packages.filter(({ path }) => path === ROOT).sort((a, b) => size(b) - size(a));
  if (!main) return withoutManifest(project, packages);
  return findingsOf(main.stack, new PackageFolder(project.root, project.files, { sources: main.sources }));
}

/** What the project's manifests say, at its root and in each of its packages. */
export async function scanProject(root: string): Promise<Codebase> {
  const project = new PackageFolder(root, await listProjectFiles(root));
  const found = STACKS.flatMap((stack) => findPackages(stack, project));
  const codebase = scanRoot(project, found);
  const packages = scanPackages(root, found);
  return packages.length > 0 ? { ...codebase, packages } : codebase;
}
