// Works out which of the paths in a task's text the task has to write.
import { isCode } from '../../packages/test-kit.js';
import { anyOf, caseless } from '../../patterns.js';
import { baseName, isTestFile } from '../../proof/file-roles.js';
import type { Revision } from '../../shapes/bead.js';
import { unique } from '../../text.js';
import { opensWithBuildingVerb } from './glossary.js';
import type { FileState, Layout } from './layout.js';
import { inNamedFolder, isInside, place, withoutMachine } from './placing.js';

export interface NamedFile {
  /** From the project's root where that is known, and otherwise as the task gives it. */
  path: string;
  state: FileState;
  /** True if the task's title names it, or if a person listed it in the bead's files. */
  isMain: boolean;
  /** True where the task says that it is to be made or changed, and does not only mention it. */
  isTarget: boolean;
}

const WRITE_STEM = anyOf(
  /creat|add|implement|writ|modif|updat|edit|chang|defin|extend|generat|new\b/,
  /(?:files?|test|deliverable|livrable)\**:|mov|delet|remov|regist|set ?up|configur|scaffold|put\b/,
  /(?:goes|go|lives|belongs|test(?:ed| it| this| them)) in\b/,
);
const WRITES = caseless`(?:\b|_)${WRITE_STEM}|创建|新建|建立|实现|新增|修改|作成|実装|追加`;
const REFERENCE_WORDS = anyOf(
  /like|see|from|using|uses?|as in|similar to|e\.g\.?|such as|per|follow(?:s|ing)?/,
  /match(?:es|ing)?|mirror(?:s|ing)?|imports?|calls?|through|via|based on/,
  /patterns? in|instead of|or|not|existing/,
);
const POINTS_ELSEWHERE = caseless`\b(?:${REFERENCE_WORDS}|or (?:create|add|use)(?: a \w+)?)[\s,:(]+(?:the |an? )?[[\`"']?$`;

const UNDER_FOLDER = /\b(?:under|in|inside|within) `?[\w./-]+\/[`:, ]/;
const OPENS_DETAILS = /(?: [\w ]{1,20})?(?::| [(—–])| (?:with|that|\w+ing) /;
/** The start of a title that has named the file to write, and has gone on to say what it is to hold. */
const IN_DETAILS = caseless`^(?:create|add|write) \`?(?:\S*\.\w+|[A-Z]\w+file)\`?${OPENS_DETAILS}`;
const TAKES_OUT = /^(?:remove|delete|drop|export)\b.* (?:from|existing) `?$/i;

function isWritten(path: string, line: string): boolean {
  const before = line.slice(0, line.indexOf(path));
  const opensLine = /^[\s#*`\-|\d.]*$/.test(before);
  return (
    !POINTS_ELSEWHERE.test(before.slice(-40)) &&
    (opensLine || WRITES.test(line) || opensWithBuildingVerb(line.replace(/^[\s*-]+/, '')))
  );
}

/**
 * True for a file that the title names only as a part of what another is to hold, as in "Add api.csproj to
 * shop.sln" or "Create .gitignore (exclude config.yml)".
 */
function isContent(path: string, title: string): boolean {
  const [lead = '', after] = title.split(path);
  if (after === undefined) return false;
  const isListed = /^(?:add|register) `?$/i.test(lead) && /^`? (?:to|in) \S*\.\w+`?(?:$|[ .,])/.test(after);
  return isListed || IN_DETAILS.test(lead);
}

/** True if the title names the file as the thing to work on. */
function isInTitle(path: string, name: string, { title, files }: Revision): boolean {
  const [lead = ''] = title.split(path);
  if (!title.includes(name) || (POINTS_ELSEWHERE.test(lead) && !TAKES_OUT.test(lead))) return false;
  // If a title gives one file by its whole path, the files that it gives by name alone are only mentioned.
  const isWhole = (other: string) =>
    /\/.+\.\w+$/.test(other) && title.includes(other) && !isTestFile(other) && !isContent(other, title);
  return path.includes('/') || !files.some(isWhole);
}

function roleOf(
  path: string,
  bead: Revision,
  lines: readonly string[],
): Pick<NamedFile, 'isMain' | 'isTarget'> {
  if (isContent(path, bead.title)) return { isMain: false, isTarget: false };
  const name = baseName(path.replace(/\/$/, ''));
  const holding = lines.filter((line) => line.includes(name));
  const isGiven = ![bead.title, bead.what, ...holding].some((text) => text.includes(name));
  const isMain = isGiven || isInTitle(path, name, bead);
  const writes = (line: string) => isWritten(line.includes(path) ? path : name, line);
  return { isMain, isTarget: isMain || holding.some(writes) };
}

/** The project files that a bead names. */
export function namedFiles(bead: Revision, layout: Layout): NamedFile[] {
  const prose = [bead.what, ...bead.done_when].join('\n').replace(/^ *```[^]*?^ *```/gm, '');
  const lines = prose.split('\n');
  const [folder, ...others] = bead.files.filter((path) => path.endsWith('/') && isInside(path));
  const isInFolder = (path: string) =>
    others.length === 0 && isCode(path) && !path.includes('/') && !layout.exists(path);
  const paths = unique([...bead.files.filter(isInside), ...withoutMachine(bead.title, layout)]);
  return paths.map((given): NamedFile => {
    const path = given.replace(/^\.\//, '');
    const role = roleOf(path, bead, lines);
    const isNewInFolder = folder && isInFolder(path) && layout.stateOf(folder) === 'new';
    // In "under src/shop/: api/, db/", the later folders are not at the root.
    const isInner =
      path.endsWith('/') && given !== folder && UNDER_FOLDER.test(bead.title) && !layout.exists(path);
    if (isInner) return { path, state: 'unplaced', ...role, isTarget: false };
    const whole = isNewInFolder ? folder + path : inNamedFolder(path, bead.title, layout);
    return { ...place(whole, layout), ...role };
  });
}
