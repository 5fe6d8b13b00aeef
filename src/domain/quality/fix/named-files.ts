// Works out which of the paths in a task's text the task has to write, and where in the project they are.
import { extensionOf } from '../../packages/families.js';
import { isCode } from '../../packages/test-kit.js';
import { anyOf, caseless, pattern } from '../../patterns.js';
import { baseName, isDocument, isNamesake, isTestFile, isTooling, stemOf } from '../../proof/file-roles.js';
import type { Revision } from '../../shapes/bead.js';
import { unique } from '../../text.js';
import { isPath } from '../finding.js';
import { opensWithBuildingVerb } from './glossary.js';

export interface NamedFile {
  /** From the project's root where that is known, and otherwise as the task gives it. */
  path: string;
  /**
   * `promised` means that an earlier bead will create it. `unplaced` means that the task does not say enough
   * to find its folder.
   */
  state: 'present' | 'promised' | 'new' | 'unplaced';
  /** True if the task's title names it, or if a person listed it in the bead's files. */
  isMain: boolean;
  /** True where the task says that it is to be made or changed, and does not only mention it. */
  isTarget: boolean;
}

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

  stateOf(path: string): NamedFile['state'] {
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

const USUAL_FOLDER = anyOf(
  /\.\w+|src|lib|app|apps|bin|cmd|internal|pkg|packages|crates|services|backend/,
  /frontend|server|client|web|api|tests?|spec|e2e|docs?|scripts|tools|examples/,
  /config|public|infra|deploy/,
);
const USUAL_ROOT = pattern`^${USUAL_FOLDER}\/`;
const ROOT_FILE_NAME = anyOf(
  /\.[\w.-]+|[\w.-]+\.config\.\w+|(?:Docker|Make|Gem|Rake)file|[\w-]+\.gemspec/,
  /docker-compose[\w.-]*|compose\.ya?ml|[A-Z_]+\.md/,
);
const AT_ROOT = pattern`^${ROOT_FILE_NAME}$`;

const isInside = (path: string) => isPath(path) && !/^(?:[/~]|\w:)|(?:^|\/)\.\.(?:\/|$)|[*<{$]/.test(path);

/** Where a path that is not in the project belongs, if that can be told. */
function placeNew(path: string, layout: Layout): string | undefined {
  const [first = ''] = path.split(/(?<=\/)/);
  if (!path.includes('/')) {
    const isRootFile = AT_ROOT.test(path) || isTooling(path) || isDocument(path);
    return isRootFile || (isCode(path) && layout.isFlat(path.replace(/^.*\./, '.'))) ? path : undefined;
  }
  if (layout.stateOf(first) !== 'new' || layout.endingIn(first).includes(first)) return path;
  // The path may be relative to a package. Accept a single known folder that ends the same way, but only if
  // at least two folder names match, since one could be a coincidence.
  const folder = path.replace(/[^/]+\/?$/, '');
  const [home, ...rivals] = layout.endingIn(folder || first);
  if (home && rivals.length === 0 && /\/./.test(folder)) return home + path.slice(folder.length);
  if (layout.endingIn(first).length > 0) return undefined;
  // If the project or its language keeps code in a source folder, plans often give paths relative to that.
  // The path is then taken as it is only if it starts with a usual top-level folder.
  const hasSourceFolder = layout.endingIn('src/').length > 0 || /\.(?:rs|java|kt|rb|exs?)$/.test(path);
  if (path.endsWith('.dart')) return /^(?:lib|bin|test|integration_test)\//.test(path) ? path : undefined;
  return USUAL_ROOT.test(path) || !hasSourceFolder ? path : undefined;
}

function place(path: string, layout: Layout): Pick<NamedFile, 'path' | 'state'> {
  if (layout.stateOf(path) !== 'new') return { path, state: layout.stateOf(path) };
  // Such a file is usually at the root, but this project has its own elsewhere.
  if (AT_ROOT.test(path) && !isDocument(path) && !path.startsWith('.') && layout.endingIn(path).length > 0)
    return { path, state: 'unplaced' };
  const [known, ...others] = AT_ROOT.test(path) ? [] : layout.endingIn(path);
  const isAmbiguous = others.length > 0;
  const placed = isAmbiguous ? undefined : (known ?? placeNew(path, layout));
  return placed === undefined ? { path, state: 'unplaced' } : { path: placed, state: layout.stateOf(placed) };
}

const WRITE_STEM = anyOf(
  /creat|add|implement|writ|modif|updat|edit|chang|defin|extend|generat|new\b/,
  /files?:|test:|mov|delet|remov|regist|set ?up|configur|scaffold|put\b/,
  /(?:goes|go|lives|belongs|test(?:ed| it| this| them)) in\b/,
);
const WRITES = caseless`(?:\b|_)${WRITE_STEM}|创建|实现|新增|修改|作成|実装|追加`;
const REFERENCE_WORDS = anyOf(
  /like|see|from|using|uses?|as in|similar to|e\.g\.?|such as|per|follow(?:s|ing)?/,
  /match(?:es|ing)?|mirror(?:s|ing)?|imports?|calls?|through|via|based on/,
  /patterns? in|instead of|or|not|existing/,
);
const POINTS_ELSEWHERE = caseless`\b(?:${REFERENCE_WORDS}|or (?:create|add|use)(?: a \w+)?)[\s,:(]+(?:the |an? )?[\`"']?$`;

const UNDER_FOLDER = /\b(?:under|in|inside|within) `?[\w./-]+\/[`:, ]/;
const TAKES_OUT = /^(?:remove|delete|drop)\b.* (?:from|existing) `?$/i;

function isWritten(path: string, line: string): boolean {
  const before = line.slice(0, line.indexOf(path));
  const opensLine = /^[\s#*`\-|\d.]*$/.test(before);
  return (
    !POINTS_ELSEWHERE.test(before.slice(-40)) &&
    (opensLine || WRITES.test(line) || opensWithBuildingVerb(line.replace(/^[\s*-]+/, '')))
  );
}

