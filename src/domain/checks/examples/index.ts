import type { CheckDraft } from '../../shapes/check.js';
import type { Profile } from '../../shapes/spec.js';
import { browserCheck, isVisit } from './browser.js';
import { callCheck, isCall } from './call.js';
import { commandCheck, readCommand } from './command.js';
import { httpCheck, isRequest } from './http.js';
import { outline, splitAtArrow, unwrap } from './outline.js';

export interface Example {
  name?: string;
  input: string;
  output: string;
}

/** How many of a line's colons are tried as the end of its name. */
const NAME_COLONS = 8;

const isRunnable = (input: string) =>
  isRequest(input) || isVisit(input) || isCall(input) || readCommand(input) !== undefined;

/**
 * Splits `[name: ]input -> output` into its parts. Arrows and colons inside quotes or brackets are ignored.
 * Prose that holds an arrow is split too, so use `exampleToCheck` to find out whether the result can be run.
 */
export function splitExample(text: string): Example | undefined {
  const [left, output] = splitAtArrow(text) ?? [];
  if (!left || !output) return undefined;
  const named = [...outline(left).matchAll(/:\s|：/g)]
    .slice(0, NAME_COLONS)
    .map(({ index }) => ({ name: left.slice(0, index).trim(), input: left.slice(index + 1).trim(), output }))
    .filter(({ name, input }) => name !== '' && input !== '');
  const whole = { input: left, output };
  return [...named, whole].find(({ input }) => isRunnable(input)) ?? named[0] ?? whole;
}

/** The check that an example describes, or undefined if it is prose. */
export function exampleToCheck(example: Example, profile: Profile): CheckDraft | undefined {
  const input = example.input.trim();
  const output = example.output.trim();
  const code = unwrap(input, '`')?.trim() ?? input;
  if (isRequest(code)) return httpCheck(code, unwrap(output, '`') ?? output);
  if (isCall(code)) return callCheck(code, output, profile === 'library');
  return browserCheck(code, unwrap(output, '`') ?? output) ?? commandCheck(input, output);
}
