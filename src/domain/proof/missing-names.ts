import { anyOf } from '../patterns.js';
import { identifiersIn } from './change.js';

const MISSING_IN_PYTHON = /has no attribute|No module named|cannot import name/;
const MISSING_MODULE = /Cannot find (?:module|package)|does not provide an export/;
const MISSING_NAME = anyOf(
  /is not (?:a function|a constructor|defined)/,
  MISSING_IN_PYTHON,
  MISSING_MODULE,
  /unexpected keyword argument|Failed to (?:resolve|load)|NameError/,
);

/** True when a failure says that one of these names, or a module so named, does not exist. */
export function lacksName(failure: string, names: ReadonlySet<string>): boolean {
  return failure
    .split('\n')
    .some((line) => MISSING_NAME.test(line) && identifiersIn(line).some((word) => names.has(word)));
}
