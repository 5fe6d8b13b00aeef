// Finds code that the work left behind when it removed or changed a function. The checks can miss this,
// because it may be that no test runs that code.
import {
  addedLines,
  type ChangedFile,
  editedFunctions,
  type FileVersion,
  functionsOf,
  identifiersIn,
  shortName,
} from '../../domain/proof/change.js';
import { stemOf } from '../../domain/proof/file-roles.js';
import { type Call, type FunctionOutline, importsOf } from '../../domain/proof/outline.js';
import { doubt, type Remark } from '../../domain/proof/remarks.js';
import { oneLine } from '../../domain/text.js';
import type { Evaluation } from './evaluation.js';
import { type ProjectFile, sourcesHolding } from './project-text.js';

/** A compiler finds such callers in the other languages. */
const UNCOMPILED = /\.(?:[cm]?[jt]sx?|py)$/;
/** A wildcard may still export a name that the file no longer defines. */
const WILDCARD = /(?:export|import) \*|\.\.\.require|__getattr__/;

const moduleOf = ({ path }: ChangedFile) => identifiersIn(stemOf(path)).at(-1) ?? '';

function importsName(user: FileVersion, module: string, name: string): boolean {
  // The name of another module may go on after a dash, as `viewer-with-search` does.
  const isFromModule = (text: string) => identifiersIn(text.replace(/\w+-/g, '')).includes(module);
  return importsOf(user).some((text) => isFromModule(text) && identifiersIn(text).includes(name));
}

/**
 * The calls of a file's function in `user`. A method counts if what it is called on is named after the file,
 * as `store` and `this.linkStore` are after `store.js`.
 */
function callsOf(file: ChangedFile, name: string, user: ProjectFile): Call[] {
  const module = moduleOf(file);
  const isOwnFile = user.path === file.path;
  const isNamed = isOwnFile || importsName(user, module, name);
  return (user.outline?.calls ?? []).filter((call) => {
    if (call.name !== name) return false;
    if (call.receiver === '') return isNamed;
    if (call.receiver === 'this' || call.receiver === 'self') return isOwnFile;
    return call.receiver.toLowerCase().endsWith(module.toLowerCase());
  });
}

async function danglingNames(evaluation: Evaluation, file: ChangedFile): Promise<Remark[]> {
  const { before, after } = file;
  if (file.status !== 'deleted' && (!after.outline || WILDCARD.test(after.text ?? ''))) return [];
  const folder = file.path.replace(/\.\w+$/, '');
  const becamePackage = evaluation.paths.some((path) => path.startsWith(`${folder}/`));
  if (becamePackage) return [];
  const kept = new Set(identifiersIn(after.text));
  const changed = await evaluation.files();
  const defined = new Set(changed.flatMap((each) => functionsOf(each.after)).map(shortName));
  const gone = functionsOf(before)
    .map(shortName)
    .filter((name) => name !== '' && !kept.has(name));
  for (const user of await sourcesHolding(evaluation, gone)) {
    const isCalled = (name: string) => callsOf(file, name, user).length > 0;
    // A file that the work edited may now take the name from its new place.
    const isLeft = evaluation.paths.includes(user.path)
      ? (name: string) => isCalled(name) && !defined.has(name)
      : (name: string) => isCalled(name) || importsName(user, moduleOf(file), name);
    const name = gone.find(isLeft);
    if (!name) continue;
    const message = `${name} is gone from ${file.path}, and ${user.path} still uses it.`;
    return [doubt('dangling_name', message, { file: user.path })];
  }
  return [];
}

/** Why a call that suited the old function does not suit the new one. Undefined if it does. */
function misfit(call: Call, old: FunctionOutline, now: FunctionOutline): string | undefined {
  if (now.isAsync && !old.isAsync && !call.takesPromise) return 'now gives a promise';
  const given = call.argumentCount;
  if (given === undefined) return undefined;
  const required = ({ parameters }: FunctionOutline) => parameters.filter(({ need }) => need === 'required');
  const [lacking] = required(now).slice(given);
  if (lacking && given >= required(old).length && !isMadeOptional(now, lacking.name))
    return `now needs ${lacking.name}`;
  const names = now.parameters.map(({ name }) => name);
  const moved = old.parameters
    .slice(0, given)
    .find(({ name }, at) => names.includes(name) && names[at] !== name);
  return moved && !call.text.includes('=') ? `now takes ${moved.name} in another place` : undefined;
}

/** True when the function asks whether it got the argument, as JavaScript often does in place of a default. */
function isMadeOptional({ code }: FunctionOutline, name: string): boolean {
  const forms = [
    `${name}?`,
    `${name}||`,
    `${name}&&`,
    `!${name}`,
    `if(${name})`,
    `typeof${name}`,
    `${name}==`,
  ];
  return [...forms, `${name}!=`, `&&${name}`, `...${name}`].some((form) => code.includes(form));
}

async function staleCalls(evaluation: Evaluation, file: ChangedFile): Promise<Remark[]> {
  const edited = editedFunctions([file]).filter(
    ({ outline, old }) => outline.signature !== old.signature || outline.isAsync !== old.isAsync,
  );
  const changed = await evaluation.files();
  const names = edited.map(({ outline }) => shortName(outline));
  for (const user of await sourcesHolding(evaluation, names)) {
    const change = changed.find(({ path }) => path === user.path);
    const rewritten = new Set(change && addedLines(change).keys());
    const isOld = ({ line, text }: Call) => text.split('\n').every((_each, at) => !rewritten.has(line + at));
    for (const { outline, old } of edited)
      for (const call of callsOf(file, shortName(outline), user).filter(isOld)) {
        const reason = misfit(call, old, outline);
        if (!reason) continue;
        const message = `${outline.name} ${reason}, and ${user.path}:${call.line} still has \`${oneLine(call.text, 80)}\`.`;
        return [doubt('stale_call', message, { file: user.path, line: call.line })];
      }
  }
  return [];
}

export async function strandedCallers(
  evaluation: Evaluation,
  code: readonly ChangedFile[],
): Promise<Remark[]> {
  const remarks: Remark[] = [];
  for (const file of code.filter(({ path }) => UNCOMPILED.test(path)))
    remarks.push(...(await danglingNames(evaluation, file)), ...(await staleCalls(evaluation, file)));
  return remarks;
}
