import { anyOf } from '../../../patterns.js';

/** Titles are matched in any letter case. */
export const cue = (...alternatives: RegExp[]) => anyOf('i', ...alternatives);
