import type { BeadContent } from '../shapes/bead.js';
import { proseOf } from './bead-words.js';
import { addedLines, type ChangedFile, changedFunctions } from './change.js';
import {
  Examples,
  isDerived,
  isNumber,
  isSerial,
  isTrivial,
  quoted,
  STANDARD_NAME,
  wordsIn,
} from './example-values.js';
import type { ExampleData } from './examples.js';
import { pathsIn } from './recipes.js';
import { doubt, type Remark } from './remarks.js';
import { mappedExamples } from './special-cases.js';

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
    ...mappedExamples(file, examples, prose),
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
