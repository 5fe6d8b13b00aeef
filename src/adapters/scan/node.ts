import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseYaml } from 'yaml';
import { runnerCommand } from '../../domain/checks/runner-command.js';
import { defaultRunnerCommand, testCommand } from '../../domain/checks/test-command.js';
import { isTestFile } from '../../domain/proof/file-roles.js';
import { MB, readIfPresent } from '../files/read.js';
import {
  type Member,
  type PackageFolder,
  type ScannedFacts,
  type Stack,
  strings,
  table,
  type Table,
} from './project.js';
import { partsOf } from './reach.js';

/** A framework comes before the libraries that it is built on. */
const FRAMEWORKS = Object.entries({
  next: 'next',
  nuxt: 'nuxt',
  '@sveltejs/kit': 'sveltekit',
  '@remix-run/react': 'remix',
  astro: 'astro',
  '@nestjs/core': 'nestjs',
  '@angular/core': 'angular',
  'react-native': 'react-native',
  electron: 'electron',
  express: 'express',
  fastify: 'fastify',
  koa: 'koa',
  hono: 'hono',
  '@hapi/hapi': 'hapi',
  react: 'react',
  vue: 'vue',
  svelte: 'svelte',
  'solid-js': 'solid',
  preact: 'preact',
  '@oclif/core': 'oclif',
  commander: 'commander',
  yargs: 'yargs',
});
/** Frameworks that are compiled into an app, and so are listed among the development dependencies. */
const COMPILED = new Set(['nuxt', '@sveltejs/kit', 'svelte', 'astro', 'electron']);

const RUNNERS: [name: string, inScript: RegExp][] = [
  ['vitest', /(?:^| )vitest(?: |$)/],
  ['jest', /(?:^|[ /])jest(?:\.js)?(?: |$)|react-scripts test/],
  ['mocha', /(?:^|[ /])_?mocha(?: |$)/],
  ['node:test', /(?:^| )(?:node|tsx) .{0,200}(?<= )--test(?: |$)/],
  ['bun', /(?:^| )bun test\b/],
  ['playwright', /(?:^| )playwright test\b/],
  ['ava', /(?:^| )ava(?: |$)/],
  ['tap', /(?:^| )tap(?: |$)/],
  ['tape', /(?:^| )tape(?: |$)/],
];

const IN_EDITOR = /^(?:@vscode\/test-\w+|vscode-test)$/;
const MOST_SAMPLES = 10;
/** These take a folder as a filter on the tests' paths. */
const FILTER_BY_FOLDER = ['vitest', 'jest', 'bun'];

export const TYPE_CHECK = 'tsc --noEmit';
const TYPE_SCRIPTS = ['typecheck', 'type-check', 'check-types', 'check:types', 'test:types', 'lint:types'];
const LINT_SCRIPTS = ['lint', 'lint:check', 'lint:ci'];
const FORMAT_SCRIPTS = ['format:check', 'fmt:check', 'prettier:check', 'check:format'];

function packageManager(project: PackageFolder, manifest: Table): string {
  const { workspace } = project.setting;
  if (workspace) return packageManager(workspace, workspace.parsedIfSound('package.json', JSON.parse));
  const declared = /^(npm|pnpm|yarn|bun)@/.exec(String(manifest.packageManager))?.[1];
  const locks = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun', 'bun.lockb': 'bun' };
  return (
    declared ??
    project.byFile({ ...locks, 'package-lock.json': 'npm', 'pnpm-workspace.yaml': 'pnpm' }) ??
    'npm'
  );
}

/** The commands that a script runs, through the scripts that it calls. */
function commandsOf(scripts: Table, name: string, depth = 0): string[] {
  const script = scripts[name];
  if (typeof script !== 'string' || depth > 2) return [];
  const parts = partsOf(script);
  return parts.slice(0, 10).flatMap((part) => {
    const called = /^(?:npm|pnpm|yarn|bun) (?:run )?(?:-s )?([\w:-]+)(?: -- .*)?$/.exec(part)?.[1];
    return called && called !== name && called in scripts ? commandsOf(scripts, called, depth + 1) : [part];
  });
}

