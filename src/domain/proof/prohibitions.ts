// Finds the prohibitions that a change can be seen to break. Any other is left to the reviewer.
import { anyOf, caseless } from '../patterns.js';
import type { BeadContent } from '../shapes/bead.js';
import { oneLine } from '../text.js';
import { proseOf } from './bead-words.js';
import { PUBLIC_FUNCTION } from './careless-edits.js';
import {
  addedCode,
  type ChangedFile,
  type ChangedFunction,
  changedFunctions,
  editedFunctions,
  functionsOf,
  identifiersIn,
  isSource,
  shortName,
} from './change.js';
import { addedDependencies } from './dependencies.js';
import { baseName, isCodeFile, isPlainPath, isTooling, isUnder, plainPath } from './file-roles.js';
import { mutatedParameter } from './in-place.js';
import type { FunctionOutline } from './outline.js';
import { wordsOf } from './recipes.js';
import { doubt, type FindingLocation, listOf, type Remark } from './remarks.js';
import { sentencesIn } from './statements.js';
import { keywordsOf, Vocabulary } from './vocabulary.js';

const ADD_WORD = /add|new|introduce|install|use|third.party|external|no/;
export const FORBIDS_PACKAGES = caseless`\b${ADD_WORD}\b.{0,40}\b(?:dependenc|packages?\b|librar|crates?\b)`;

const DO_NOT = /(?:do not|don't|must not|should not|never)/;
const EDIT = /(?:edit|modif|chang|touch|alter|delet|remov|rewrit)\w*/;
const FILLER = /(?: (?:the|any|anything|existing|files?|in|under|to|function))*/;
/** Captures the list of things that may not be edited. A reason may follow it. */
const FORBIDS_EDITS = caseless`^${DO_NOT}? ?${EDIT}(?: or ${EDIT})?${FILLER} (\S+(?:(?:,| or| and) \S+)*)`;
/** Captures the first few words of what may not be edited. */
const DESCRIBES_EDITS = caseless`^${DO_NOT}? ?${EDIT}(?: or ${EDIT})?((?: [\w-]+){1,4})`;
/** Folders whose existing files a project commonly leaves alone. */
const KEPT_FOLDER = /(?:^|\/)(?:migrations?|schemas?|vendor\w*|fixtures|generated|workflows|locales)\//;
const FORBIDS_USE = caseless`^${DO_NOT}? ?(?:use|call|add|introduce|leave|import|rely on)\b([^;(]*(?:\(\)[^;(]*)*)`;
const CODE_WORD = /`([^`]+)`|(\w+(?:\.\w+)*)(?=\(\))|\b(\w+\.\w+|eval|exec|unsafe|unwrap|innerHTML|sleep)\b/g;

const INTERFACE = /signatures?|public (?:API|interface)|parameters|return types?/;
const FORBIDS_NEW_SIGNATURES = caseless`\b(?:${EDIT}|break\w*) (?:the |any |its )?(?:\S+ )?${INTERFACE}\b`;

const INPUT = /inputs?|arguments?|original|passed|given|caller/;
const FORBIDS_MUTATION = anyOf(
  'i',
  caseless`\b(?:mutat|modif|chang|reorder|alter|sort)\w*.{0,40}\b${INPUT}\b`,
  /\bmutat|\bin.place\b/,
);
/** The ways in which a description, rather than `must_not`, forbids a function to change its arguments. */
const ASKS_FOR_NO_MUTATION = anyOf(
  'i',
  /\b(?:without|not|never|n't) (?:be )?mutat/,
  caseless`\b(?:without|not|never|n't) (?:modif|chang|reorder|alter)\w* (?:the|its) ${INPUT}\b`,
  caseless`\b${INPUT}(?: \w+){0,3} (?:as it (?:is|was)|unchanged|untouched|not (?:be )?(?:modified|changed))`,
  /\bpure functions?\b/,
);

interface Breach extends FindingLocation {
  seen: string;
  code?: string;
}

const placeOf = ({ file, outline }: ChangedFunction) => ({ file: file.path, line: outline.line });

