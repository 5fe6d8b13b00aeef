import { expect, test } from 'vitest';
import { projectAfterFalseSuccess } from '../../support/false-success.js';

async function projectWithStuckBead() {
  const made = await projectAfterFalseSuccess();
  for (let round = 0; round < 2; round++) {
    await made.regenerate();
    await made.attempt();
  }
  const result = await made.regenerate();
  const answer = (choice, ...more) =>
    made.at.ok(['decision', 'resolve', result.stuck[0].decision.id, '--choice', choice, ...more]);
  return { ...made, result, answer };
}

test('a third identical failure asks a person once, and the answer lets the bead move', async () => {
  const { at, result, answer, attempt, regenerate, show } = await projectWithStuckBead();
  expect(result).toMatchObject({ regenerated: [], stuck: [{ decision: { type: 'stuck' } }] });
  expect((await show()).bead).toMatchObject({ status: 'blocked', revision: 3 });
  expect(await regenerate()).toMatchObject({ stuck: [], waiting: [{}] });

  await answer('Try again', '--note', 'Join with a hyphen');
  await regenerate();
  expect((await at.ok(['next'])).brief).toContain('A person decided: Try again. Join with a hyphen');
  await attempt();
  expect(await regenerate()).toMatchObject({ regenerated: [{}], stuck: [] });
});

test('giving a stuck bead up skips it', async () => {
  const { answer, show } = await projectWithStuckBead();
  await answer('skip it');
  expect((await show()).bead.status).toBe('skipped');
});
