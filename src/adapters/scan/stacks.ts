import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { defaultRunnerCommand } from '../../domain/checks/test-command.js';
import { WINDOWS } from '../process/tree.js';
import { dotnet } from './dotnet.js';
import { node } from './node.js';
import { firstNamed, type PackageFolder, type Stack, strings, table } from './project.js';
import { python } from './python.js';

/**
 * The stack's lint command as a guard. Use it only where `scan` names a linter just when the project has one.
 */
function linterOf(stack: Stack, project: PackageFolder): string[][] {
  const { lint_command } = stack.scan(project);
  return lint_command ? [[lint_command]] : [];
}

const go: Stack = {
  manifests: ['go.mod', 'go.work'],
  source: /\.go$/,
  scan(project) {
    const direct = project
      .text('go.mod')
      .split('\n')
      .filter((line) => !/^module |\/\/ indirect/.test(line));
    const modules = [...project.text('go.work').matchAll(/^(?:use )?[ \t]*(\.[\w./-]*)/gm)].flatMap(
      (use) => use[1] ?? [],
    );
    const all = project.has('go.mod') ? './...' : modules.map((folder) => `${folder}/...`).join(' ');
    const linter = project.files.some((path) => path.startsWith('.golangci.'))
      ? 'golangci-lint run'
      : 'go vet';
    return {
      language: 'go',
      framework: firstNamed(direct.join('\n'), ['gin', 'echo', 'fiber', 'chi', 'cobra']),
      package_manager: 'go',
      test_runner: 'go',
      test_command: `go test ${all}`,
      lint_command: `${linter} ${all}`,
      build_command: `go build ${all}`,
      setup_command: 'go mod download',
      test_pattern: '{name}_test.go',
      workspaces: modules,
    };
  },
  guards: (project) => linterOf(go, project),
};

const rust: Stack = {
  manifests: ['Cargo.toml'],
  source: /\.rs$/,
  scan(project) {
    const manifest = project.parsed('Cargo.toml', parseToml);
    const crates = { ...table(manifest.dependencies), ...table(manifest, 'workspace', 'dependencies') };
    const workspaces = strings(table(manifest.workspace).members);
    const all = workspaces.length > 0 ? ' --workspace' : '';
    // A file in `tests/` can import only a library, so a program's tests are modules beside its code.
    const isProgram = project.has('src/main.rs') && !project.has('src/lib.rs') && !manifest.lib;
    return {
      language: 'rust',
      framework: ['tauri', 'bevy', 'leptos', 'axum', 'actix-web', 'rocket', 'warp', 'clap'].find(
        (name) => name in crates,
      ),
      package_manager: 'cargo',
      test_runner: 'cargo',
      runner_command: all ? `cargo test${all}` : undefined,
      test_command: `cargo test${all}`,
      lint_command: `cargo clippy${all}`,
      build_command: `cargo build${all}`,
      setup_command: 'cargo fetch',
      test_pattern: isProgram ? 'src/{name}_tests.rs' : 'tests/{name}.rs',
      workspaces,
    };
  },
  nameOf: (project) => table(project.parsed('Cargo.toml', parseToml).package).name,
  guards(project) {
    const { workspaces = [] } = rust.scan(project);
    const configured = project.has('clippy.toml') || project.has('.clippy.toml');
    // Use Clippy only if the project configures it, since it is optional. It does all that `cargo check`
    // does.
    const tool = configured || project.text('Cargo.toml').includes('lints.clippy') ? 'clippy' : 'check';
    return [[workspaces.length > 0 ? `cargo ${tool} --workspace` : `cargo ${tool}`]];
  },
};

const JVM_MANIFESTS = [
  'pom.xml',
  'build.gradle',
  'build.gradle.kts',
  'settings.gradle',
  'settings.gradle.kts',
];

function mavenModules(project: PackageFolder): string[] {
  const modules = project.text('pom.xml').matchAll(/<module>([^<]{1,200})</g);
  return [...modules].flatMap((module) => module[1] ?? []);
}

/**
 * Finds Gradle's subprojects by their build files. The settings file is a program, and cannot be read as a
 * list.
 */
function gradleProjects(project: PackageFolder): string[] {
  const folders = project.files.flatMap((path) => /^(.+)\/build\.gradle(?:\.kts)?$/.exec(path)?.[1] ?? []);
  return folders.filter((folder) => folder !== 'buildSrc');
}

