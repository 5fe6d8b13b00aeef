import { expect } from 'vitest';
import { project } from './project.js';

export const slugJoinedWith = (mark) => ({
  'slug.js': `console.log(process.argv[2].toLowerCase().replace(' ', '${mark}'));`,
});
export const example = (name, output) => ({ name, input: 'node slug.js "A b"', output, files: ['slug.js'] });

/** A project whose first bead was just falsely reported a success. */
export async function projectAfterFalseSuccess() {
  const at = project(slugJoinedWith('_'));
  const [{ id }, other] = await at.plan({
    behaviors: [example('Join words', 'a-b'), { name: 'Shorten titles' }],
  });
  const attempt = () => at.json(['bead-status', id, '--status', 'success']);
  const regenerate = (...more) => at.ok(['beads-regenerate', 'demo', ...more]);
  const show = () => at.ok(['bead', 'show', id]);
  expect((await attempt()).exit).toBe(1);
  return { at, id, other, attempt, regenerate, show };
}
