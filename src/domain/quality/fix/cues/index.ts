// The words in a task's title that show what sort of work it is. `purpose.ts` sets the order in which they are
// tried. Most are matched against `wordsIn` a title, which has `X` for each code span or path.
export * from './building.js';
export * from './checking.js';
export * from './upkeep.js';
export * from './writing.js';
