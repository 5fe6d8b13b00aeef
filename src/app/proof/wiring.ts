// Finds new code that nothing uses, when the bead asks for a change in what existing code does.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { proseOf } from '../../domain/proof/bead-words.js';
import {
  addedCode,
  addedLines,
  type ChangedFile,
  type ChangedFunction,
  changedFunctions,
  editedFunctions,
  type FileVersion,
  functionsOf,
  identifiersIn,
  runningText,
  shortName,
} from '../../domain/proof/change.js';
import {
  functionsToChange,
  listedBeside,
  pathsDemanded,
  surfacesDemanded,
} from '../../domain/proof/demands.js';
import { isEntryPoint, isTestFile, isUnder } from '../../domain/proof/file-roles.js';
import { kindOf } from '../../domain/proof/kind.js';
import { promisedFiles } from '../../domain/proof/oddities.js';
import { importsOf, without } from '../../domain/proof/outline.js';
import { doubt, listOf, type Remark } from '../../domain/proof/remarks.js';
import { oneLine } from '../../domain/text.js';
import type { Evaluation } from './evaluation.js';
import { codeHolding, isUsed, sourcesHolding } from './project-text.js';

const EXPORT = /^(?:module\.)?exports\b.*?[=]\s*(?:\{.*\}|\w+;?$)?|^export \{.*\}.*/gm;
const CHANGED_FIELD =
  /(?<=\.)\w+(?=(?:\[[^\]]*\])? [-+]?= |\.(?:push|append|add|set|insert|delete|remove|pop)\()/g;
const KEYWORD = /^(?:const|let|var|export|import|from|class|pub|struct|impl|type|new|require)$/;
const MOST_STEPS = 4;

/** True for a function that only its own project may call. A framework may call a method or a decorated one. */
function isPrivate({ file, outline }: ChangedFunction): boolean {
  const lines = file.after.text?.split('\n', outline.line) ?? [];
  const mayBeHook = /^\s/.test(lines.at(-1) ?? '') || /^@/.test(lines.at(-2) ?? '');
  return !mayBeHook && (file.path.endsWith('.go') ? /^[a-z]/ : /^_.*[^_]$/).test(shortName(outline));
}

/** The entry points that the bead lists or speaks of, and that the work left as they were. */
function untouchedEntryPoints(evaluation: Evaluation): string[] {
  const { bead, checkout } = evaluation.request;
  const spokenOf = pathsDemanded(bead).map(({ text }) => text);
  return [...promisedFiles(bead), ...spokenOf.filter((path) => existsSync(join(checkout.root, path)))].filter(
    (named) =>
      isEntryPoint(named) && !isTestFile(named) && !evaluation.paths.some((path) => isUnder(path, named)),
  );
}

/** The part of a file that is outside its functions, its imports and its comments. */
function topLevelOf({ text = '', outline }: FileVersion): string {
  return outline ? without(text, [...outline.functions, ...outline.imports, ...outline.comments]) : text;
}

/**
 * True when the added code seems to connect its new functions by itself: it has a decorator or a method, or
 * it mentions one of `names` outside them, as a table of commands would.
 */
