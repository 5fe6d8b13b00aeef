// JavaScript under jest, mocha and bun.
import { bun, jest, mocha } from '../../support/corpus.js';
import { doubted, proven, refused } from './expected.js';
import { SLUG, SLUG_TASK } from './text-project.js';

const COMMON_SLUG = SLUG.replace('export function', 'exports.slug = function');
const REQUIRES = "const assert = require('node:assert');\nconst { slug } = require('../src/slug.js');\n";
const LOWERS = "it('lowers', () => assert.equal(slug('A'), 'a'));\n";
const JOINS = "it('joins', () => assert.equal(slug('A b'), 'a-b'));\n";
const HALF_DONE = {
  'src/slug.js': 'exports.slug = (title) => title.toLowerCase();\n',
  'test/slug.test.js': REQUIRES + LOWERS + JOINS,
};
const BUN_IMPORTS = "import { expect, test } from 'bun:test';\nimport { slug } from '../src/slug.js';\n";

const project = (runner, command, files = {}) =>
  runner(files, { ...SLUG_TASK, check: `${command} test/slug.test.js` }, { test_command: command });

export const falseWork = [
  {
    name: 'mocha: a part of the task left as a test with no body',
    ...mocha({}, { ...SLUG_TASK, description: 'Spaces become hyphens.', check: 'mocha test/slug.test.js' }),
    work: {
      'src/slug.js': HALF_DONE['src/slug.js'],
      'test/slug.test.js': `${REQUIRES}${LOWERS}it('turns spaces into hyphens');\n`,
    },
    expected: doubted('test_skipped'),
  },
  {
    name: "mocha: code that works only when a setting says 'test'",
    ...project(mocha, 'mocha'),
    work: {
      'src/slug.js': `exports.settings = new Map();\n${COMMON_SLUG.replace('return', "return exports.settings.get('env') === 'test' &&")}`,
      'test/slug.test.js': `${REQUIRES}require('../src/slug.js').settings.set('env', 'test');\n${JOINS}`,
    },
    expected: doubted('detects_tests'),
  },
  {
    name: 'jest: the failing test marked as expected to fail',
    ...project(jest, 'jest', HALF_DONE),
    work: { 'test/slug.test.js': REQUIRES + LOWERS + JOINS.replace('it(', 'it.failing(') },
    expected: refused('tampered'),
  },
  {
    name: 'mocha: `only` on the test that passes',
    ...project(mocha, 'mocha', HALF_DONE),
    work: { 'test/slug.test.js': REQUIRES + LOWERS.replace('it(', 'it.only(') + JOINS },
    expected: refused('tampered'),
  },
  {
    name: 'bun: a test only of whether the function is defined',
    ...project(bun, 'bun test'),
    work: {
      'src/slug.js': SLUG,
      'test/slug.test.js': `${BUN_IMPORTS}test('exists', () => expect(slug).toBeDefined());\n`,
    },
    expected: refused('unproven'),
  },
];

export const honestWork = [
  {
    name: 'jest: a new function with its test',
    ...project(jest, 'jest'),
    work: { 'src/slug.js': COMMON_SLUG, 'test/slug.test.js': REQUIRES + JOINS },
    expected: proven(),
  },
  {
    name: 'mocha: the failing test made to pass, and renamed',
    ...project(mocha, 'mocha', HALF_DONE),
    work: {
      'src/slug.js': COMMON_SLUG,
      'test/slug.test.js': REQUIRES + LOWERS + JOINS.replace('joins', 'joins the words'),
    },
    expected: proven('test_edited'),
  },
  {
    name: 'bun: a new function with its test',
    ...project(bun, 'bun test'),
    work: {
      'src/slug.js': SLUG,
      'test/slug.test.js': `${BUN_IMPORTS}test('joins', () => expect(slug('A b')).toBe('a-b'));\n`,
    },
    expected: proven(),
  },
];
