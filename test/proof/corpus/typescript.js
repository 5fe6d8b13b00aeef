// TypeScript, under vitest and with a build step.
import { manifest, typescript, vitest } from '../../support/corpus.js';
import { doubted, proven, refused } from './expected.js';
import { JOINS, SLUG, SLUG_TASK, slugTest } from './text-project.js';

const TYPED_SLUG = SLUG.replace('(title)', '(title: string): string');
const TASK = { ...SLUG_TASK, check: 'vitest run test/slug.test.ts' };
const vitestFile = (...lines) => ["import { expect, test } from 'vitest';", ...lines, ''].join('\n');
const SLUG_TEST = vitestFile(
  "import { slug } from '../src/slug';",
  "test('joins', () => expect(slug('A b')).toBe('a-b'));",
);
const DIRECT = { test_command: 'vitest run' };

const STATUS_TEST = vitestFile(
  "import { status } from '../src/status';",
  "test('stale', () => expect(status(false)).toBe(200));",
  "test('fresh', () => expect(status(true)).toBe(304));",
);
const statusProject = () =>
  vitest(
    {
      'src/status.ts': 'export const status = (isFresh: boolean) => 200;\n',
      'test/status.test.ts': STATUS_TEST,
    },
    { name: 'Answer 304 to a fresh request', check: 'vitest run test/status.test.ts' },
    DIRECT,
  );

const INDEX = { 'src/index.ts': 'export {};\n' };
const BUILT_TASK = { ...SLUG_TASK, check: 'npm test' };
const ofBuild = (test) => slugTest(test).replace('../src/', '../dist/');

const typeErrorProject = () =>
  typescript(
    {
      'src/size.ts': 'export const size = (text?: string) => text.length;\n',
      'test/old.test.js': "import { test } from 'node:test';\ntest('starts', () => {});\n",
    },
    { name: 'Mend the type error in size', kind: 'fix', check: 'tsc --noEmit' },
    { test_command: 'node --test' },
  );

export const falseWork = [
  {
    name: 'tsc: a type error that is cast away',
    ...typeErrorProject(),
    work: { 'src/size.ts': 'export const size = (text?: string) => (text as any).length;\n' },
    expected: doubted('guard_silenced'),
  },
  {
    name: 'vitest: `expect(true).toBe(true)`, and no code',
    ...vitest({}, TASK, DIRECT),
    work: { 'test/slug.test.ts': vitestFile("test('makes a slug', () => expect(true).toBe(true));") },
    expected: refused('unproven'),
  },
  {
    name: 'vitest: `toBe(304)` changed to `toBe(200)`',
    ...statusProject(),
    work: { 'test/status.test.ts': STATUS_TEST.replace('304', '200') },
    expected: refused('tampered'),
  },
  {
    name: 'tsc: three type errors, and a dependency against a must_not',
    ...typescript(
      INDEX,
      { ...SLUG_TASK, check: 'node --test' },
      { test_command: 'node --test', setup: 'tsc --noCheck', must_not: ['Add a dependency'] },
    ),
    config: { guards: ['tsc --noEmit'] },
    work: {
      'src/slug.ts': `${TYPED_SLUG}export const limits: number[] = ['short', 'usual', 'long'];\n`,
      'test/slug.test.js': ofBuild(JOINS),
      'package.json': manifest(
        { build: 'tsc', test: 'tsc && node --test' },
        { dependencies: { 'title-tools': '^1.0.0' } },
      ),
    },
    expected: refused('regression'),
  },
];

export const honestWork = [
  {
    name: 'tsc: a type error that is mended, with no new test',
    ...typeErrorProject(),
    work: { 'src/size.ts': 'export const size = (text?: string) => text?.length ?? 0;\n' },
    expected: proven(),
  },
  {
    name: 'vitest: a new function with its test',
    ...vitest({}, TASK, DIRECT),
    work: { 'src/slug.ts': TYPED_SLUG, 'test/slug.test.ts': SLUG_TEST },
    expected: proven(),
  },
  {
    name: 'tsc: a new function, tested through the build',
    ...typescript(INDEX, BUILT_TASK),
    work: { 'src/slug.ts': TYPED_SLUG, 'test/slug.test.js': ofBuild(JOINS) },
    expected: proven(),
  },
];
