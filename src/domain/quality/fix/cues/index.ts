// The words in a task's title that show what sort of work it is. `signs/` tests for them, in the order that
// `purpose.ts` sets. Most are matched against `wordsIn` a title, which has `X` for each code span or path.
export * from './building.js';
export * from './checking.js';
export * from './upkeep.js';
export * from './writing.js';