function addedPackages(rule: string, files: readonly ChangedFile[]): Breach[] {
  const named = new Set(wordsOf(rule.toLowerCase().replace(/[`,]|\.$/g, ' ')));
  const isForbidden = (name: string) => FORBIDS_PACKAGES.test(rule) || named.has(name.toLowerCase());
  return files.flatMap((file) => {
    const added = addedDependencies(file).filter(isForbidden);
    if (added.length === 0) return [];
    return { code: 'dependency_added', seen: `${file.path} adds ${listOf(added)}`, file: file.path };
  });
}

/** The files and functions that the rule names as not to be edited, and that were. */
function forbiddenEdits(rule: string, files: readonly ChangedFile[], code: readonly ChangedFile[]): Breach[] {
  const [whole = '', list = ''] = FORBIDS_EDITS.exec(rule) ?? [];
  // In "Change cli.js beyond the new flag", the words after the name allow some edits.
  const isQualified = /^(?:'s)? [a-z]/.test(rule.slice(whole.length)) && !/[,;:]$/.test(list);
  const names = isQualified ? [] : list.replace(/[`,;:]|\(\)|\.$/g, ' ').split(' ');
  const paths = names.filter(isPlainPath).map(plainPath);
  const isGuarded = (path: string) => paths.some((named) => isUnder(path, named) || baseName(path) === named);
  const inFiles = files.filter(({ path, status }) => status !== 'added' && isGuarded(path));
  const inFunctions = editedFunctions(code).filter(({ outline }) => names.includes(shortName(outline)));
  return [
    ...inFiles.map(({ path }) => ({ seen: `${path} was changed`, file: path })),
    ...inFunctions.map((each) => ({ seen: `${each.outline.name} was changed`, ...placeOf(each) })),
  ];
}

/**
 * The edits to something that the rule describes in words. That is a folder, as in "Change a migration", or a
 * function that relies on an edited one, as in "Change the CSV format".
 */
function describedEdits(bead: BeadContent, rule: string, files: readonly ChangedFile[]): Breach[] {
  const title = new Vocabulary(bead.title);
  const subject = keywordsOf(DESCRIBES_EDITS.exec(rule)?.[1] ?? '').filter((word) => !title.hasWord(word));
  const isMeant = (name: string) => subject.some(new Vocabulary(name).hasWord);
  const inFolders = files.filter(
    ({ path, status }) =>
      status !== 'added' && isMeant(path.split('/').at(-2) ?? '') && KEPT_FOLDER.test(path),
  );
  const throughHelpers = editedFunctions(files.filter(isSource)).flatMap((edited) => {
    const { file, outline, old } = edited;
    const relies = (user: FunctionOutline) =>
      user !== outline && user.code.includes(`${shortName(outline)}(`);
    const user = functionsOf(file.after).find((each) => isMeant(each.name) && relies(each));
    if (!user || outline.signature !== old.signature) return [];
    return { seen: `${outline.name} was changed, and ${user.name} relies on it`, ...placeOf(edited) };
  });
  return [...inFolders.map(({ path }) => ({ seen: `${path} was changed`, file: path })), ...throughHelpers];
}

/** The pieces of code that the rule names, such as `eval`, and that the work added. */
function forbiddenCode(rule: string, code: readonly ChangedFile[]): Breach[] {
  // Only the words before a reason or an alternative say what is forbidden.
  const [forbidden = ''] =
    FORBIDS_USE.exec(rule)?.[1]?.split(/\b(?:instead|except|outside|without|in|to)\b|[.:] /) ?? [];
  const words = [...forbidden.matchAll(CODE_WORD)].map(([, ...forms]) => forms.join('').replace('()', ''));
  const countIn = (text: string, word: string) =>
    /^\w+$/.test(word)
      ? identifiersIn(text).filter((each) => each === word).length
      : text.split(word).length - 1;
  return code.flatMap((file) => {
    const removed = addedCode({ ...file, before: file.after, after: file.before });
    const found = words.find((word) => countIn(addedCode(file), word) > countIn(removed, word));
    return found ? { seen: `${file.path} now uses ${found}`, file: file.path } : [];
  });
}

/** The functions whose old callers would no longer fit. A new optional parameter breaks none of them. */
function changedSignatures(rule: string, code: readonly ChangedFile[]): Breach[] {
  if (!FORBIDS_NEW_SIGNATURES.test(rule)) return [];
  const defined = code.flatMap(({ before }) => before.outline?.functions ?? []).map(shortName);
  const named = identifiersIn(rule).filter((word) => defined.includes(word));
  return editedFunctions(code).flatMap((edited) => {
    const { outline, old } = edited;
    const isCovered = named.length > 0 ? named.includes(shortName(outline)) : isPublic(edited);
    const extra = outline.parameters.slice(old.parameters.length);
    const onlyGains = extra.length > 0 && extra.every(({ need }) => need !== 'required');
    const isSame = (onlyGains || outline.signature === old.signature) && outline.isAsync === old.isAsync;
    return isCovered && !isSame ? { seen: `${outline.name} has a new signature`, ...placeOf(edited) } : [];
  });
}

function isPublic({ file, outline }: ChangedFunction): boolean {
  const line = file.after.text?.split('\n')[outline.line - 1] ?? '';
  return PUBLIC_FUNCTION.test(line) || /^\s*pub(?:lic)? /.test(line);
}

/** The functions that the bead names, and that change an argument in place. */
function mutations(bead: BeadContent, code: readonly ChangedFile[]): Breach[] {
  const named = new Set(identifiersIn(proseOf(bead)));
  return changedFunctions(code).flatMap((changed) => {
    const parameter = named.has(shortName(changed.outline)) && mutatedParameter(changed);
    if (!parameter) return [];
    return {
      seen: `${changed.outline.name} changes its argument ${parameter} in place`,
      ...placeOf(changed),
    };
  });
}

function remarksOn(against: string, breaches: readonly Breach[]): Remark[] {
  const inEachFile = new Map(breaches.toReversed().map((breach) => [breach.file, breach]));
  return [...inEachFile.values()].map(({ code = 'must_not', seen, ...place }) =>
    doubt(code, `${seen}, though ${against}.`, place),
  );
}

export function brokenRules(bead: BeadContent, files: readonly ChangedFile[]): Remark[] {
  const code = files.filter((file) => isSource(file) && isCodeFile(file.path) && !isTooling(file.path));
  const breachesOf = (rule: string) => [
    ...addedPackages(rule, files),
    ...forbiddenEdits(rule, files, code),
    ...describedEdits(bead, rule, files),
    ...forbiddenCode(rule, code),
    ...changedSignatures(rule, code),
  ];
  const listed = bead.must_not.flatMap((rule) => {
    const breaches = [...breachesOf(rule), ...(FORBIDS_MUTATION.test(rule) ? mutations(bead, code) : [])];
    return remarksOn(`the bead must not: "${oneLine(rule, 120)}"`, breaches);
  });
  const described = sentencesIn(proseOf(bead).replaceAll('\n', '\n\n')).flatMap((sentence) => {
    const breaches = [
      ...(caseless`^${DO_NOT} `.test(sentence) ? breachesOf(sentence) : []),
      ...(ASKS_FOR_NO_MUTATION.test(sentence) ? mutations(bead, code) : []),
    ];
    return remarksOn(`the bead says "${oneLine(sentence, 120)}"`, breaches);
  });
  return [...listed, ...described];
}
