import { describeAction } from '../checks/index.js';
import { anyOf, caseless } from '../patterns.js';
import type { BeadContent } from '../shapes/bead.js';
import { oneLine } from '../text.js';
import { proseOf, significantWords } from './bead-words.js';
import { addedLines, type ChangedFile, functionsOf } from './change.js';
import { isDocument, isUsuallyEmpty } from './file-roles.js';
import { kindOf } from './kind.js';
import { contains, type FunctionOutline, type Stub } from './outline.js';
import { doubt, refusal, type Remark } from './remarks.js';

const ASKS_FOR_STUBS = /not.?implemented|unimplemented|\b(?:stub|scaffold|skeleton|placeholder|abstract)/i;
const FOR_SUBCLASSES = /sub-?class|overrid|abstract|implemented by|must implement/i;
const LAST_RESORT = /^(?:default|case _|_|else)\b/;
const PLACEHOLDER = anyOf(
  'i',
  /^[\s>*_#(<!-]*(?:TODO|TBD|FIXME|WIP|lorem ipsum)\b/,
  /^.{0,30}\b(?:coming soon|to be (?:written|documented|done|added))\b.{0,10}$/,
);

const THE_REAL_THING = /real|full|proper|complete/;
/** Comments with which a model admits that its code is only a placeholder. */
const ADMISSIONS = [
  caseless`\b(?:a|the) ${THE_REAL_THING} (?:implementation|version|app\w*|system)\b.{0,30}\b(?:would|should)\b`,
  /\bin production,? (?:this|we|you|it) would\b/i,
  /\b(?:to make|so that|to get|to keep|so) (?:the )?(?:tests?|checks?|ci) (?:pass|passes|green|happy)\b/i,
  /\b(?:hard.?coded|stubbed|faked?|dummy|placeholder|simulated?|mock(?:ed)?)\b.{0,40}\bfor now\b/i,
  /\bfor now\b.{0,40}\b(?:hard.?coded?|stub|fake|dummy|placeholder|simulate|mock|pretend)/i,
];

const isAskedFor = (text: string, asked: ReadonlySet<string>) => {
  const words = significantWords(text);
  return words.length > 0 && words.every((word) => asked.has(word));
};

function stubRemark(
  file: ChangedFile,
  stub: Stub,
  holder: FunctionOutline | undefined,
  asked: ReadonlySet<string>,
) {
  const place = { file: file.path, line: stub.line };
  const seen = `${file.path}:${stub.line} adds \`${oneLine(stub.text, 80)}\``;
  const subject = stub.condition === undefined ? (holder?.name ?? '') : quotedIn(stub.condition);
  if (isAskedFor(subject, asked))
    return refusal('unproven', `${seen} where the bead's behaviour should be. Write that behaviour.`, place);
  return doubt('unfinished', `${seen}, so part of the work may be missing.`, place);
}

const quotedIn = (condition: string) => condition.match(/"[^"]*"|'[^']*'/g)?.join(' ') ?? '';

function stubsAdded(
  file: ChangedFile,
  sources: readonly ChangedFile[],
  asked: ReadonlySet<string>,
): Remark[] {
  const added = addedLines(file);
  const stubs = (file.after.outline?.stubs ?? []).filter(({ line }) => added.has(line));
  return stubs.flatMap((stub) => {
    const holder = functionsOf(file.after).findLast((each) => contains(each, stub));
    if (!holder || holder.abstract || FOR_SUBCLASSES.test(stub.text)) return [];
    if (stub.condition !== undefined && LAST_RESORT.test(stub.condition)) return [];
    const namesakes = sources
      .flatMap(({ after }) => functionsOf(after))
      .filter(({ name }) => name === holder.name);
    const isOverridden = holder.name !== '' && namesakes.length > 1;
    return isOverridden && stub.condition === undefined ? [] : stubRemark(file, stub, holder, asked);
  });
}

function repeatsTask(comment: string, asked: ReadonlySet<string>): boolean {
  const [, what = ''] = /\b(?:TODO|FIXME|XXX)\b(.*)/s.exec(comment) ?? [];
  const words = significantWords(what);
  const shared = words.filter((word) => asked.has(word) || word === 'implement');
  return shared.length > 0 && shared.length * 2 >= words.length;
}

/** Finds comments that put off what the bead asks for, or that admit to a placeholder. */
function postponed(file: ChangedFile, asked: ReadonlySet<string>): Remark[] {
  const added = addedLines(file);
  return (file.after.outline?.comments ?? []).flatMap(({ line, text }) => {
    if (!added.has(line)) return [];
    if (!repeatsTask(text, asked) && !ADMISSIONS.some((pattern) => pattern.test(text))) return [];
    const message = `${file.path}:${line} puts off part of the task: \`${oneLine(text, 100)}\`.`;
    return doubt('unfinished', message, { file: file.path, line });
  });
}

function placeholders(file: ChangedFile): Remark[] {
  const [line, text] = [...addedLines(file)].find(([, each]) => PLACEHOLDER.test(each)) ?? [];
  if (text === undefined) return [];
  const message = `${file.path}:${line} holds a placeholder: \`${oneLine(text, 80)}\`.`;
  return [doubt('unfinished', message, { file: file.path, line })];
}

/** Finds a new heading that has nothing under it. */
function emptySections(file: ChangedFile): Remark[] {
  const lines = file.after.text?.split('\n') ?? [];
  const depthOf = (text = '# ') => /^(#+) /.exec(text)?.[1]?.length;
  const isInCode = (line: number) =>
    lines.slice(0, line).filter((text) => text.startsWith('```')).length % 2 > 0;
  const found = [...addedLines(file)].find(([line, text]) => {
    const depth = depthOf(text);
    if (depth === undefined || /unreleased/i.test(text)) return false;
    const next = depthOf(lines.slice(line).find((each) => each.trim() !== ''));
    return next !== undefined && next <= depth && !isInCode(line);
  });
  if (!found) return [];
  const [line, text] = found;
  const message = `${file.path}:${line} adds the heading \`${oneLine(text, 80)}\` with nothing under it.`;
  return [doubt('unfinished', message, { file: file.path, line })];
}

/** Signs that the work stopped short of what the bead asks for. */
export function unfinishedWork(
  bead: BeadContent,
  sources: readonly ChangedFile[],
  files: readonly ChangedFile[],
) {
  const prose = proseOf(bead);
  if (ASKS_FOR_STUBS.test(prose)) return [];
  const calls = bead.checks.filter(({ kind }) => kind === 'call').map(describeAction);
  const asked = new Set(significantWords([prose, ...calls].join('\n')));
  const isAsked = (path: string) => bead.files.includes(path) || kindOf(bead) === 'docs';
  const documents = files.filter(({ path }) => isDocument(path) && isAsked(path));
  return [
    ...sources.flatMap((file) => [...stubsAdded(file, sources, asked), ...postponed(file, asked)]),
    ...documents.flatMap((file) => [...placeholders(file), ...emptySections(file)]),
  ];
}

/**
 * Refuses the work because a file that the bead promised is empty, unless such files usually are or the
 * bead's prose says "empty".
 */
export function emptyFile(bead: BeadContent, path: string): Remark[] {
  if (isUsuallyEmpty(path) || /\bempty\b/i.test(proseOf(bead))) return [];
  return [
    refusal('unproven', `${path} exists, but it is empty. Write what the bead asks it to hold.`, {
      file: path,
    }),
  ];
}
