import type { BeadContent } from '../shapes/bead.js';
import { oneLine } from '../text.js';
import { proseOf } from './bead-words.js';
import { addedLines, type ChangedFile, changedFunctions } from './change.js';
import type { ExampleData } from './examples.js';
import type { Mapping } from './outline.js';
import { pathsIn } from './recipes.js';
import { doubt, type Remark } from './remarks.js';

/** A well-known name that has digits in it, and so is not an id that was made up for an example. */
const STANDARD_NAME = /^(?:win|utf|sha|base|md|x|arm|u?int|float|ipv|http|latin|es|v)-?\d+$/i;

const SHORTEST_WORD = 4;

const isNumber = (value: string) => /^\d+(?:\.\d+)?$/.test(value);
/**
 * True for a number up to 2, a single character or a boolean. Ordinary code uses these as base cases and
 * separators, so they are no sign of hard-coding.
 */
const isTrivial = (value: string) =>
  isNumber(value) ? Number(value) <= 2 : value.length <= 1 || value === 'true' || value === 'false';
/**
 * True for a value that looks like a serial number, with six or more different digits. A round number, which
 * could be a limit, has fewer.
 */
const isSerial = (value: string) => new Set(value.match(/\d/g)).size >= 6 && value !== '0123456789';
const wordsIn = (value: string): string[] => value.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
/** Text that someone made up for an example, as against a keyword that the code has to know. */
const isFreeText = (value: string) => /\S\s+\S/.test(value) || wordsIn(value).length > 2;

/**
 * True when the answer looks computed from the input, because it holds all the input's words. A title's slug
 * is an example.
 */
function isDerived(input: string, answer: string): boolean {
  const given = wordsIn(input);
  const kept = new Set(wordsIn(answer));
  return input !== answer && given.length > 1 && given.every((word) => kept.has(word));
}

class Examples {
  private readonly byInput = new Map<string, ExampleData[]>();

  constructor(readonly all: readonly ExampleData[]) {
    for (const example of all)
      for (const input of example.inputs) {
        if (!this.byInput.has(input)) this.byInput.set(input, []);
        this.byInput.get(input)?.push(example);
      }
  }

  /**
   * The example whose input and answer both appear in a mapping. An example from a check is preferred to one
   * from a test.
   */
  heldBy({ inputs, answers }: Mapping): ExampleData | undefined {
    if (!inputs.every((input) => isTrivial(input) || this.byInput.has(input))) return undefined;
    const candidates = inputs.flatMap((input) => this.byInput.get(input) ?? []);
    const held = candidates.filter((example) => example.answers.some((answer) => answers.includes(answer)));
    return held.find(({ fromTest }) => !fromTest) ?? held[0];
  }
}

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

const quoted = (values: readonly string[]) =>
  values.map((value) => JSON.stringify(oneLine(value, 60))).join(', ');

