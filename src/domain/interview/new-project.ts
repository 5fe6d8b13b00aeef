import type { Behavior, Codebase } from '../shapes/spec.js';
import type { KnownFacts } from './questions.js';

interface Starter extends Pick<KnownFacts, 'runner' | 'imports'> {
  /** The manifest first. */
  files: string[];
  test_command: string;
  test_runner: string;
  test_pattern: string;
  package_manager: string;
  start?: string;
}

const ALIASES: Record<string, string> = {
  js: 'javascript',
  node: 'javascript',
  nodejs: 'javascript',
  ts: 'typescript',
  py: 'python',
  golang: 'go',
};

export function languageName(answer: string): string {
  const name = answer.trim().toLowerCase();
  const bare = name.replace(/[\d.\s]/g, '');
  if (Object.hasOwn(ALIASES, bare)) return ALIASES[bare] ?? bare;
  return bare === 'python' ? bare : name;
}

const tools = (package_manager: string, test_runner: string, test_command: string, test_pattern: string) => ({
  package_manager,
  test_runner,
  test_command,
  test_pattern,
});

function starter(language: string, name: string, python: string): Starter | undefined {
  switch (language) {
    case 'javascript':
      return {
        ...tools('npm', 'node:test', 'npm test', 'test/{name}.test.js'),
        files: ['package.json', 'index.js'],
        imports: ['./index.js'],
        start: 'npm start',
      };
    case 'typescript':
      return {
        ...tools('npm', 'vitest', 'npm test', 'test/{name}.test.ts'),
        files: ['package.json', 'tsconfig.json', 'src/index.ts'],
        runner: 'node --import tsx',
        imports: ['./src/index.ts'],
        start: 'npm start',
      };
    case 'python':
      return {
        ...tools('pip', 'unittest', `${python} -m unittest discover -s tests`, 'tests/test_{name}.py'),
        files: ['pyproject.toml', `${name}/__init__.py`],
        imports: [name],
        start: `${python} -m ${name}`,
      };
    case 'go':
      return {
        ...tools('go', 'go', 'go test ./...', '{name}_test.go'),
        files: ['go.mod'],
        start: 'go run .',
      };
    case 'rust':
      return {
        ...tools('cargo', 'cargo', 'cargo test', 'tests/{name}.rs'),
        files: ['Cargo.toml'],
        start: 'cargo run',
      };
    case 'java':
      return { ...tools('maven', 'maven', 'mvn test', 'src/test/java/{name}Test.java'), files: ['pom.xml'] };
    case 'ruby':
      return { ...tools('bundler', 'rspec', 'bundle exec rspec', 'spec/{name}_spec.rb'), files: ['Gemfile'] };
    case 'elixir':
      return { ...tools('mix', 'exunit', 'mix test', 'test/{name}_test.exs'), files: ['mix.exs'] };
    case 'gleam':
      return { ...tools('gleam', 'gleeunit', 'gleam test', 'test/{name}_test.gleam'), files: ['gleam.toml'] };
    default:
      return undefined;
  }
}

function moduleName(folder: string, imports: readonly string[]): string {
  const imported = /^(?:from |import )?([A-Za-z_]\w*)/.exec(imports[0] ?? '')?.[1];
  const name = folder.toLowerCase().replace(/[^a-z\d]+/g, '_');
  return imported ?? (/^[a-z]/.test(name) ? name : 'app');
}

interface StackPreferences {
  language: string;
  test_command?: string | undefined;
  imports?: string[] | undefined;
}

/** The behaviour that sets up an empty folder, and what will be known of the project once it is done. */
export function newProject(
  known: KnownFacts,
  wishes: StackPreferences,
): { known: KnownFacts; setUp?: Behavior & { key: string } } {
  const language = languageName(wishes.language);
  const found = starter(language, moduleName(known.name, wishes.imports ?? []), known.python);
  const { files = [], runner, imports, start, ...usual } = found ?? {};
  const own = wishes.test_command;
  const codebase: Codebase = { ...known.codebase, language, ...(own ? { test_command: own } : usual) };
  const after = { ...known, codebase, runner, imports, service: start ? { start } : undefined };
  const run = codebase.test_command;
  if (!run) return { known: after };
  const paths = wishes.imports && language !== 'python' ? files.slice(0, 1) : files;
  const tooling = codebase.test_runner ? ` Test with ${codebase.test_runner}.` : '';
  const loader = runner?.includes('tsx')
    ? ' Add tsx as a development dependency: checks load the code with it.'
    : '';
  const setUp = {
    key: 'set-up-the-project',
    name: `Set up the ${language} project`,
    description: `Create ${[...paths, 'one passing test'].join(', ')}, so that \`${run}\` runs.${tooling}${loader}`,
    why: 'The folder holds no project yet, and every other bead builds on it.',
    files: paths,
    checks: paths.map((path) => ({ kind: 'file' as const, path, expect: { exists: true } })),
    check: run,
    done_when: [`\`${run}\` runs at least one test and exits 0`],
  };
  return { known: after, setUp };
}
