import type { Env } from '../context.js';
import { anyOf, caseless } from '../patterns.js';
import type { Check, CheckResult } from '../shapes/check.js';
import { unique } from '../text.js';

/**
 * Matches `$NAME` and `${NAME}`. It skips a variable with a default, as in `${NAME:-x}`, which need not be
 * set.
 */
const USED = /\$([A-Z][A-Z\d_]+)\b|\$\{([A-Z][A-Z\d_]+)\}/g;
const NAME = /\b[A-Z][A-Z\d]*(?:_[A-Z\d]+)+\b/g;
const COMPLAINT_WORDS = anyOf(
  /not (?:set|defined|found)|unset|unbound|missing|required|must be set|KeyError/,
  /env(?:iron(?:ment)?)?/,
);
const COMPLAINT = caseless`\b${COMPLAINT_WORDS}\b`;
/**
 * Names that the user does not have to set: the codes of Node's errors, and the variables that intent sets
 * for a check.
 */
const NOT_THE_USERS = /^(?:ERR_\w+|MODULE_NOT_FOUND|PORT|BASE_URL|CI|PWD)$/;

/**
 * The environment variables that are not set, although a failed check's command uses them or its output
 * complains about them.
 */
export function unsetVariables(result: CheckResult, check: Check | undefined, env: Env): string[] {
  const used = [...result.command.matchAll(USED)].map(([, bare, braced]) => bare ?? braced ?? '');
  const complaints = `${result.actual}\n${result.output}`.split('\n').filter((line) => COMPLAINT.test(line));
  const named = complaints.flatMap((line) => line.match(NAME) ?? []);
  const isSet = (name: string) =>
    name in env || name in (check?.env ?? {}) || result.command.includes(`${name}=`);
  return unique([...used, ...named]).filter((name) => !NOT_THE_USERS.test(name) && !isSet(name));
}
