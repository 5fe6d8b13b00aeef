// The language families for which intent can choose a test file's path and a command to run it.
import { baseName } from '../proof/file-roles.js';

export interface Family {
  /** The family's name in messages. */
  title: string;
  /** Its languages, by the names that the scan gives them. */
  languages: string[];
  extensions: string[];
  runners: string[];
  /** The runner that a package uses when nothing names another, if the language has one. */
  usual?: string;
  /** Where a test goes in a package that has none yet. */
  pattern: string;
  /** The file name of a new package's manifest. Missing for a language that names it after the package. */
  manifest?: string;
  /** Matches the name of any file that declares a package. */
  manifests: RegExp;
  name(words: string[]): string;
}

const kebab = (words: string[]) => words.join('-');
const snake = (words: string[]) => words.join('_');
const pascal = (words: string[]) =>
  words.map((word) => word.replace(/^./, (first) => first.toUpperCase())).join('');

export const NODE: Family = {
  title: 'JavaScript or TypeScript',
  languages: ['javascript', 'typescript'],
  extensions: ['js', 'ts', 'mjs', 'cjs', 'jsx', 'tsx', 'mts', 'cts', 'vue', 'svelte', 'astro'],
  runners: ['vitest', 'jest', 'node:test', 'mocha', 'bun', 'playwright', 'ava', 'tap', 'tape'],
  pattern: 'test/{name}.test.js',
  manifest: 'package.json',
  manifests: /^package\.json$/,
  name: kebab,
};

export const GO: Family = {
  title: 'Go',
  languages: ['go'],
  extensions: ['go'],
  runners: ['go'],
  usual: 'go',
  pattern: '{name}_test.go',
  manifest: 'go.mod',
  manifests: /^go\.mod$/,
  name: snake,
};

export const JVM: Family = {
  title: 'Java or Kotlin',
  languages: ['java', 'kotlin'],
  extensions: ['java', 'kt'],
  runners: ['maven', 'gradle'],
  pattern: 'src/test/java/{name}Test.java',
  manifest: 'pom.xml',
  manifests: /^(?:pom\.xml|build\.gradle(?:\.kts)?)$/,
  name: pascal,
};

export const DOTNET: Family = {
  title: 'C#',
  languages: ['csharp'],
  extensions: ['cs'],
  runners: ['dotnet'],
  usual: 'dotnet',
  pattern: 'tests/{name}Tests.cs',
  // Code and its tests are in different projects, so the package is the solution that holds both.
  manifests: /\.slnx?$/,
  name: pascal,
};

export const FAMILIES: Family[] = [
  NODE,
  {
    title: 'Python',
    languages: ['python'],
    extensions: ['py'],
    runners: ['pytest', 'unittest', 'django'],
    usual: 'pytest',
    pattern: 'tests/test_{name}.py',
    manifest: 'pyproject.toml',
    manifests: /^(?:pyproject\.toml|setup\.(?:py|cfg)|requirements\.txt|Pipfile|manage\.py)$/,
    name: snake,
  },
  GO,
  {
    title: 'Rust',
    languages: ['rust'],
    extensions: ['rs'],
    runners: ['cargo'],
    usual: 'cargo',
    pattern: 'tests/{name}.rs',
    manifest: 'Cargo.toml',
    manifests: /^Cargo\.toml$/,
    name: snake,
  },
  JVM,
  {
    title: 'Ruby',
    languages: ['ruby'],
    extensions: ['rb'],
    runners: ['rspec', 'minitest'],
    pattern: 'spec/{name}_spec.rb',
    manifest: 'Gemfile',
    manifests: /^Gemfile$/,
    name: snake,
  },
  {
    title: 'Elixir',
    languages: ['elixir'],
    extensions: ['ex', 'exs'],
    runners: ['exunit'],
    usual: 'exunit',
    pattern: 'test/{name}_test.exs',
    manifest: 'mix.exs',
    manifests: /^mix\.exs$/,
    name: snake,
  },
  DOTNET,
  {
    title: 'PHP',
    languages: ['php'],
    extensions: ['php'],
    runners: ['phpunit', 'pest'],
    usual: 'phpunit',
    pattern: 'tests/{name}Test.php',
    manifest: 'composer.json',
    manifests: /^composer\.json$/,
    name: pascal,
  },
  {
    title: 'Dart',
    languages: ['dart'],
    extensions: ['dart'],
    runners: ['flutter', 'dart'],
    pattern: 'test/{name}_test.dart',
    manifest: 'pubspec.yaml',
    manifests: /^pubspec\.yaml$/,
    name: snake,
  },
];

export const extensionOf = (path: string) => /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? '';

export const familyOfFile = (path: string) =>
  FAMILIES.find(({ extensions }) => extensions.includes(extensionOf(path)));

export const familyOfManifest = (path: string) =>
  FAMILIES.find(({ manifests }) => manifests.test(baseName(path)));

export const familyOfRunner = (runner = '') => FAMILIES.find(({ runners }) => runners.includes(runner));

export const familyOfLanguage = (language: string) =>
  FAMILIES.find(({ languages }) => languages.includes(language.toLowerCase()));

/** A tool's settings that are written as a program. */
export const isSettingsScript = (path: string) => /(?:^|\/)\.\w+rc\.|\.config\.\w+$/.test(path);

export const isCode = (path: string) => familyOfFile(path) !== undefined && !isSettingsScript(path);
