import fc from 'fast-check';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { exampleToCheck, splitExample } from '../../src/domain/checks/examples/index.js';
import { CheckDraft } from '../../src/domain/shapes/check.js';

const check = (text, profile = 'cli') => exampleToCheck(splitExample(text), profile);

test.each([
  ['Join: node slug.js "A b" -> a-b', 'Join', 'node slug.js "A b"', 'a-b'],
  ['node x.js "a -> b: c" → a -> b', undefined, 'node x.js "a -> b: c"', 'a -> b'],
  ["Don't fail: it's fine: node x.js 'a' -> it's", "Don't fail: it's fine", "node x.js 'a'", "it's"],
  ['POST /u {"a": "->"} -> 201 {"a": 1}', undefined, 'POST /u {"a": "->"}', '201 {"a": 1}'],
  ['Me: GET /me Authorization: Bearer t -> 200', 'Me', 'GET /me Authorization: Bearer t', '200'],
  ['sort numbers: node sort.js 2 1 -> 1 2', 'sort numbers', 'node sort.js 2 1', '1 2'],
  ['A smile :( : echo a: b -> a: b', 'A smile :(', 'echo a: b', 'a: b'],
  ['小文字：f("A")->"a"', '小文字', 'f("A")', '"a"'],
])('splits %s', (text, name, input, output) => {
  expect(splitExample(text)).toEqual({ name, input, output });
});

test.each(['Accented letters', 'Print "a -> b"', '-> x', 'x ->', 'Call $a->b'])(
  '%s is no example',
  (text) => {
    expect(splitExample(text)).toBeUndefined();
  },
);

test.each([
  ['node a.js -> exit 2', 'node a.js', { exit: 2 }],
  ['node a.js -> exits with code 2, stderr "usage"', 'node a.js', { exit: 2, stderr_contains: ['usage'] }],
  ['./todo list -> contains "milk"', './todo list', { stdout_contains: ['milk'] }],
  ['todo add "milk" -> Added 1', 'todo add "milk"', { stdout: 'Added 1' }],
  ['`todo list` -> `exit 2`', 'todo list', { stdout: 'exit 2' }],
  ['$ todo list -> (nothing)', 'todo list', { stdout: '' }],
  ['TZ=UTC python3.12 a.py -> 1', 'TZ=UTC python3.12 a.py', { stdout: '1' }],
  ['go run . 2 -> 4', 'go run . 2', { stdout: '4' }],
])('%s is a command', (text, run, expected) => {
  expect(check(text)).toEqual({ kind: 'command', run, expect: expected });
});

test.each([
  ['slugify("A b") -> "a-b"', { value: '"a-b"' }],
  ['slugify("A b") -> a-b', { value: '"a-b"' }],
  ['await new Cart([1]).total() -> {sum: 1}', { value: '{sum: 1}' }],
  ['slugify(None) -> raises TypeError', { raises: 'TypeError' }],
  ['parse("") -> throws a RangeError', { raises: 'RangeError' }],
])('%s is a call', (text, expected) => {
  expect(check(text, 'library')).toEqual({ kind: 'call', call: splitExample(text).input, expect: expected });
});

test('a request can log in first', () => {
  const text =
    'POST /login {"pw": "${env.PW}"} -> 200 then POST /notes "hi" save note=data.id -H "X-Key: ${token}" then ' +
    'get /notes/${note} Authorization: Bearer ${token} -> 200 OK {"text": "hi"} -H "X-Total: 1"';
  expect(check(text, 'api')).toEqual({
    kind: 'http',
    steps: [
      {
        method: 'POST',
        path: '/login',
        body: { pw: '${env.PW}' },
        expect: { status: 200 },
        capture: { token: 'token' },
      },
      {
        method: 'POST',
        path: '/notes',
        body: 'hi',
        headers: { 'X-Key': '${token}' },
        capture: { note: 'data.id' },
      },
      { method: 'GET', path: '/notes/${note}', headers: { Authorization: 'Bearer ${token}' } },
    ],
    expect: { status: 200, json: { text: 'hi' }, headers: { 'X-Total': '1' } },
  });
});

test.each([
  'click Save -> a toast shows',
  'go to the home page -> a banner',
  'missing --name flag -> exit 2',
  'accented letters -> stripped',
  '"Hello World" -> hello-world',
  'Draft -> Published',
  'slugify(title) -> a lower-case slug',
  'slugify(1) -> throws an error',
  'GET /users/:id -> 200',
  'GET /me without a token -> 401',
  'POST /users {name: a} -> 201',
  'GET /users -> a list of users',
])('%s is prose', (text) => {
  expect(check(text, 'library')).toBeUndefined();
});

test('any text gives nothing, or a valid check', () => {
  const pieces = [
    'node a',
    'GET /',
    ' then POST /a',
    'f(',
    ')',
    ' -> ',
    ': ',
    '"',
    "'",
    '`',
    '{',
    '}',
    '\\',
    ' ',
  ];
  const piece = fc.oneof(fc.constantFrom(...pieces, '200', 'exit 1', 'raises ', '$ ', ' -H '), fc.string());
  const property = fc.property(fc.array(piece), fc.array(piece), (left, right) => {
    const example = splitExample(`${left.join('')} -> ${right.join('')}`);
    const made = example && exampleToCheck(example, 'library');
    expect(made === undefined || v.is(CheckDraft, made)).toBe(true);
  });
  fc.assert(property, { numRuns: 3000 });
});

test('a quoted argument never moves the split', () => {
  const property = fc.property(fc.string({ unit: fc.constantFrom(...'->→: "\'`\\({a') }), (argument) => {
    const input = `node a.js ${JSON.stringify(argument)}`;
    expect(splitExample(`Name: ${input} -> out`)).toEqual({ name: 'Name', input, output: 'out' });
  });
  fc.assert(property, { numRuns: 1000 });
});

test.each(['(', '\\', ' ', 'a: ', '_', "' ", '1'])('a long run of %j is read', (filler) => {
  const long = filler.repeat(100_000);
  expect(check(`node a.js ${long} -> ${long}x`).kind).toBe('command');
});
