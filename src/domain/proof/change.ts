import { isDocument, isTestFile, isUsuallyEmpty, stemOf } from './file-roles.js';
import { contains, type FunctionOutline, type Outline, type Span, squeezed, without } from './outline.js';

/**
 * A changed file before or after the change. Every field is missing if the file does not exist, and the text
 * is missing if it is binary or large.
 */
export interface FileVersion {
  content?: Buffer | undefined;
  mode?: string | undefined;
  text?: string | undefined;
  outline?: Outline | undefined;
}

export interface ChangedFile {
  /** From the project's root. */
  path: string;
  /** From the top of the repository. */
  fullPath: string;
  status: 'added' | 'modified' | 'deleted';
  before: FileVersion;
  after: FileVersion;
}

/** The content that a file is given for an experiment. Without `content`, the file is deleted. */
export interface FileState {
  fullPath: string;
  content?: Buffer | string | undefined;
  mode?: string | undefined;
}

export const stateOf = ({ fullPath, after }: ChangedFile, text: string): FileState => ({
  fullPath,
  content: text,
  mode: after.mode,
});

export const stateBefore = ({ fullPath, before }: ChangedFile): FileState => ({
  fullPath,
  content: before.content,
  mode: before.mode,
});

/** The lines of the new text that the old one lacks, by line number. A line that only moved is not new. */
export function addedLines({ before, after }: ChangedFile): Map<number, string> {
  const spare = new Map<string, number>();
  for (const line of before.text?.split('\n') ?? [])
    spare.set(line.trim(), (spare.get(line.trim()) ?? 0) + 1);
  const added = new Map<number, string>();
  after.text?.split('\n').forEach((line, index) => {
    const left = spare.get(line.trim()) ?? 0;
    spare.set(line.trim(), left - 1);
    if (left <= 0 && line.trim() !== '') added.set(index + 1, line.trim());
  });
  return added;
}

/** The text of a file, without its comments and any tests in it. */
export const runningText = ({ text = '', outline }: FileVersion) =>
  outline ? without(text, [...outline.comments, ...outline.testModules]) : text;

/** The added lines of code, excluding comments and any tests in the same file. */
export function addedCode(file: ChangedFile): string {
  const before = { text: runningText(file.before) };
  const after = { text: runningText(file.after) };
  return [...addedLines({ ...file, before, after }).values()].join('\n');
}

const testModulesOf = ({ outline }: FileVersion): Span[] => outline?.testModules ?? [];

/** A Rust file keeps its tests beside its code. This function and the next give each of the two parts. */
export const codePart = (version: FileVersion) => without(version.text ?? '', testModulesOf(version));
export const testPart = (version: FileVersion) =>
  testModulesOf(version)
    .map(({ start, end }) => version.text?.slice(start, end))
    .join('\n');

export const changesInlineTests = (file: ChangedFile) =>
  !isTestFile(file.path) && squeezed(testPart(file.before)) !== squeezed(testPart(file.after));

export const changesTests = (file: ChangedFile) => isTestFile(file.path) || changesInlineTests(file);

