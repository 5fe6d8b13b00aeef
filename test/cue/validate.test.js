import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { HAND_SPEC } from '../support/hand-spec.js';
import { project } from '../support/project.js';

const SPEC = '.intent/session-demo.cue';
const LOG = '.intent/beads-demo.cue';
const behaviors = [{ name: 'Join the words', input: 'node slug.js "A b"', output: 'a-b' }];

/** Without a `cue` on PATH, the bundled evaluator does the work. */
const withoutCue = (dir) => ({ env: { PATH: dirname(dir.path('none/cue')) } });

async function problems(dir) {
  const { exit, data } = await dir.json(['validate'], withoutCue(dir));
  expect(exit).toBe(data.problems.length > 0 ? 2 : 0);
  return data.problems.map(
    ({ file, line, column, message }) => `${file.replace('\\', '/')}:${line}:${column}: ${message}`,
  );
}

test('a spec written by hand loads, with a BOM and CRLF', async () => {
  const dir = project({ [SPEC]: `\uFEFF${HAND_SPEC.replaceAll('\n', '\r\n')}` });
  const { beads } = await dir.ok(['beads', 'demo'], withoutCue(dir));
  expect(beads[0]).toMatchObject({
    goal: 'Turn page titles\ninto URL slugs',
    input_example: 'node slug.js "A b"',
  });
  expect(beads[1].requires).toEqual([beads[0].id]);
  expect(await problems(dir)).toEqual([]);
});

test.each([
  [
    'check: "node --test"',
    'chekc: "node --test"',
    '18:3: behaviors.1.chekc is not a known field (did you mean check?)',
  ],
  ['output: "a-b"', 'output: 7', '15:3: behaviors.0.output should be string, not 7'],
  ['"a-b"', '"a-b', '15:11: string literal not terminated'],
  ['behaviors[0].name', '"Nothing"', '19:3: "Keep a \\ and a ]" requires "Nothing"'],
])('a mistake in it is found at its line and column: %s', async (right, wrong, problem) => {
  const [first] = await problems(project({ [SPEC]: HAND_SPEC.replace(right, wrong) }));
  expect(first).toContain(`${SPEC}:${problem}`);
});

test('every problem of the logs and the configuration is listed', async () => {
  const dir = project();
  await dir.plan({ behaviors });
  const lines = dir.read(LOG).trimEnd().split('\n');
  const record = lines.at(-1);
  const bad = record.replace('"revision":1', '"revision":"one"');
  const more = [record, 'later: "01X": {"any": 1}', bad, '<<<<<<< HEAD'];
  dir.write({
    [LOG]: [...lines, ...more, ''].join('\n'),
    '.intent/config.yaml': '# gate\nthreshold: high\n',
  });
  const at = (index) => `${LOG}:${lines.length + index}`;
  expect(await problems(dir)).toEqual([
    expect.stringContaining(`${at(3)}:1: line ${lines.length} holds a different record`),
    `${at(3)}:${bad.indexOf('"revision"') + 1}: revision should be number, not "one"`,
    `${at(4)}:1: it is a git conflict marker`,
    '.intent/config.yaml:2:12: threshold should be number, not "high"',
  ]);
});