const ABSOLUTE_PATH = /(?<![\w:/])(?:[a-z]:\\|\/(?=(?:[\w.-]+\/){2}))[^\s`"',;]+\.[a-z]{1,8}\b/gi;

/**
 * The files that a title gives by their path on its author's machine, as Spec Kit asks for. Each starts at the
 * first folder that this project has too.
 */
function withoutMachine(title: string, layout: Layout): string[] {
  return (title.match(ABSOLUTE_PATH) ?? []).flatMap((absolute) => {
    const parts = absolute.split(/[\\/]/).slice(1);
    const tails = parts.map((_, at) => parts.slice(at).join('/'));
    const isKnown = (tail: string) => layout.stateOf(tail.split(/(?<=\/)/)[0] ?? '') !== 'new';
    const path = tails.find((tail) => layout.exists(tail)) ?? tails.find(isKnown);
    return path && isInside(path) ? [path] : [];
  });
}

/** The project files that a bead names. */
export function namedFiles(bead: Revision, layout: Layout): NamedFile[] {
  const prose = [bead.what, ...bead.done_when].join('\n').replace(/^ *```[^]*?^ *```/gm, '');
  const lines = prose.split('\n');
  const [folder, ...others] = bead.files.filter((path) => path.endsWith('/') && isInside(path));
  const inTitleWhole = bead.files.filter((path) => /\/.+\.\w+$/.test(path) && bead.title.includes(path));
  const hasWholePath = inTitleWhole.some((path) => !isTestFile(path));
  const isInFolder = (path: string) =>
    others.length === 0 && isCode(path) && !path.includes('/') && !layout.exists(path);
  const paths = unique([...bead.files.filter(isInside), ...withoutMachine(bead.title, layout)]);
  return paths.map((given): NamedFile => {
    const path = given.replace(/^\.\//, '');
    const name = baseName(path.replace(/\/$/, ''));
    const holding = lines.filter((line) => line.includes(name));
    const isGiven = ![bead.title, bead.what, ...holding].some((text) => text.includes(name));
    const [lead = ''] = bead.title.split(path);
    const inTitle = bead.title.includes(name) && (TAKES_OUT.test(lead) || !POINTS_ELSEWHERE.test(lead));
    // If a title gives one file by its whole path, the files that it gives by name alone are only mentioned.
    const isMain = isGiven || (inTitle && (path.includes('/') || !hasWholePath));
    const isTarget = isMain || holding.some((line) => isWritten(line.includes(path) ? path : name, line));
    const isNewInFolder = folder && isInFolder(path) && layout.stateOf(folder) === 'new';
    // In "under src/shop/: api/, db/", the later folders are not at the root.
    const isInner =
      path.endsWith('/') && given !== folder && UNDER_FOLDER.test(bead.title) && !layout.exists(path);
    if (isInner) return { path, state: 'unplaced', isMain, isTarget: false };
    return { ...place(isNewInFolder ? folder + path : path, layout), isMain, isTarget };
  });
}
