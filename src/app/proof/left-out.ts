import { describeAction } from '../../domain/checks/index.js';
import {
  addedLines,
  changedFunctions,
  type ChangedFile,
  changesTests,
  functionsOf,
  identifiersIn,
  shortName,
  textOf,
} from '../../domain/proof/change.js';
import type { Demand } from '../../domain/proof/demands.js';
import { baseName, isTestFile, stemOf } from '../../domain/proof/file-roles.js';
import { kindOf } from '../../domain/proof/kind.js';
import { absentMessages, absentNames, absentNumbers, omissions } from '../../domain/proof/omissions.js';
import { importsOf } from '../../domain/proof/outline.js';
import type { Remark } from '../../domain/proof/remarks.js';
import type { Evaluation } from './evaluation.js';
import { codeHolding } from './project-text.js';

/** A limit is needed because each look-up searches the whole project. */
const MOST_LOOKUPS = 10;

/**
 * Finds things that the bead spells out, such as names, numbers and messages, and that the work lacks.
 * `givenTests` is the text of the bead's tests that existed before the work, and `code` holds the changed
 * source files.
 */
export async function leftOut(
  evaluation: Evaluation,
  files: readonly ChangedFile[],
  code: readonly ChangedFile[],
  givenTests: readonly string[],
): Promise<Remark[]> {
  const { spec } = evaluation.request;
  // The spec's own edge cases are copied to every bead, and need not concern this one.
  const edge_cases = evaluation.request.bead.edge_cases.filter((text) => !spec.edge_cases.includes(text));
  const bead = { ...evaluation.request.bead, edge_cases };
  // Give up if no changed source file could be parsed. Without a grammar for the language, too little is
  // known about how it writes names and values.
  const isReadable = code.length > 0 && code.some(({ after }) => after.outline);
  if (!['feature', 'fix'].includes(kindOf(bead)) || !isReadable) return [];

  const checks = bead.checks.map((check) => `${describeAction(check)} ${JSON.stringify(check.expect)}`);
  const newTests = files.filter(changesTests).flatMap((file) => [...addedLines(file).values()]);
  const tests = [...checks, ...givenTests, ...newTests].join('\n');
  const changed = files.flatMap(({ path, before, after }) => [path, before.text, after.text]);
  const added = code.flatMap((file) => [...addedLines(file).values()]);
  const own = [tests, ...added, ...changedFunctions(code).map(textOf)].join('\n');
  const helpers = files.filter(({ path }) => isTestFile(path)).flatMap(({ after }) => functionsOf(after));
  const testHelpers = new Set(helpers.map(shortName));
  const written = { code, tests, testHelpers, own, all: [tests, ...changed].join('\n') };

  // Most names count as present if they are anywhere in the project. A type of error, a number or a message
  // counts only if it is in a module that the work uses.
  const used = new Set(identifiersIn([own, ...code.flatMap(({ after }) => importsOf(after))].join('\n')));
  const isUsed = (path: string) => identifiersIn(stemOf(path)).every((word) => used.has(word));
  const paths = await evaluation.observer.snapshots.files();
  const names = absentNames(bead, written).filter(
    ({ text }) => !paths.some((path) => baseName(path) === text),
  );
  const isErrorType = ({ text }: Demand) => /(?:Error|Exception)$/.test(text);
  const values = [
    ...names.filter(isErrorType),
    ...absentNumbers(bead, written),
    ...absentMessages(bead, written),
  ];
  const nowhere: Demand[] = [];
  for (const name of names.filter((each) => !isErrorType(each)).slice(0, MOST_LOOKUPS))
    if ((await codeHolding(evaluation, [name.text])).length === 0) nowhere.push(name);
  for (const value of values.slice(0, MOST_LOOKUPS))
    if (!(await codeHolding(evaluation, [value.text])).some(isUsed)) nowhere.push(value);
  return omissions(bead, written, nowhere);
}