function differsWithout(file: ChangedFile, spansOf: (outline: Outline) => Span[]): boolean {
  const essenceOf = ({ text, outline }: FileVersion) =>
    text !== undefined && outline ? squeezed(without(text, spansOf(outline))) : text?.trim();
  const before = essenceOf(file.before);
  const after = essenceOf(file.after);
  if (before === undefined || after === undefined || file.before.mode !== file.after.mode) return true;
  // In Python indentation has meaning, so it is not ignored.
  const indents = ({ text }: FileVersion) => text?.match(/^[ \t]*(?=[^\s#])/gm)?.join('|');
  return before !== after || (file.path.endsWith('.py') && indents(file.before) !== indents(file.after));
}

/** True when more changed than layout, comments and inline tests. */
export const changesContent = (file: ChangedFile) =>
  differsWithout(file, ({ comments, testModules }) => [...comments, ...testModules]);

/** True for a file that has new content. Deleting it, emptying it or ticking its boxes does not count. */
export function isWrittenTo({ path, status, before, after }: ChangedFile): boolean {
  if (status === 'added' && isUsuallyEmpty(path)) return true;
  if (after.text === undefined) return after.content !== undefined;
  const unticked = (text = '') => text.replace(/\[[xX~-]\]/g, '[ ]').trim();
  return after.text.trim() !== '' && unticked(after.text) !== unticked(before.text);
}

/** True when more changed than layout. */
export const changesWords = (file: ChangedFile) => differsWithout(file, () => []);

/**
 * True when the change can affect what the code does. Layout, comments, inline tests, types and imports do
 * not count.
 */
export const changesBehavior = (file: ChangedFile) =>
  !/\.(?:d\.[cm]?ts|pyi)$/.test(file.path) &&
  differsWithout(file, ({ comments, testModules, types, imports }) => [
    ...comments,
    ...testModules,
    ...types,
    ...imports,
  ]);

export const isSource = (file: ChangedFile) =>
  !isTestFile(file.path) && !isDocument(file.path) && changesContent(file);

export interface ChangedFunction {
  file: ChangedFile;
  outline: FunctionOutline;
  /** True when no function of this name was in the file before. */
  isNew: boolean;
}

export const textOf = ({ file, outline }: ChangedFunction) =>
  file.after.text?.slice(outline.start, outline.end) ?? '';

/** A function's name without what it belongs to: `load` for `exports.load`. */
export const shortName = ({ name }: FunctionOutline) => identifiersIn(name).at(-1) ?? '';

export interface EditedFunction extends ChangedFunction {
  old: FunctionOutline;
}

const namesakesIn = (version: FileVersion, { name }: FunctionOutline) =>
  functionsOf(version).filter((each) => each.name === name);

/**
 * Each named function that the change edited, with its old version. Namesakes, such as overloads, are paired
 * in order if their number is as it was.
 */
export function pairedFunctions(sources: readonly ChangedFile[]): EditedFunction[] {
  return changedFunctions(sources).flatMap((changed) => {
    const before = namesakesIn(changed.file.before, changed.outline);
    const after = namesakesIn(changed.file.after, changed.outline);
    const old = before[after.indexOf(changed.outline)];
    return old?.name && before.length === after.length ? { ...changed, old } : [];
  });
}

/** Those of the paired functions that have no namesake in their file, so that their name identifies them. */
export const editedFunctions = (sources: readonly ChangedFile[]) =>
  pairedFunctions(sources).filter(({ file, outline }) => namesakesIn(file.after, outline).length === 1);

/** The functions outside any inline tests. */
export function functionsOf(version: FileVersion): FunctionOutline[] {
  const tests = [
    ...testModulesOf(version),
    ...(version.outline?.testModules.length ? version.outline.tests : []),
  ];
  return (version.outline?.functions ?? []).filter((each) => !tests.some((test) => contains(test, each)));
}

/** The functions that were added or edited. One that only moved, even to another file, is left out. */
export function changedFunctions(sources: readonly ChangedFile[]): ChangedFunction[] {
  const oldCode = new Set(sources.flatMap(({ before }) => functionsOf(before)).map(({ code }) => code));
  return sources.flatMap((file) => {
    const known = new Set(functionsOf(file.before).map(({ name }) => name));
    return functionsOf(file.after)
      .filter(({ code }) => !oldCode.has(code))
      .map((outline) => ({ file, outline, isNew: !known.has(outline.name) }));
  });
}

export const identifiersIn = (text = ''): string[] => text.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? [];

/**
 * The names that the change introduced: those of its new files and functions, and any identifier that is new
 * to a file.
 */
export function newNames(sources: readonly ChangedFile[]): Set<string> {
  const names = sources.flatMap((file) => {
    const known = new Set(identifiersIn(file.before.text));
    const defined = changedFunctions([file]).flatMap(({ outline, isNew }) =>
      isNew ? identifiersIn(outline.name) : [],
    );
    const words = identifiersIn(file.after.text).filter((word) => !known.has(word));
    return [...words, ...defined, ...(file.status === 'added' ? identifiersIn(stemOf(file.path)) : [])];
  });
  return new Set(names);
}

/** The names of the functions that these files had before the change, and of the files that it deleted. */
export function oldNames(sources: readonly ChangedFile[]): Set<string> {
  const functions = sources.flatMap(({ before }) => functionsOf(before)).map(shortName);
  const deleted = sources.filter(({ status }) => status === 'deleted').map(({ path }) => stemOf(path));
  return new Set([...functions, ...deleted]);
}
