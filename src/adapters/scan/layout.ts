import { folderOf, holds, ROOT, seenFrom, within } from '../../domain/packages/folders.js';
import { baseName } from '../../domain/proof/file-roles.js';
import { tally, unique } from '../../domain/text.js';
import type { ScannedFacts } from './project.js';

const TEST_FOLDER = /^(?:[^/]+\/){0,3}?(?:tests?|spec)(?=\/)|^(?:[^/]+\/)*?__tests__(?=\/)/;
const NOT_TESTS = [
  /(?:^|\/)(?:(?:test-|__)?fixtures?_*|testdata|support|helpers?|examples?|vendor|androidTest)\//,
  /(?:__init__|conftest|helper|(?:^|\/)(?:setup|helpers|utils|TestCase|Pest))\.\w+$/,
];
/** Subfolders that sort tests by kind. A runner's settings often name them, so a new test belongs in one. */
const KIND_FOLDER = /^(?:unit|feature)(?=\/)/i;

interface Test {
  path: string;
  /** Its name with `{name}` for its subject. */
  name: string;
  /** The folder for tests that it lies in. Undefined for a test beside the code. */
  home: string | undefined;
}

function markedName(name: string, isInTestFolder: boolean): string | undefined {
  const marked = /[._-](?:test|spec)\.\w+$|_tests\.rs$|Tests?\.(?:java|kt|php)$/.exec(name);
  if (marked) return `{name}${marked[0]}`;
  // A `test-` prefix counts only in a test folder. Elsewhere, `test-db.js` is more often a script to run by
  // hand.
  const hasPrefix = /^test_.*\.(?:py|rb)$/.test(name) || (isInTestFolder && /^test[_-]/.test(name));
  return hasPrefix ? `${name.slice(0, 5)}{name}${name.slice(name.lastIndexOf('.'))}` : undefined;
}

function asTest(path: string): Test[] {
  if (NOT_TESTS.some((pattern) => pattern.test(path))) return [];
  const home = TEST_FOLDER.exec(path)?.[0];
  // Deep in a JavaScript project, a folder called `test` may hold routes or components.
  const isSure = !/\.[cm]?[jt]sx?$/.test(path) || /^(?:src\/)?(?:tests?|spec)$|__tests__$/.test(home ?? '');
  const plain = home && isSure && `{name}${path.slice(path.lastIndexOf('.'))}`;
  const name = markedName(baseName(path), home !== undefined && isSure) ?? plain;
  return name ? [{ path, name, home }] : [];
}

export function commonest(values: readonly string[]): string | undefined {
  return [...tally(values)].sort((a, b) => b[1] - a[1])[0]?.[0];
}

function folderFor({ path, home }: Test): string {
  // On the JVM the folders below the test root are the package.
  if (!home || /\.(?:java|kt)$/.test(path)) return folderOf(path);
  const kind = KIND_FOLDER.exec(seenFrom(home, path))?.[0];
  return kind ? `${home}/${kind}` : home;
}

/**
 * The source folder whose structure most of the tests in `folder` mirror, as `spec/models` does `app/models`.
 */
function mirroredFolder(folder: string, tests: readonly Test[], code: readonly string[]): string | undefined {
  const byName = new Map<string, string[]>();
  for (const each of unique(code.map(folderOf))) {
    const namesakes = byName.get(baseName(each)) ?? [];
    namesakes.push(each);
    byName.set(baseName(each), namesakes);
  }
  const own = tests.filter(({ path }) => holds(folder, path));
  const tops = own.flatMap(({ path }) => {
    const below = seenFrom(folder, folderOf(path));
    const twin = byName.get(baseName(below))?.find((each) => `/${each}`.endsWith(`/${below}`));
    return twin && below !== ROOT ? twin.slice(0, -below.length).replace(/\/$/, '') || ROOT : [];
  });
  return tops.length * 2 > own.length ? commonest(tops) : undefined;
}

/**
 * Infers where tests go and how they are named from the existing ones. `isOther` marks a second runner's
 * tests.
 */
export function testLayout(
  sources: readonly string[],
  isOther: (path: string) => boolean = () => false,
): ScannedFacts {
  const all = sources.flatMap(asTest);
  if (all.length === 0) return {};
  const test_dirs = unique(all.map(({ path, home }) => home ?? folderOf(path))).slice(0, 20);
  const own = all.filter(({ path }) => !isOther(path));
  // Prefer the tests in a top-level folder, since a Python package may also have a module called `tests`.
  const atTop = own.filter(
    ({ path, home }) => path.endsWith('.py') && home !== undefined && !home.includes('/'),
  );
  const tests = atTop.length > 0 ? atTop : own;
  // Tests beside the code are spread over many folders, so they are counted together.
  const beside = tests.filter(({ home }) => !home);
  const usual = beside.length * 2 > tests.length ? beside : tests.filter(({ home }) => home);
  const marked = usual.filter(({ name }) => !/^\{name\}\.\w+$/.test(name));
  const telling = marked.length > 0 ? marked : usual;
  const test_pattern = commonest(telling.map((test) => within(folderFor(test), test.name)));
  if (!test_pattern) return { test_dirs };
  // Cargo builds only the files that lie directly in `tests`.
  if (usual === beside || test_pattern.endsWith('.rs')) return { test_dirs, test_pattern };
  const code = sources.filter((path) => !TEST_FOLDER.test(path));
  return { test_dirs, test_pattern, tests_mirror: mirroredFolder(folderOf(test_pattern), telling, code) };
}
