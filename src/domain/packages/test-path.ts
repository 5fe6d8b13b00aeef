// Where a package would put a new test. Every path here starts from the package's folder.
import { baseName, isNamedAsTest, stemOf } from '../proof/file-roles.js';
import { extensionOf, familyOfFile, GO, JVM, NODE } from './families.js';
import { folderOf, holds, ROOT, seenFrom, within } from './folders.js';
import type { Home } from './homes.js';

/** A folder that holds only tests, or a .NET project that does. */
const FOR_TESTS = /(?:^|\/)(?:tests?|specs?|e2e|__\w*tests?__|[^/]*Tests?)(?:\/|$)/;
/** These frameworks would serve a test in `pages/` as a page. */
const ROUTES_BY_FILE = ['next', 'nuxt', 'astro'];
const WITH_JSX = ['next', 'remix', 'react', 'react-native', 'preact', 'solid'];

function patternOf(home: Home, runner: string): string {
  const { test_pattern, family } = home;
  // Ignore the package's pattern if the runner is new to it and the pattern is not `*.test.*` or `*.spec.*`.
  // The new runner would not find tests that follow another tool's naming.
  const isUnknown = family === NODE && runner !== home.test_runner && !isNamedAsTest(test_pattern ?? '');
  if (test_pattern && !isUnknown && familyOfFile(test_pattern) === family && family !== GO)
    return test_pattern;
  return runner === 'minitest' ? 'test/{name}_test.rb' : family.pattern;
}

function folderFor(home: Home, usual: string, source: string): string {
  const beside = folderOf(source);
  if (home.family === JVM) {
    const isInMain = /(?:^|\/)src\/main\//.test(`${beside}/`);
    return isInMain ? beside.replace(/(?<=^|\/)src\/main(?=\/|$)/, 'src/test') : usual;
  }
  if (home.family === GO) return beside;
  // Where tests lie beside the code, a test with no source file goes in the top source folder, and not among
  // another feature's files.
  if (home.family === NODE && source === '' && !FOR_TESTS.test(usual)) return usual.split('/')[0] ?? usual;
  if (beside === ROOT) return usual;
  const { tests_mirror, test_dirs = [] } = home;
  if (tests_mirror && holds(tests_mirror, beside)) return within(usual, seenFrom(tests_mirror, beside));
  if (ROUTES_BY_FILE.includes(home.framework) && /(?:^|\/)pages\//.test(source)) return usual;
  if (!FOR_TESTS.test(usual)) return beside;
  // One `__tests__` at the top holds all the tests. Further down, each folder has its own.
  const isNested = (folder: string) => folder.endsWith('/__tests__') && folder !== 'src/__tests__';
  return baseName(usual) === '__tests__' && test_dirs.some(isNested) ? `${beside}/__tests__` : usual;
}

/**
 * The extension of a new test. It follows the source file in using TypeScript or JSX, so that the test can
 * import that file and use JSX itself.
 */
function extensionFor(home: Home, usual: string, source: string): string {
  const own = extensionOf(source);
  if (home.family === JVM) return own || usual;
  if (home.family !== NODE || !/^[jt]sx?$/.test(usual)) return usual;
  const isTyped = /ts|vue|svelte/.test(own) || home.language === 'typescript' || usual.startsWith('ts');
  const hasJsx = (own || usual).endsWith('x') || (own === '' && WITH_JSX.includes(home.framework));
  return `${isTyped ? 'ts' : 'js'}${hasJsx ? 'x' : ''}`;
}

/**
 * The test's name without its extension. A test that lies beside a source file such as `DatePicker.tsx`
 * copies the spelling of that name.
 */
function nameFor(home: Home, words: string[], source: string, isBeside: boolean): string {
  const stem = stemOf(source);
  const isNamesake = stem.toLowerCase().replace(/[_-]/g, '') === words.join('');
  const name = home.family === NODE && isBeside && isNamesake ? stem : home.family.name(words);
  // Svelte projects can mount a component only in a test with `.svelte` in its name.
  return source.endsWith('.svelte') ? `${name}.svelte` : name;
}

/** `source` is the file under test, or empty where the bead names none. */
export function testPath(home: Home, runner: string, words: string[], source: string): string {
  const pattern = patternOf(home, runner);
  const folder = folderFor(home, folderOf(pattern), source);
  const isBeside = folder.replace(/\/__tests__$/, '') === folderOf(source);
  const name = baseName(pattern)
    .replace(/\w+$/, (usual) => extensionFor(home, usual, source))
    .replace('{name}', () => nameFor(home, words, source, isBeside));
  return within(folder, name);
}
