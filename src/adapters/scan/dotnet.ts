import { folderOf, holds, ROOT, within } from '../../domain/packages/folders.js';
import { baseName } from '../../domain/proof/file-roles.js';
import type { Declared, PackageFolder, ScannedFacts, Stack } from './project.js';

const MOST_PROJECTS = 200;
const TEST_PACKAGES =
  /Include="(?:Microsoft\.NET\.Test\.Sdk|xunit[\w.]*|NUnit|MSTest[\w.]*)"|Sdk="MSTest\.Sdk/i;

const isSolution = (path: string) => /\.slnx?$/.test(path);
const isProject = (path: string) => path.endsWith('.csproj');
const quoted = (path: string) => (/^[\w./-]+$/.test(path) ? path : `"${path}"`);
/** True for a name that has no special meaning to a shell inside double quotes. */
const isPlain = (path: string) => /^[\p{L}\p{N}_][\p{L}\p{N}_ ./-]*$/u.test(path);

/**
 * Finds the .NET packages. Each solution is one, since code and its tests are in separate projects. Projects
 * outside any solution belong to the root.
 */
function packagesIn(files: readonly string[]): Declared[] {
  const projects = files.filter(isProject);
  const found: Declared[] = [];
  for (const solution of files.filter(isSolution)) {
    const path = folderOf(solution);
    const isNew = !found.some((other) => holds(other.path, solution));
    if (isNew && projects.some((project) => holds(path, project)))
      found.push({ path, manifest: baseName(solution) });
  }
  const loose = projects.find((project) => !found.some(({ path }) => holds(path, project)));
  return loose ? [{ path: ROOT, manifest: loose }, ...found] : found;
}

/** The folder of the project that new tests go in: the one for unit tests, or else a new one. */
function testFolder(testProjects: readonly string[], projects: readonly string[]): string {
  const usual =
    testProjects.find((path) => !/integration|e2e|functional|acceptance/i.test(path)) ?? testProjects[0];
  if (usual) return folderOf(usual);
  const [first = 'App.csproj'] = projects;
  const name = baseName(first).replace(/csproj$/, 'Tests');
  return first.includes('/') && !first.startsWith('src/') ? name : `tests/${name}`;
}

function scan(project: PackageFolder): ScannedFacts {
  const projects = project.files.filter(isProject).filter(isPlain).slice(0, MOST_PROJECTS);
  const testProjects = projects.filter((path) => TEST_PACKAGES.test(project.text(path)));
  const solution = project.files.find((path) => isSolution(path) && isPlain(path) && !path.includes('/'));
  // With no argument `dotnet` fails in a folder that has no project or several.
  const on = (verb: string, paths: readonly string[], whole = solution) =>
    (whole ? [whole] : paths).map((path) => `dotnet ${verb} ${quoted(path)}`).join(' && ');
  const listed = solution ? project.text(solution) : '';
  const testedWhole = testProjects.every((path) => listed.includes(baseName(path))) ? solution : '';
  return {
    language: 'csharp',
    framework: project.text(...projects).includes('Microsoft.NET.Sdk.Web') ? 'aspnet' : undefined,
    package_manager: 'nuget',
    test_runner: 'dotnet',
    test_command: testProjects.length > 0 ? on('test', testProjects, testedWhole) : undefined,
    build_command: on('build', projects),
    setup_command: on('restore', projects),
    test_dirs: testProjects.map(folderOf),
    test_pattern: within(testFolder(testProjects, projects), '{name}Tests.cs'),
  };
}

export const dotnet: Stack = { manifests: [], source: /\.cs$/, packagesIn, knowsLayout: true, scan };