/** Detects Bun's or Node's built-in runner from the tests' imports, since neither appears as a dependency. */
function builtInRunner(project: PackageFolder, packages: Table): ScannedFacts | undefined {
  const tests = (project.setting.sources ?? project.files).filter(isTestFile).slice(0, MOST_SAMPLES);
  const sample = project.text(...tests.filter((path) => node.source.test(path)));
  const imported = /(?:from|require\(|import) *['"](bun|node):test['"]/.exec(sample)?.[1];
  if (imported === 'bun') return { test_runner: 'bun' };
  if (imported !== 'node') return undefined;
  return { test_runner: 'node:test', runner_command: 'tsx' in packages ? 'npx tsx --test' : undefined };
}

function configuredRunner(project: PackageFolder): string | undefined {
  const names = project.files.map((path) => /^(vitest|jest)\.config\.\w+$/.exec(path)?.[1]);
  return names.find((name) => name !== undefined);
}

function testRunner(project: PackageFolder, scripts: Table, packages: Table, manager: string): ScannedFacts {
  const inScript = commandsOf(scripts, 'test').flatMap((command): ScannedFacts | [] => {
    const [name] = RUNNERS.find(([, pattern]) => pattern.test(command)) ?? [];
    if (!name) return [];
    const own = runnerCommand(name, command, manager);
    return { test_runner: name, runner_command: own === defaultRunnerCommand(name) ? undefined : own };
  });
  // Prefer any runner to Playwright, since a script that runs both kinds of test may run the browser tests
  // first.
  const scripted = inScript.find(({ test_runner }) => test_runner !== 'playwright');
  if (scripted) return scripted;
  const [inBrowser] = inScript;
  if (inBrowser && !('vitest' in packages || 'jest' in packages)) return inBrowser;
  // An extension's tests run inside the editor, which no plain runner can stand in for.
  if (Object.keys(packages).some((name) => IN_EDITOR.test(name))) return {};
  // Angular compiles its tests itself, whichever runner it then starts.
  if (commandsOf(scripts, 'test').some((command) => /^ng test\b/.test(command))) return {};
  const installed = ['vitest', 'jest', 'mocha', 'ava', 'tap', 'tape'].find((name) => name in packages);
  const ofBun = '@types/bun' in packages || 'bun-types' in packages ? 'bun' : undefined;
  return builtInRunner(project, packages) ?? { test_runner: installed ?? configuredRunner(project) ?? ofBun };
}

/** Where a first test goes. Create React App and Nest look for tests only in `src`. */
function firstTestPattern(packages: Table, extension: string): string {
  if ('@nestjs/core' in packages) return `src/{name}.spec.${extension}`;
  return `${'react-scripts' in packages ? 'src' : 'test'}/{name}.test.${extension}`;
}

/** A build that runs in a cloud, deploys, or makes an image or an installer. A check must not start one. */
const SHIPS = /(?<![^\s;&])(?:eas build|docker|electron-builder|tauri build|deploy|publish)(?!\S)/;

const buildsHere = (scripts: Table) => !SHIPS.test(String(scripts.build));

function scan(project: PackageFolder): ScannedFacts {
  const manifest = project.parsed('package.json', JSON.parse);
  const scripts = table(manifest.scripts);
  const shipped = { ...table(manifest.dependencies), ...table(manifest.peerDependencies) };
  const packages = { ...shipped, ...table(manifest.devDependencies) };
  const manager = packageManager(project, manifest);
  const script = (name: string) => {
    if (!scripts[name] || String(scripts[name]).includes('no test specified')) return undefined;
    // `bun test` is Bun's own runner rather than the script.
    return name === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${name}`;
  };
  const runner = testRunner(project, scripts, packages, manager);
  const hasSettings = project.has('tsconfig.json') || project.setting.workspace?.has('tsconfig.json');
  const typed = hasSettings && project.files.some((path) => /(?<!\.d)\.[cm]?tsx?$/.test(path));
  return {
    language: typed ? 'typescript' : 'javascript',
    framework: FRAMEWORKS.find(([name]) => name in (COMPILED.has(name) ? packages : shipped))?.[1],
    package_manager: manager,
    ...runner,
    e2e_runner:
      '@playwright/test' in packages && runner.test_runner !== 'playwright' ? 'playwright' : undefined,
    test_command: script('test') ?? runner.runner_command ?? defaultRunnerCommand(runner.test_runner ?? ''),
    lint_command: script('lint'),
    build_command: buildsHere(scripts) ? script('build') : undefined,
    setup_command: manager === 'npm' && project.has('package-lock.json') ? 'npm ci' : `${manager} install`,
    test_pattern: runner.test_runner && firstTestPattern(packages, typed ? 'ts' : 'js'),
    workspaces: [
      manifest.workspaces,
      table(manifest.workspaces).packages,
      project.parsed('pnpm-workspace.yaml', parseYaml).packages,
    ].flatMap(strings),
  };
}

function canRunTsc(project: PackageFolder, manifest: Table): boolean {
  const packages = { ...table(manifest.dependencies), ...table(manifest.devDependencies) };
  if (!('typescript' in packages) || !project.has('tsconfig.json')) return false;
  // Skip a config with project references. Only `tsc --build` follows them, and it writes files.
  return !project.parsedIfSound('tsconfig.json', parseJsonc).references;
}

function guards(project: PackageFolder): string[][] {
  const manifest = project.parsed('package.json', JSON.parse);
  const scripts = table(manifest.scripts);
  const manager = packageManager(project, manifest);
  const among = (names: string[]) =>
    names.filter((name) => scripts[name]).map((name) => `${manager} run ${name}`);
  const types = among(TYPE_SCRIPTS);
  // Run tsc through Yarn, which may keep no node_modules/.bin for a check to find it in.
  if (canRunTsc(project, manifest)) types.push(manager === 'yarn' ? `yarn ${TYPE_CHECK}` : TYPE_CHECK);
  return [types, among(LINT_SCRIPTS), among(FORMAT_SCRIPTS), buildsHere(scripts) ? among(['build']) : []];
}

/** A member of a workspace that has no runner of its own is tested by the workspace's, with its settings. */
function testsFromAbove({ project, own, above, folder }: Member): ScannedFacts | undefined {
  const { test_runner, runner_command } = above;
  if (!project.setting.workspace || own.test_command || !test_runner) return undefined;
  const filtered = testCommand(above, { file: `${folder}/` });
  const test_command = FILTER_BY_FOLDER.includes(test_runner) ? filtered : above.test_command;
  return { test_runner, runner_command, test_command };
}

export const node: Stack = {
  manifests: ['package.json'],
  source: /\.[cm]?[jt]sx?$/,
  scan,
  nameOf: (project) => project.parsed('package.json', JSON.parse).name,
  testsFromAbove,
  guards,
};

/**
 * True for a plain npm install that would only waste time, since the package has no dependency, workspace or
 * install script.
 */
export function installsNothing(root: string, command: string): boolean {
  if (!/^npm (?:install|ci)$/.test(command) || existsSync(join(root, 'binding.gyp'))) return false;
  const manifest = readIfPresent(join(root, 'package.json'), 10 * MB)?.toString();
  return (
    manifest !== undefined && !/ependencies"|"workspaces"|(?:install|prepare|prepublish)"/.test(manifest)
  );
}
