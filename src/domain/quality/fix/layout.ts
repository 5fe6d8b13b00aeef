import { extensionOf } from '../../packages/families.js';
import { isCode } from '../../packages/test-kit.js';
import { baseName, isDocument, isNamesake, isTestFile, isTooling, stemOf } from '../../proof/file-roles.js';

/**
 * `promised` means that an earlier bead will create the file. `unplaced` means that the task does not say enough
 * to find its folder.
 */
export type FileState = 'present' | 'promised' | 'new' | 'unplaced';

const MANY_TESTS = 5;

/** The files and folders of a project, with those that earlier beads will add. */
export class Layout {
  private readonly byName = new Map<string, string[]>();
  private readonly promised = new Set<string>();
  /** The extensions of the project's tests. */
  readonly testExtensions: Set<string>;
  private readonly testNames: string[];

  constructor(
    private readonly tree: readonly string[],
    readonly exists: (path: string) => boolean,
  ) {
    for (const path of tree) this.add(path);
    const tests = tree.filter((path) => isTestFile(path) && isCode(path));
    this.testExtensions = new Set(tests.map(extensionOf));
    this.testNames = tests.map((path) => stemOf(path).toLowerCase());
  }

  private add(path: string): void {
    const name = path.endsWith('/') ? `${baseName(path.slice(0, -1))}/` : baseName(path);
    const paths = this.byName.get(name) ?? [];
    if (paths.at(-1) === path) return;
    paths.push(path);
    this.byName.set(name, paths);
    const folder = path.slice(0, -name.length);
    if (folder !== '') this.add(folder);
  }

  promise(path: string): void {
    this.promised.add(path);
    this.add(path);
  }

  stateOf(path: string): FileState {
    if (this.exists(path)) return 'present';
    return this.promised.has(path) ? 'promised' : 'new';
  }

  /** The known files or folders whose path ends with the given one. */
  endingIn(path: string): string[] {
    const name = path.endsWith('/') ? `${baseName(path.slice(0, -1))}/` : baseName(path);
    const known = this.byName.get(name) ?? [];
    return [...new Set(known.filter((each) => each === path || each.endsWith(`/${path}`)))];
  }

  /** The document at the root with this name in any letter case and format, or else the usual name for one. */
  documentCalled(name: string): string {
    const isIt = (path: string) => !path.includes('/') && stemOf(path).toLowerCase() === name.toLowerCase();
    return this.tree.find((path) => isIt(path) && isDocument(path)) ?? `${name.toUpperCase()}.md`;
  }

  matching(pattern: RegExp): string[] {
    return this.tree.filter((path) => pattern.test(path));
  }

  get hasManyTests(): boolean {
    return this.testNames.length >= MANY_TESTS;
  }

  /** True if a test file has the source file's name within its own, as `test_api_chat.py` has that of `chat.py`. */
  hasTestNamedLike(source: string): boolean {
    const stem = stemOf(source).toLowerCase();
    return this.testNames.some((name) => name.includes(stem));
  }

  /** The test files that are named after a source file. */
  testsOf(source: string): string[] {
    return this.tree.filter((path) => path !== source && isTestFile(path) && isNamesake(path, source));
  }

  /** True for a project whose source files with this extension are all at its root. */
  isFlat(extension: string): boolean {
    const isNested = (path: string) => path.includes('/') && path.endsWith(extension) && !isTestFile(path);
    const isAtRoot = (path: string) => !path.includes('/') && path.endsWith(extension) && !isTooling(path);
    return this.tree.some(isAtRoot) && !this.tree.some(isNested);
  }
}
