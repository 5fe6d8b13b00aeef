import { cargo, eslint, go, rustc, tsc } from './compiled.js';
import type { LogFormat } from './format.js';
import { jest, mocha, nodeTest, vitest } from './javascript.js';
import { junit } from './junit.js';
import { pytest, unittest } from './python.js';
import { tap } from './tap.js';

/**
 * The first format that finds a failure is used. Test runners come before compilers, since they quote
 * compilers' errors.
 */
export const FORMATS: LogFormat[] = [
  junit,
  vitest,
  jest,
  nodeTest,
  tap,
  mocha,
  pytest,
  unittest,
  go,
  cargo,
  rustc,
  tsc,
  eslint,
];
