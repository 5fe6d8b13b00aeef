import { toCheck } from '../checks.js';
import type { Check } from '../shapes/check.js';
import type { FailedTest } from '../shapes/evidence.js';
import { testCommand } from '../test-command.js';
import { type Addition, type Case, present, quote, subjectOf, valuesOf } from './case.js';
import { MARKS } from './marks.js';
import { filesOf } from './surroundings.js';

const MOST_PINS = 3;

const BY_TYPE: [RegExp, string][] = [
  [/auth/, "the same request with no credentials, with expired ones, and with another user's"],
  [/security/, 'the same input holding quotes, `../` or markup, which must stay data'],
  [/validation/, 'the same input with the field missing, empty, and of the wrong type'],
];

function variantsOf(literal: string): string[] {
  if (/^-?\d/.test(literal))
    return [...new Set([Number(literal) - 1, Number(literal) + 1, 0, -1].map(String))];
  const [mark, text] = [literal.charAt(0), literal.slice(1, -1)];
  const doubled = text.replace(/[^\p{L}\p{N}\\]/u, '$&$&');
  return [...new Set(['', ` ${text} `, doubled, text.toUpperCase()])].map((variant) => mark + variant + mark);
}

/** Inputs close to the one that failed. Nobody has said what they give, so they stay prose. */
function neighbours({ evidence, result, check, type }: Case): string[] {
  const input =
    evidence.tests.length === 0 && evidence.kind === 'wrong_value'
      ? (check?.kind === 'http' ? result?.command.split(' then ').at(-1) : result?.command)?.slice(0, 500)
      : undefined;
  const literal = input
    ?.match(/"[^"]*":?|'[^']*':?|(?<=[ (,:/=])-?\d{1,9}(?![\w.])/g)
    ?.findLast((text) => /^(?:-?\d+|..{1,60}["'])$/s.test(text));
  const variants = literal ? variantsOf(literal).filter((variant) => variant !== literal) : [];
  return present(
    literal && `${variants.map((variant) => quote(variant)).join(', ')} in place of ${quote(literal)}`,
    BY_TYPE.find(([sign]) => sign.test(type))?.[1],
  );
}

/** A failing test of a bead that is still open is not this bead's to pass. */
function isOurs({ around, bead }: Case, file: string): boolean {
  return filesOf(bead).includes(file) || around.ownersOf('open', [file], bead).length === 0;
}

function pin(failure: Case, { file, name }: FailedTest): Check[] {
  const { tool } = failure.evidence;
  const { codebase } = failure.around.spec;
  if (!file || !name || failure.check?.cwd || !isOurs(failure, file)) return [];
  // Report formats spell titles in their own way, and a filter that matches nothing could never pass.
  const byFile = tool === 'junit' || tool === 'tap';
  if (!byFile && tool !== codebase.test_runner) return [];
  const title = byFile || name.includes('[masked]') ? undefined : name;
  const run = testCommand(codebase, { file, name: title, source: failure.around.sourceOf?.(file) });
  if (!run) return [];
  const { env, timeout_s } = failure.check ?? {};
  const role = (failure.result ? failure.result.role === 'guard' : failure.evidence.kind === 'regression')
    ? 'guard'
    : 'edge';
  const check = toCheck(
    { kind: 'command', run, expect: {}, ...(env && { env }), ...(timeout_s && { timeout_s }) },
    role,
  );
  return [{ ...check, id: check.id.replace(/^c-/, 'pin-') }];
}

function wrongBehaviour(failure: Case): string | undefined {
  const { kind, message } = failure.evidence;
  const values = kind === 'wrong_value' || kind === 'regression' ? valuesOf(failure) : undefined;
  if (values)
    return `${subjectOf(failure)} giving ${quote(values.actual)} instead of ${quote(values.expected)}`;
  return message && failure.report.result === 'failed' ? quote(message) : undefined;
}

/** What would make this fail? */
export function inversion(failure: Case): Addition {
  const { evidence, result } = failure;
  const wrong = wrongBehaviour(failure);
  const values = evidence.kind === 'wrong_value' ? valuesOf(failure) : undefined;
  const test = evidence.tests.find(({ name, file }) => name && file);
  const input =
    (result || test) && `${subjectOf(failure)}${values ? `, which must give ${quote(values.expected)}` : ''}`;
  const near = neighbours(failure);
  const items = present(
    wrong && `Ending up with ${wrong} again.`,
    values && `Writing ${quote(values.expected, 80)} into the code for this one input.`,
    test && `Editing, skipping or renaming ${quote(test.name)} in ${quote(test.file ?? '')}.`,
    !wrong && `Starting while this still holds: ${quote(failure.report.reason || 'the block')}.`,
  );
  return {
    sections: [{ heading: 'What would make it fail again', items }],
    must_not: present(wrong && MARKS.rule + wrong),
    edge_cases: [...present(input && MARKS.failed + input), ...near.map((text) => MARKS.near + text)],
    checks: evidence.tests.flatMap((failed) => pin(failure, failed)).slice(0, MOST_PINS),
  };
}
