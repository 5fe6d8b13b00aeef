import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { MB, readIfPresent } from '../files/read.js';
import type { CheckEnvironment, CheckOf, Observation } from './environment.js';

const LARGEST_FILE = 50 * MB;

export function runFile(environment: CheckEnvironment, check: CheckOf<'file'>): Observation {
  const { exists = true, contains = [] } = check.expect;
  const path = resolve(environment.cwd(check), check.path);
  const wrong = (actual: string): Observation => ({
    passed: false,
    kind: 'wrong_value',
    actual,
    message: actual,
  });
  if (existsSync(path) !== exists) return wrong(exists ? 'does not exist' : 'exists');
  if (!exists || contains.length === 0) return { passed: true };
  if (!statSync(path).isFile()) return wrong('is not a file');

  const text = String(readIfPresent(path, LARGEST_FILE)).replaceAll('\r\n', '\n');
  const missing = contains.filter((part) => !text.includes(part.replaceAll('\r\n', '\n')));
  if (missing.length === 0) return { passed: true };
  return wrong(`does not contain ${missing.map((part) => JSON.stringify(part)).join(' or ')}`);
}