const java: Stack = {
  manifests: JVM_MANIFESTS,
  source: /\.(?:java|kt)$/,
  scan(project) {
    const maven = project.has('pom.xml');
    const [plain, wrapper] = maven ? ['mvn', 'mvnw'] : ['gradle', 'gradlew'];
    const tool = project.has(wrapper) ? `${WINDOWS ? '' : './'}${wrapper}` : plain;
    const framework = firstNamed(project.text(...JVM_MANIFESTS), [
      'springframework',
      'quarkus',
      'micronaut',
      'ktor',
    ]);
    const count = (ending: string) => project.files.filter((path) => path.endsWith(ending)).length;
    const [language, ending] = count('.kt') > count('.java') ? ['kotlin', 'kt'] : ['java', 'java'];
    return {
      language,
      framework: framework === 'springframework' ? 'spring' : framework,
      package_manager: maven ? 'maven' : 'gradle',
      test_runner: maven ? 'maven' : 'gradle',
      runner_command: tool === plain ? undefined : `${tool} test`,
      test_command: `${tool} test`,
      build_command: `${tool} ${maven ? 'compile' : 'assemble'}`,
      test_pattern: `src/test/${language}/{name}Test.${ending}`,
      workspaces: maven ? mavenModules(project) : gradleProjects(project),
    };
  },
  /** A module is built by the wrapper and the settings above it. */
  testsFromAbove({ project, above }) {
    if (project.has('settings.gradle') || project.has('settings.gradle.kts')) return undefined;
    const { test_runner, test_command } = above;
    // In an Android module, use the debug variant's task. `test` only groups the variants, and takes no
    // filter.
    const isAndroid = /^\s*android\s*\{/m.test(project.text('build.gradle', 'build.gradle.kts'));
    const runner_command = isAndroid ? `${test_command}DebugUnitTest` : above.runner_command;
    return { test_runner, runner_command, test_command };
  },
};

const ruby: Stack = {
  manifests: ['Gemfile'],
  source: /\.rb$/,
  scan(project) {
    const gems = project.text('Gemfile', ...project.files.filter((path) => /^[^/]+\.gemspec$/.test(path)));
    const framework = firstNamed(gems, ['rails', 'sinatra', 'hanami', 'roda']);
    const rspec = {
      test_runner: 'rspec',
      test_command: 'bundle exec rspec',
      test_pattern: 'spec/{name}_spec.rb',
    };
    const minitest = {
      test_runner: 'minitest',
      test_command:
        framework === 'rails'
          ? 'bundle exec rails test'
          : project.byFile({ Rakefile: 'bundle exec rake test' }),
      test_pattern: 'test/{name}_test.rb',
    };
    let tests = {};
    if (project.has('.rspec') || firstNamed(gems, ['rspec', 'rspec-rails'])) tests = rspec;
    else if (project.files.some((path) => /^test\/.*\.rb$/.test(path))) tests = minitest;
    return {
      language: 'ruby',
      framework,
      package_manager: 'bundler',
      ...tests,
      lint_command: project.byFile({
        '.rubocop.yml': 'bundle exec rubocop',
        '.standard.yml': 'bundle exec standardrb',
      }),
      setup_command: 'bundle install',
    };
  },
  guards: (project) => linterOf(ruby, project),
};

const elixir: Stack = {
  manifests: ['mix.exs'],
  source: /\.exs?$/,
  scan: (project) => ({
    language: 'elixir',
    framework: firstNamed(project.text('mix.exs'), ['phoenix', 'nerves', 'plug']),
    package_manager: 'mix',
    test_runner: 'exunit',
    test_command: 'mix test',
    lint_command: firstNamed(project.text('mix.exs'), ['credo'])
      ? 'mix credo'
      : project.byFile({ '.formatter.exs': 'mix format --check-formatted' }),
    build_command: 'mix compile',
    setup_command: 'mix deps.get',
    test_pattern: 'test/{name}_test.exs',
  }),
  guards: (project) => linterOf(elixir, project),
};

const gleam: Stack = {
  manifests: ['gleam.toml'],
  source: /\.gleam$/,
  scan(project) {
    const packages = table(project.parsed('gleam.toml', parseToml).dependencies);
    return {
      language: 'gleam',
      framework: ['lustre', 'wisp', 'mist', 'glint'].find((name) => name in packages),
      package_manager: 'gleam',
      test_runner: 'gleeunit',
      test_command: 'gleam test',
      lint_command: 'gleam format --check',
      build_command: 'gleam build',
      setup_command: 'gleam deps download',
      test_pattern: 'test/{name}_test.gleam',
    };
  },
  guards: (project) => linterOf(gleam, project),
};

const swift: Stack = {
  manifests: ['Package.swift'],
  source: /\.swift$/,
  scan: () => ({
    language: 'swift',
    package_manager: 'swift',
    test_command: 'swift test',
    build_command: 'swift build',
  }),
  guards: () => [],
};

const php: Stack = {
  manifests: ['composer.json'],
  source: /\.php$/,
  scan(project) {
    const manifest = project.parsed('composer.json', JSON.parse);
    const packages = { ...table(manifest.require), ...table(manifest['require-dev']) };
    const among = (names: Record<string, string>) =>
      Object.entries(names).find(([name]) => name in packages)?.[1];
    // Pest is built on PHPUnit, so a project that has both means Pest.
    const test_runner = among({ 'pestphp/pest': 'pest', 'phpunit/phpunit': 'phpunit' });
    return {
      language: 'php',
      framework: among({
        'laravel/framework': 'laravel',
        'symfony/framework-bundle': 'symfony',
        'slim/slim': 'slim',
      }),
      package_manager: 'composer',
      test_runner,
      test_command: test_runner && defaultRunnerCommand(test_runner),
      setup_command: 'composer install',
      // Laravel starts the application only for the tests in `Feature`.
      test_pattern: 'laravel/framework' in packages ? 'tests/Feature/{name}Test.php' : 'tests/{name}Test.php',
    };
  },
};

const dart: Stack = {
  manifests: ['pubspec.yaml'],
  source: /\.dart$/,
  scan(project) {
    const manifest = project.parsed('pubspec.yaml', parseYaml);
    const isFlutter = 'flutter' in table(manifest.dependencies);
    const tool = isFlutter ? 'flutter' : 'dart';
    return {
      language: 'dart',
      framework: isFlutter ? 'flutter' : undefined,
      package_manager: 'pub',
      test_runner: tool,
      test_command: `${tool} test`,
      lint_command: `${tool} analyze`,
      setup_command: `${tool} pub get`,
      test_pattern: 'test/{name}_test.dart',
    };
  },
  nameOf: (project) => project.parsed('pubspec.yaml', parseYaml).name,
};

/** On a tie the earlier wins. Node is last, since other projects keep a package.json for their tooling. */
export const STACKS = [gleam, swift, elixir, rust, go, java, dotnet, dart, ruby, php, python, node];
