// Environments for the CLI in which a result does not depend on how fast the machine is.
import { join } from 'node:path';
import { scratch } from './project.js';

/** The environment that loads a file of `preloads/` into each Node process. */
export function preload(name) {
  const path = join(import.meta.dirname, 'preloads', name);
  return { NODE_OPTIONS: `--require ${JSON.stringify(path)}` };
}

/** The verdict leaves out some experiments when checks are slow. In this environment no check is. */
export const NO_DURATIONS = preload('no-durations.cjs');

/**
 * A time limit of `seconds` that runs out when `file` is made, and no sooner. A program that is meant to hang makes
 * the file once it is ready, so it is never stopped too early, and the test does not wait.
 */
export function heldTimeLimit() {
  const seconds = 960;
  const file = join(scratch(), 'time-is-up');
  const env = { ...preload('held-timer.cjs'), HELD_TIMER_MS: String(seconds * 1000), HELD_TIMER_FILE: file };
  return { seconds, file, env };
}
