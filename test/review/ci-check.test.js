import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { project, scratch } from '../support/project.js';
import { ID } from '../support/proof.js';
import { CI_CHECK, complete } from '../support/review.js';
import { fileBehavior, idOf, plannedProject } from '../support/run.js';

/** Each test case of a JUnit file, as its name and how it ended. */
function casesIn(xml) {
  const cases = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => {
    if (name === 'testcase') cases.push([attributes.name, 'passed']);
    if (name === 'failure' || name === 'skipped') cases.at(-1)[1] = name;
  });
  parser.write(xml).close();
  return cases;
}

test('a tree that verify has found broken stays so, also once the bead is regenerated', async () => {
  const p = await plannedProject([fileBehavior(1, { files: ['missing.txt'] })]);
  await complete(p, ID, { 'DEMO-001.txt': 'ok' });
  p.write({ 'DEMO-001.txt': 'no' });
  expect(await p.json(['verify', 'demo'])).toMatchObject({ exit: 1, data: { reopened: [ID], broken: [] } });
  await p.ok(['beads-regenerate', 'demo', '--log-only']);
  for (const args of [['verify', 'demo'], CI_CHECK])
    expect(await p.json(args)).toMatchObject({ exit: 1, data: { reopened: [], broken: [ID] } });
  expect(await p.reports(ID)).toHaveLength(2);
});

test('--require-complete fails on what is open, doubted or not yet a bead, and --junit lists it', async () => {
  const name = 'Write <"file"> & \u001b more';
  const behaviors = [fileBehavior(1), fileBehavior(2, { files: ['missing.txt'] }), fileBehavior(3, { name })];
  const p = await plannedProject(behaviors, { files: { '.intent/config.yaml': 'guards: ["true"]\n' } });
  for (const id of [idOf(1), idOf(2)]) await complete(p, id, { [`${id}.txt`]: 'ok' });
  const junit = ['--junit', 'reports/intent.xml'];
  const outcomes = () => casesIn(p.read('reports/intent.xml')).map(([, outcome]) => outcome);
  expect((await p.ok([...CI_CHECK, ...junit])).warnings).toEqual([
    expect.stringContaining('DEMO-002, DEMO-003'),
  ]);
  expect(outcomes()).toEqual(['passed', 'passed', 'skipped', 'passed']);

  const strict = [...CI_CHECK, '--require-complete'];
  expect(await p.json([...strict, ...junit])).toMatchObject({
    exit: 1,
    error: { code: 'incomplete' },
    data: {
      incomplete: [{ why: expect.stringMatching(/^is doubted/) }, { bead_id: idOf(3), why: 'is pending' }],
    },
  });
  expect(outcomes()).toEqual(['passed', 'failure', 'failure', 'passed']);
  expect(casesIn(p.read('reports/intent.xml'))[2][0]).toBe('DEMO-003: Write <"file"> & \uFFFD more');

  await p.ok(['bead', 'approve', idOf(2)]);
  await complete(p, idOf(3), { 'DEMO-003.txt': 'ok' });
  await p.ok(strict);
  p.write({ '.intent/session-more.cue': p.read('.intent/session-demo.cue').replace('"demo"', '"more"') });
  expect((await p.json(strict)).error.message).toBe('Open or doubted: the spec of more.');
});

test('with no finished bead the guards still run, and with no session the CI check fails', async () => {
  const p = await plannedProject(1, { files: { '.intent/config.yaml': 'guards: ["exit 3"]\n' } });
  expect((await p.json(CI_CHECK)).error.message).toBe('Failing in the project: `exit 3`.');
  await p.ok(['verify', 'demo']);
  const empty = project();
  empty.commit();
  expect(await empty.json(CI_CHECK)).toMatchObject({ exit: 2, error: { code: 'no_sessions' } });
});

test('each distinct command runs once, over all sessions and whatever is expected of it', async () => {
  const calls = join(scratch(), 'calls');
  const counted = (name, rest) => `echo ${name} >> "${calls}"; ${rest}`;
  const holds = (word) => ({
    kind: 'command',
    run: counted('show', 'cat words.txt'),
    expect: { stdout_contains: [word] },
  });
  const spec = (word) => ({
    setup: counted('setup', 'true'),
    test_command: counted('suite', 'true'),
    behaviors: [{ name: `Add the word ${word}`, checks: [holds(word)] }],
  });
  const p = project({ 'words.txt': '', '.intent/config.yaml': { guards: [counted('guard', 'true')] } });
  p.commit();
  const [one] = await p.plan(spec('red'), 'one');
  const [two] = await p.plan(spec('blue'), 'two');
  await complete(p, one.id, { 'words.txt': 'red' });
  await complete(p, two.id, { 'words.txt': 'red blue' });
  const during = async (args) => {
    const before = readFileSync(calls, 'utf8').length;
    const { data } = await p.json(args);
    const made = readFileSync(calls, 'utf8').slice(before).trim().split('\n');
    return [made.sort(), data.results.map(({ passed }) => passed)];
  };
  const once = ['guard', 'setup', 'show', 'suite'];
  expect(await during(['verify', '--all'])).toEqual([once, [true, true]]);
  p.write({ 'words.txt': 'red' });
  expect(await during(CI_CHECK)).toEqual([once, [true, false]]);
});
