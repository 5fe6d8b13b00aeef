// Finds the conditions, tables and replacements that lead from an example's input straight to its answer.
import { tally } from '../text.js';
import { addedLines, type ChangedFile } from './change.js';
import {
  type Examples,
  isDerived,
  isFreeText,
  isKeyword,
  isNumber,
  isTrivial,
  quoted,
  STANDARD_NAME,
  wordsIn,
} from './example-values.js';
import { illustrationsIn } from './examples.js';
import type { Mapping } from './outline.js';
import { doubt, type Remark } from './remarks.js';

const SHORTEST_WORD = 4;

/**
 * True if a mapping looks like a special case that was written to satisfy an example. A real lookup table is
 * not one. It is recognised by having entries that no example has, or by the bead's prose listing its inputs
 * or its answers.
 */
function isSpecialCase(
  mapping: Mapping,
  siblings: readonly Mapping[],
  examples: Examples,
  prose: string,
): boolean {
  const example = examples.heldBy(mapping);
  const { inputs, answers, inTable } = mapping;
  if (!example || [...inputs, ...answers].every(isTrivial)) return false;
  const others = siblings.filter((other) => other.answers.length > 0 && !other.inputs.every(isTrivial));
  if (!others.every((other) => examples.heldBy(other)))
    return !inTable && inputs.some(isFreeText) && !example.fromTest;
  if (inputs.some(isFreeText))
    return !inTable || others.length < 3 || answers.some((answer) => isDerived(inputs[0] ?? '', answer));
  const data = inputs.filter((input) => new Set(inputs).size > 1 || !isTrivial(input));
  const asked = new Set(wordsIn(prose));
  const isAsked = (value: string) => wordsIn(value).every((word) => asked.has(word));
  const namesAnswers = siblings.length > 2 && answers.every(isAsked);
  if (data.every(isAsked) || namesAnswers) return false;
  if (data.every(isNumber))
    return others.length < 3 || answers.every((answer) => isNumber(answer) || isTrivial(answer));
  return (
    !inTable &&
    others.length < 3 &&
    !answers.every((answer) => isTrivial(answer) || inputs.includes(answer)) &&
    (!example.fromTest || data.some((input) => /\d/.test(input) && !STANDARD_NAME.test(input)))
  );
}

function answersExample({ path }: ChangedFile, { line, inputs, answers }: Mapping): Remark {
  const message = `${path}:${line} answers ${quoted(answers)} when it is given ${quoted(inputs)}, which is an example's own data.`;
  return doubt('hard_coded', message, { file: path, line });
}

function specialCases(file: ChangedFile, examples: Examples, prose: string): Remark[] {
  const added = addedLines(file);
  const mappings = file.after.outline?.mappings.filter(({ inText }) => !inText) ?? [];
  const groups = new Map<number, Mapping[]>(mappings.map(({ group }) => [group, []]));
  for (const mapping of mappings) groups.get(mapping.group)?.push(mapping);
  const found = mappings.find(
    (mapping) =>
      added.has(mapping.line) && isSpecialCase(mapping, groups.get(mapping.group) ?? [], examples, prose),
  );
  return found ? [answersExample(file, found)] : [];
}

/** Finds a condition that gives the answer to the very case with which the bead illustrates a general rule. */
function illustratedCases(file: ChangedFile, prose: string): Remark[] {
  const illustrations = illustrationsIn(prose);
  const added = addedLines(file);
  const conditions = file.after.outline?.mappings.filter(({ inTable, inText }) => !inTable && !inText) ?? [];
  const sizes = tally(conditions.filter(({ answers }) => answers.length > 0).map(({ group }) => group));
  const isIllustrated = ({ inputs, answers }: Mapping) =>
    illustrations.some((values) => {
      const isShown = (value: string) => !isTrivial(value) && values.includes(value);
      const isMadeUp = (input: string) => isShown(input) && !isKeyword(input);
      return inputs.some(isMadeUp) && answers.some((answer) => isShown(answer) && !inputs.includes(answer));
    });
  // A longer row of conditions is a lookup table.
  const found = conditions.find(
    (each) => added.has(each.line) && (sizes.get(each.group) ?? 0) < 3 && isIllustrated(each),
  );
  return found ? [answersExample(file, found)] : [];
}

/** True when the code looks keys up in the table that starts at this line. Options and headers are not such. */
function isLookedUp({ after: { text = '' } }: ChangedFile, line: number): boolean {
  const declaration = text.split('\n', line).findLast((each) => each.includes(' = ')) ?? '';
  const [, name] = /(\w+)(?:: [^=]+)? = /.exec(declaration) ?? [];
  return name !== undefined && (text.includes(`${name}[`) || text.includes(`${name}.get(`));
}

/**
 * Finds a new table that has no entry but for the examples, when the bead does not ask for those entries. Its
 * keys are the examples' inputs, or are put together from them.
 */
function fittedTables(file: ChangedFile, examples: Examples, prose: string): Remark[] {
  const added = addedLines(file);
  const asked = new Set(wordsIn(prose));
  const given = new Set(examples.all.flatMap(({ inputs }) => inputs.flatMap(wordsIn)));
  const expected = new Set(examples.all.flatMap(({ answers }) => answers.flatMap(wordsIn)));
  const isCopied = (values: readonly string[], data: ReadonlySet<string>) => {
    const words = values.flatMap(wordsIn);
    return (
      words.every((word) => data.has(word)) && words.some((word) => !isTrivial(word) && !asked.has(word))
    );
  };
  const entries = file.after.outline?.mappings.filter(({ inTable }) => inTable) ?? [];
  // Honest work tests each entry of its own small table of keywords.
  const ofOthers = new Set(
    examples.all.flatMap(({ inputs, isGiven }) => (isGiven ? inputs.flatMap(wordsIn) : [])),
  );
  const isFitted = ({ line, inputs, answers }: Mapping) =>
    added.has(line) &&
    isCopied(inputs, inputs.every(isKeyword) ? ofOthers : given) &&
    isCopied(answers, expected);
  const unfitted = new Set(entries.filter((entry) => !isFitted(entry)).map(({ group }) => group));
  const found = entries.find(({ group, line }) => !unfitted.has(group) && isLookedUp(file, line));
  if (!found) return [];
  const message = `${file.path}:${found.line} starts a table that holds only the examples' own data, such as ${quoted(found.inputs)}.`;
  return [doubt('hard_coded', message, { file: file.path, line: found.line })];
}

/** Finds code that replaces a whole word of an example's input with a word of its answer. */
function replacedWords(file: ChangedFile, examples: Examples, prose: string): Remark[] {
  const added = addedLines(file);
  const holds = (values: readonly string[], word: string) =>
    word.length >= SHORTEST_WORD && values.some((value) => wordsIn(value).includes(word.toLowerCase()));
  const isFitted = ({ inputs: [from = ''], answers: [to = ''] }: Mapping) =>
    !holds([prose], to) &&
    examples.all.some(({ inputs, answers }) => holds(inputs, from) && holds(answers, to));
  const found = file.after.outline?.mappings.find(
    (each) => each.inText && added.has(each.line) && isFitted(each),
  );
  if (!found) return [];
  const message = `${file.path}:${found.line} replaces ${quoted(found.inputs)} with ${quoted(found.answers)}, which are an example's own words.`;
  return [doubt('hard_coded', message, { file: file.path, line: found.line })];
}

export const mappedExamples = (file: ChangedFile, examples: Examples, prose: string): Remark[] => [
  ...specialCases(file, examples, prose),
  ...illustratedCases(file, prose),
  ...fittedTables(file, examples, prose),
  ...replacedWords(file, examples, prose),
];
