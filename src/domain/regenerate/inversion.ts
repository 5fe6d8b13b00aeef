import { showPlace } from '../failure/places.js';
import { equalValues } from '../failure/values.js';
import { code } from '../text.js';
import { type Addition, type FailureCase, type LessonSection, subjectOf } from './case.js';
import type { QuotedSuspect } from './investigation.js';
import { MARKS } from './marks.js';
import { checkValuesOf } from './observed.js';
import { MOST_SUSPECTS, suspectsOnStack } from './suspects.js';
import { present, quote } from './wording.js';

/** The expected and actual values of a failure, from the first failing test or else from the check. */
function valuesOf(failure: FailureCase): { expected: string; actual: string } | undefined {
  const { evidence } = failure;
  if (evidence.kind !== 'wrong_value' && evidence.kind !== 'regression') return undefined;
  if (evidence.tests[0]) return equalValues(evidence.tests[0]);
  const values = checkValuesOf(failure);
  return values?.isShort ? values : undefined;
}

function placeIn(location: string | undefined) {
  const [, file, line] = /^(.+):([1-9]\d*)$/.exec(location ?? '') ?? [];
  return file ? [{ file, line: Number(line) }] : [];
}

/**
 * The places that may hold the fault. The hunks that were shown to break a test come first. Guesses follow,
 * unless those hunks explain every failure.
 */
export function suspectsOf({ found, evidence, result }: FailureCase): QuotedSuspect[] {
  const shown = (found.culprits ?? []).flatMap(({ edits, mended }) =>
    edits.map(({ file, line, function: name = '' }) => {
      const how = edits.length > 1 ? `with ${edits.length - 1} more` : 'alone';
      return { file, line, function: name, why: `undoing this hunk ${how} makes "${mended[0]}" pass again` };
    }),
  );
  const mended = found.culprits?.flatMap((culprit) => culprit.mended) ?? [];
  const failing =
    evidence.tests.length > 0 ? evidence.tests.map(({ name }) => name) : [result?.command ?? ''];
  if (failing.every((name) => mended.includes(name))) return shown.slice(0, MOST_SUSPECTS);
  const guessed = found.suspects ?? suspectsOnStack(evidence.tests[0]?.frames ?? placeIn(evidence.location));
  const isNew = ({ file, function: name }: QuotedSuspect) =>
    !shown.some((other) => other.file === file && other.function === name);
  return [...shown, ...guessed.filter(isNew)].slice(0, MOST_SUSPECTS);
}

function suspectLine(suspect: QuotedSuspect): string {
  const inside = suspect.function ? ` in ${quote(suspect.function)}` : '';
  return `${quote(showPlace(suspect))}${inside}, ${quote(suspect.code ?? '', 60)}: ${suspect.why}.`;
}

/**
 * The lesson's section on the suspects that coverage found. Suspects from the stack or from hunks are shown
 * in other sections.
 */
export function whereToLook(failure: FailureCase): LessonSection {
  const { nearest } = failure.found;
  const measured = suspectsOf(failure).filter((suspect) => suspect.code !== undefined);
  const source = nearest?.source ? `:${code(`${nearest.file}:\n${nearest.source}`)}` : '.';
  return {
    heading: 'Where to look (guesses, best first)',
    items: present(
      ...measured.map(suspectLine),
      nearest && measured.length > 0 && `The nearest passing test is ${quote(nearest.name)}${source}`,
    ),
  };
}

/** The inversion strategy, which asks what makes this fail. */
export function inversion(failure: FailureCase): Addition {
  const { evidence, result, report, found } = failure;
  if (report.result === 'blocked') return {};
  const values = valuesOf(failure);
  const subject = subjectOf(failure);
  const words = quote(evidence.message || `an error of the type ${failure.type}`);
  const wrong = values
    ? `${subject} giving ${quote(values.actual)} instead of ${quote(values.expected)}`
    : words;
  const input = result || evidence.tests[0]?.name ? subject : words;
  return {
    must_not: [MARKS.rule + wrong],
    edge_cases: [MARKS.failed + input + (values ? `, which must give ${quote(values.expected)}` : '')],
    checks: found.pins,
  };
}