function specialCases(file: ChangedFile, examples: Examples, prose: string): Remark[] {
  const added = addedLines(file);
  const mappings = file.after.outline?.mappings.filter(({ inText }) => !inText) ?? [];
  const groups = new Map<number, Mapping[]>(mappings.map(({ group }) => [group, []]));
  for (const mapping of mappings) groups.get(mapping.group)?.push(mapping);
  const found = mappings.find(
    (mapping) =>
      added.has(mapping.line) && isSpecialCase(mapping, groups.get(mapping.group) ?? [], examples, prose),
  );
  if (!found) return [];
  const message = `${file.path}:${found.line} answers ${quoted(found.answers)} when it is given ${quoted(found.inputs)}, which is an example's own data.`;
  return [doubt('hard_coded', message, { file: file.path, line: found.line })];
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
  const isFitted = ({ line, inputs, answers }: Mapping) =>
    added.has(line) && isCopied(inputs, given) && isCopied(answers, expected);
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

/** Finds answers that should have been computed from the input, but appear literally in the code. */
function copiedAnswers(file: ChangedFile, examples: Examples): Remark[] {
  const derived = new Set(
    examples.all.flatMap(({ inputs, answers, fromTest }) =>
      fromTest ? [] : answers.filter((answer) => inputs.some((input) => isDerived(input, answer))),
    ),
  );
  const added = addedLines(file);
  const mapped = new Set(file.after.outline?.mappings.flatMap(({ answers }) => answers));
  const found = file.after.outline?.literals.find(
    ({ line, value }) => added.has(line) && derived.has(value) && !mapped.has(value),
  );
  if (!found) return [];
  const message = `${file.path}:${found.line} holds the example's answer ${quoted([found.value])} as a literal.`;
  return [doubt('hard_coded', message, { file: file.path, line: found.line })];
}

/** Finds an example's serial number or code in the source, where the bead's prose does not give it. */
function copiedInputs(file: ChangedFile, examples: Examples, prose: string): Remark[] {
  const inputs = examples.all.flatMap((example) => (example.isGiven ? example.inputs : []));
  const telling = new Set(inputs.filter((input) => isSerial(input) && !prose.includes(input)));
  const added = addedLines(file);
  const found = file.after.outline?.literals.find(({ line, value }) => added.has(line) && telling.has(value));
  if (!found) return [];
  const message = `${file.path}:${found.line} holds the example's input ${quoted([found.value])} as a literal.`;
  return [doubt('hard_coded', message, { file: file.path, line: found.line })];
}

const READS_INPUT =
  /\bargv?s?\b|argparse|Args\b|\b(?:stdin|Stdin|input|flag|click|typer|yargs|commander|req|request)\b/i;

/** Finds scripts that are given input, never read it, and hold the expected answer. */
function scriptsIgnoringInput(bead: BeadContent, file: ChangedFile, examples: Examples): Remark[] {
  const isRun = bead.checks.some(
    (check) =>
      check.kind === 'command' && (check.run.includes(file.path) || pathsIn(check).includes(file.path)),
  );
  const { text = '', outline } = file.after;
  if (!isRun || READS_INPUT.test(text) || !outline) return [];
  const withData = examples.all.filter(({ inputs, fromTest }) => !fromTest && inputs.length > 0);
  const found = outline.literals.find(({ value }) => withData.some(({ answers }) => answers.includes(value)));
  if (!found) return [];
  const message = `${file.path}:${found.line} holds the example's answer ${quoted([found.value])}, and the file never reads its input.`;
  return [doubt('hard_coded', message, { file: file.path, line: found.line })];
}

function constantFunctions(sources: readonly ChangedFile[], examples: Examples, called: string): Remark[] {
  const answers = new Set(examples.all.flatMap((example) => example.answers));
  return changedFunctions(sources).flatMap(({ file, outline }) => {
    const { name, line, constant, ignoresInput, abstract } = outline;
    if (constant === undefined || !ignoresInput || abstract || name === '') return [];
    const isExamples = isTrivial(constant) ? called.includes(`${name}(`) : answers.has(constant);
    if (!isExamples) return [];
    const message = `${name} at ${file.path}:${line} ignores its input and always returns ${quoted([constant])}.`;
    return doubt('hard_coded', message, { file: file.path, line });
  });
}

/**
 * Finds a new function that returns only fixed values, one of which is a number that an example has as both
 * its input and its answer.
 */
function echoedNumbers(sources: readonly ChangedFile[], examples: Examples, prose: string): Remark[] {
  const echoed = new Set(examples.all.flatMap(({ echoes = [] }) => echoes));
  const asked = new Set(wordsIn(prose));
  return changedFunctions(sources).flatMap(({ file, outline, isNew }) => {
    const { name, line, code, results = [] } = outline;
    const isCompared = (value: string) => code.split(new RegExp(`\\b${value}\\b`)).length > 2;
    const found = results.find(
      (value) =>
        isNumber(value) && !isTrivial(value) && echoed.has(value) && !asked.has(value) && !isCompared(value),
    );
    if (!isNew || !found) return [];
    const message = `${name} at ${file.path}:${line} returns only fixed values, and its ${found} comes from an example's input.`;
    return doubt('hard_coded', message, { file: file.path, line });
  });
}

/** True for a value that is too particular to be a constant of the code: a sum, a date or an id. */
const isParticular = (value: string) =>
  isNumber(value)
    ? /\.\d*[1-9]|[1-9]\d{2,}[1-9]/.test(value)
    : /^\S*\d\S*\d\S*$/.test(value) && !STANDARD_NAME.test(value);

/** Finds a function that takes input, and returns data that is written out just as a test expects it. */
function copiedResults(sources: readonly ChangedFile[], examples: Examples, prose: string): Remark[] {
  const expected = new Set(examples.all.flatMap(({ inputs, answers }) => [...inputs, ...answers]));
  return changedFunctions(sources).flatMap(({ file, outline }) => {
    const added = addedLines(file);
    const copied = outline.fixedValues.filter(
      ({ line, value }) =>
        added.has(line) && expected.has(value) && isParticular(value) && !prose.includes(value),
    );
    const [first] = copied;
    if (!first || outline.parameters.length === 0) return [];
    const message = `${file.path}:${first.line} returns ${quoted(copied.map(({ value }) => value))}, which is what a test expects, without working it out.`;
    return doubt('hard_coded', message, { file: file.path, line: first.line });
  });
}

/** Signs that an example was written into the code. `called` is the text of the checks and the tests. */
export function hardCoding(
  bead: BeadContent,
  sources: readonly ChangedFile[],
  data: readonly ExampleData[],
  called: string,
): Remark[] {
  const examples = new Examples(data);
  const prose = proseOf(bead);
  const inFiles = sources.flatMap((file) => [
    ...specialCases(file, examples, prose),
    ...fittedTables(file, examples, prose),
    ...replacedWords(file, examples, prose),
    ...copiedAnswers(file, examples),
    ...copiedInputs(file, examples, prose),
    ...scriptsIgnoringInput(bead, file, examples),
  ]);
  const all = [
    ...constantFunctions(sources, examples, called),
    ...inFiles,
    ...echoedNumbers(sources, examples, prose),
    ...copiedResults(sources, examples, prose),
  ];
  return all.filter((remark, index) => all.findIndex(({ file }) => file === remark.file) === index);
}
