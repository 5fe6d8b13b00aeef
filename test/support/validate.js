import { dirname } from 'node:path';
import { expect } from 'vitest';

export const SPEC_FILE = '.intent/session-demo.cue';

/** Without a `cue` on PATH, the bundled evaluator does the work. */
export const withoutCue = (dir) => ({ env: { PATH: dirname(dir.path('none/cue')) } });

export async function problemsIn(dir) {
  const { exit, data } = await dir.json(['validate'], withoutCue(dir));
  expect(exit).toBe(data.problems.length > 0 ? 2 : 0);
  return data.problems.map(
    ({ file, line, column, message }) => `${file.replace('\\', '/')}:${line}:${column}: ${message}`,
  );
}
