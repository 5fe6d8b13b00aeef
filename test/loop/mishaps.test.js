import { expect, test } from 'vitest';
import { connect } from '../support/mcp.js';
import { project } from '../support/project.js';

test('where nothing is planned, next does not say that the work is done', async () => {
  const at = project();
  const answer = { state: 'no_sessions', bead: null, warnings: [expect.stringContaining(at.dir)] };
  expect(await at.ok(['next'])).toMatchObject(answer);
  expect(await (await connect(at)).call('next')).toMatchObject(answer);
});

test('a rule that hides .intent from git by accident gets a warning, whose fix works', async () => {
  const at = project({ '.gitignore': '.*\n!.gitignore\n', 'todo.md': '- [ ] Sow\n' });
  at.commit();
  const [warning] = (await at.ok(['import', 'todo.md'])).warnings;
  expect(warning).toContain('`.*` at .gitignore:1');
  at.write({ '.gitignore': `.*\n${warning.match(/(?<=`)![^`]+/g).join('\n')}\n`, '.intent/local/note': '' });
  expect((await at.ok(['init'])).warnings).toEqual([]);
  const added = at.git('status', '--short', '-uall');
  expect([added.includes('.intent/.gitattributes'), added.includes('local')]).toEqual([true, false]);
});

test('a key that a spec gives twice is named, with both of its lines', async () => {
  const spec = `package intent
version: 1
spec: "my-plan": {
  goal: "Sow"
  behaviors: [{name: "a", files: ["a"]
    files: ["a", "b"]}]
  must_not: ["x"]
  must_not: ["y"]
}`;
  const { error } = await project({ '.intent/session-my-plan.cue': spec }).json(['beads', 'my-plan']);
  expect(error.message).toMatch(/:6:5: .*behaviors\.0\.files is given twice, here and on line 5/);
  expect(error.message).toMatch(/:8:3: .*must_not is given twice, here and on line 7/);
});