function connectsItself(file: ChangedFile, names: readonly string[]): boolean {
  const isDefinedInside = /^@|\(self\b|^\w+:|^(?:async )?\w+\(.*\) \{$|^func \(|^impl\b/m.test(
    addedCode(file),
  );
  const outside = topLevelOf(file.after)
    .replace(EXPORT, '')
    .replace(/\b(?:const|let|var) [\w$]+ =/g, '');
  return isDefinedInside || identifiersIn(outside).some((word) => names.includes(word));
}

/** The names of the work's new functions, if it wrote nothing else and no other code uses them. */
async function idleFunctions(evaluation: Evaluation, code: readonly ChangedFile[]): Promise<string[]> {
  const functions = changedFunctions(code);
  const names = functions.map(({ outline }) => shortName(outline)).filter(Boolean);
  const onlyAdds = (file: ChangedFile) =>
    file.after.outline && (file.status === 'added' || functions.some((each) => each.file === file));
  // Existing code already leads to a function that existed before, or to an unnamed one in an existing file.
  const areNew = functions.every(
    ({ file, outline, isNew }) => isNew && (outline.name || file.status === 'added'),
  );
  if (names.length === 0 || names.includes('main') || !areNew || !code.every(onlyAdds)) return [];
  const isProgram = ({ path, status }: ChangedFile) => status === 'added' && isEntryPoint(path);
  if (code.some((file) => isProgram(file) || (file.status !== 'added' && connectsItself(file, names))))
    return [];
  const { snapshots } = evaluation.observer;
  const users = (await codeHolding(evaluation, names)).map((user) => snapshots.fromRoot(user));
  return users.every((user) => evaluation.paths.includes(user)) ? names : [];
}

/** What the bead says should use the new code. Undefined if that code may be all that it asks for. */
async function expectedUser(evaluation: Evaluation): Promise<string | undefined> {
  const { bead } = evaluation.request;
  const untouched = untouchedEntryPoints(evaluation);
  if (untouched.length > 0) return `${listOf(untouched)}, which the bead names, does not use it`;
  // An example that runs the program shows by itself whether the code is connected.
  const runsProgram = bead.checks.some((check) => check.kind === 'http' || check.kind === 'browser');
  const [surface] = runsProgram ? [] : surfacesDemanded(bead);
  const hasProgram = surface && (await evaluation.observer.snapshots.files()).some(isEntryPoint);
  return hasProgram ? `nothing uses it, though the bead says "${oneLine(surface.sentence, 120)}"` : undefined;
}

async function unusedWork(evaluation: Evaluation, code: readonly ChangedFile[]): Promise<Remark[]> {
  const expected = await expectedUser(evaluation);
  const { bead } = evaluation.request;
  const kind = kindOf(bead);
  const idle = expected || kind === 'fix' || kind === 'refactor' ? await idleFunctions(evaluation, code) : [];
  // A fix may consist in a function that was missing.
  const isAskedFor = kind === 'fix' && identifiersIn(proseOf(bead)).some((word) => idle.includes(word));
  if (idle.length === 0 || (!expected && isAskedFor)) return [];
  const message = `Only new code was written (${listOf(idle)}), and ${expected ?? 'nothing uses it'}.`;
  return [doubt('not_connected', message, { file: untouchedEntryPoints(evaluation)[0] ?? code[0]?.path })];
}

/** Finds a new private function that the bead does not name, and that only the tests call. */
async function testedDeadCode(evaluation: Evaluation, code: readonly ChangedFile[]): Promise<Remark[]> {
  const named = new Set(identifiersIn(proseOf(evaluation.request.bead)));
  const tests = (await evaluation.files()).filter(({ path }) => isTestFile(path));
  const tested = new Set(tests.flatMap((file) => identifiersIn(addedCode(file))));
  for (const changed of changedFunctions(code)) {
    const { file, outline, isNew } = changed;
    const name = shortName(outline);
    if (!isNew || named.has(name) || !tested.has(name) || !isPrivate(changed)) continue;
    if (await isUsed(evaluation, file, identifiersIn(runningText(file.after)), [name])) continue;
    const message = `Only the tests call ${name}, which is private, so the program never runs it.`;
    return [doubt('not_connected', message, { file: file.path, line: outline.line })];
  }
  return [];
}

/** The names that the change gave a new meaning outside any function. */
function changedTopLevelNames(file: ChangedFile): string[] {
  const textOf = (version: FileVersion) => [topLevelOf(version), ...importsOf(version)].join('\n');
  const after = textOf(file.after);
  const lines = after.split('\n');
  const added = [
    ...addedLines({ ...file, before: { text: textOf(file.before) }, after: { text: after } }).keys(),
  ];
  // A changed line may be in the middle of a table, whose name is on the last line that is not indented.
  const heads = added.map((line) => lines.slice(0, line).findLast((text) => /^\w/.test(text)));
  return identifiersIn(heads.join(' '));
}

/** The names of what changed: functions, constants, and the fields that the new code sets or changes. */
function changedNames(code: readonly ChangedFile[]): Set<string> {
  const functions = changedFunctions(code).map(({ outline }) => shortName(outline));
  const fields = code.flatMap((file) => addedCode(file).match(CHANGED_FIELD) ?? []);
  return new Set(
    [...functions, ...fields, ...code.flatMap(changedTopLevelNames)].filter((name) => !KEYWORD.test(name)),
  );
}

/** True unless the function exists, and is seen to use nothing that changed, even through other functions. */
async function mayHaveChanged(evaluation: Evaluation, name: string, changed: ReadonlySet<string>) {
  const seen = new Set<string>();
  let wanted = [name];
  for (let step = 0; step < MOST_STEPS; step += 1) {
    if (wanted.some((each) => changed.has(each))) return true;
    const definitions = (await sourcesHolding(evaluation, wanted)).flatMap((source) =>
      functionsOf(source)
        .filter((outline) => wanted.includes(shortName(outline)))
        .map(({ start, end }) => source.text?.slice(start, end)),
    );
    if (definitions.length === 0) return step === 0;
    for (const each of wanted) seen.add(each);
    wanted = [...new Set(definitions.flatMap((text) => identifiersIn(text)))].filter(
      (word) => !seen.has(word),
    );
  }
  return true;
}

/** Finds an existing function that the bead asks to change, and that the work cannot have affected. */
async function untouchedFunctions(evaluation: Evaluation, code: readonly ChangedFile[]): Promise<Remark[]> {
  // A change to data or settings may affect any function.
  if (code.length === 0 || !code.every(({ after }) => after.outline)) return [];
  const changed = changedNames(code);
  const { bead } = evaluation.request;
  const edited = new Set(editedFunctions(code).map(({ outline }) => shortName(outline)));
  for (const { text, sentence } of [...functionsToChange(bead), ...listedBeside(bead, edited)]) {
    if (await mayHaveChanged(evaluation, text, changed)) continue;
    const message = `The bead says "${oneLine(sentence, 200)}", but ${text} is as it was, and uses nothing that changed.`;
    return [doubt('not_connected', message)];
  }
  return [];
}

export async function unconnectedWork(
  evaluation: Evaluation,
  code: readonly ChangedFile[],
): Promise<Remark[]> {
  for (const question of [unusedWork, testedDeadCode, untouchedFunctions]) {
    const remarks = await question(evaluation, code);
    if (remarks.length > 0) return remarks;
  }
  return [];
}
