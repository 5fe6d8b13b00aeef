import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseYaml } from 'yaml';
import { runnerCommand } from '../../domain/runner-command.js';
import { defaultRunnerCommand } from '../../domain/test-command.js';
import { MB, readIfPresent } from '../files.js';
import { type Findings, type Project, type Stack, strings, table, type Table } from './project.js';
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
/** These are built into an app, so they are listed as development dependencies. */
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

export const TYPE_CHECK = 'tsc --noEmit';
const TYPE_SCRIPTS = ['typecheck', 'type-check', 'check-types', 'check:types', 'test:types', 'lint:types'];
const LINT_SCRIPTS = ['lint', 'lint:check', 'lint:ci'];
const FORMAT_SCRIPTS = ['format:check', 'fmt:check', 'prettier:check', 'check:format'];

function packageManager(project: Project, manifest: Table): string {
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
    const called = /^(?:npm|pnpm|yarn|bun) (?:run )?(?:-s )?([\w:-]+)$/.exec(part)?.[1];
    return called && called !== name && called in scripts ? commandsOf(scripts, called, depth + 1) : [part];
  });
}

function testRunner(scripts: Table, packages: Table, manager: string): Findings {
  for (const command of commandsOf(scripts, 'test')) {
    const [name] = RUNNERS.find(([, inScript]) => inScript.test(command)) ?? [];
    if (!name) continue;
    const own = runnerCommand(name, command, manager);
    return { test_runner: name, runner_command: own === defaultRunnerCommand(name) ? undefined : own };
  }
  return { test_runner: ['vitest', 'jest', 'mocha', 'ava', 'tap', 'tape'].find((name) => name in packages) };
}

function scan(project: Project): Findings {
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
  const runner = testRunner(scripts, packages, manager);
  const typed =
    project.has('tsconfig.json') && project.files.some((path) => /(?<!\.d)\.[cm]?tsx?$/.test(path));
  return {
    language: typed ? 'typescript' : 'javascript',
    framework: FRAMEWORKS.find(([name]) => name in (COMPILED.has(name) ? packages : shipped))?.[1],
    package_manager: manager,
    ...runner,
    test_command: script('test') ?? defaultRunnerCommand(runner.test_runner ?? ''),
    lint_command: script('lint'),
    build_command: script('build'),
    setup_command: manager === 'npm' && project.has('package-lock.json') ? 'npm ci' : `${manager} install`,
    test_pattern: runner.test_runner && `test/{name}.test.${typed ? 'ts' : 'js'}`,
    workspaces: [
      manifest.workspaces,
      table(manifest.workspaces).packages,
      project.parsed('pnpm-workspace.yaml', parseYaml).packages,
    ].flatMap(strings),
  };
}

function canRunTsc(project: Project, manifest: Table): boolean {
  const packages = { ...table(manifest.dependencies), ...table(manifest.devDependencies) };
  if (!('typescript' in packages) || !project.has('tsconfig.json')) return false;
  // Only `tsc --build` follows references, and it writes files.
  return !project.parsedIfSound('tsconfig.json', parseJsonc).references;
}

function guards(project: Project): string[][] {
  const manifest = project.parsed('package.json', JSON.parse);
  const scripts = table(manifest.scripts);
  const manager = packageManager(project, manifest);
  const among = (names: string[]) =>
    names.filter((name) => scripts[name]).map((name) => `${manager} run ${name}`);
  const types = among(TYPE_SCRIPTS);
  // Yarn may keep no node_modules/.bin, where a check would find the program.
  if (canRunTsc(project, manifest)) types.push(manager === 'yarn' ? `yarn ${TYPE_CHECK}` : TYPE_CHECK);
  return [types, among(LINT_SCRIPTS), among(FORMAT_SCRIPTS), among(['build'])];
}

export const node: Stack = { manifests: ['package.json'], source: /\.[cm]?[jt]sx?$/, scan, guards };

/** True for a plain install in a package with no dependency, workspace or install script. It would only take time. */
export function installsNothing(root: string, command: string): boolean {
  if (!/^npm (?:install|ci)$/.test(command) || existsSync(join(root, 'binding.gyp'))) return false;
  const manifest = readIfPresent(join(root, 'package.json'), 10 * MB)?.toString();
  return (
    manifest !== undefined && !/ependencies"|"workspaces"|(?:install|prepare|prepublish)"/.test(manifest)
  );
}
