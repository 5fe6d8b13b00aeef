import { expect, test } from 'vitest';
import { HAND_SPEC } from '../support/hand-spec.js';
import { project } from '../support/project.js';
import { problemsIn, SPEC_FILE, withoutCue } from '../support/validate.js';
const LOG = '.intent/beads-demo.cue';
const behaviors = [{ name: 'Join the words', input: 'node slug.js "A b"', output: 'a-b' }];

test('a spec written by hand loads, with a BOM and CRLF', async () => {
  const dir = project({ [SPEC_FILE]: `\uFEFF${HAND_SPEC.replaceAll('\n', '\r\n')}` });
  const { beads } = await dir.ok(['beads', 'demo'], withoutCue(dir));
  expect(beads[0]).toMatchObject({
    goal: 'Turn page titles\ninto URL slugs',
    input_example: 'node slug.js "A b"',
  });
  expect(beads[1].requires).toEqual([beads[0].id]);
  expect(await problemsIn(dir)).toEqual([]);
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
  expect(await problemsIn(dir)).toEqual([
    expect.stringContaining(`${at(3)}:1: line ${lines.length} holds a different record`),
    `${at(3)}:${bad.indexOf('"revision"') + 1}: revision should be number, not "one"`,
    `${at(4)}:1: it is a git conflict marker`,
    '.intent/config.yaml:2:12: threshold should be number, not "high"',
  ]);
});
