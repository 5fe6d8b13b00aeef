// Reads a profile of Go's coverage, which has a line with a range and a count for each basic block.
const { readFileSync } = require('node:fs');
const { join } = require('node:path');

const BLOCK = /^(.+):(\d+)\.(\d+),(\d+)\.(\d+) \d+ (\d+)$/gm;
const IF = /^\s*(?:\} else )?if\b/;

const sources = new Map();

function linesOf(path) {
  if (!sources.has(path)) sources.set(path, readFileSync(path, 'utf8').split('\n'));
  return sources.get(path);
}

function blocksIn(profile, module) {
  const blocks = [...profile.matchAll(BLOCK)].map(([, name, ...numbers]) => {
    const [first, column, last, , count] = numbers.map(Number);
    return { path: join(module.root, name.slice(module.name.length)), first, column, last, count };
  });
  const byPath = (a, b) => Number(a.path > b.path) - Number(a.path < b.path);
  return blocks.sort((a, b) => byPath(a, b) || a.first - b.first || a.column - b.column);
}

/** The spots that a block covers. If the block ends in an `if`, then `next` is that statement's body. */
function spotsOf({ path, first, last, count }, next) {
  const lines = linesOf(path);
  // A body ends on the line of the `else` after it, and does not run that line.
  const end = first < last && /^\s*\} else\b/.test(lines[last - 1]) ? last - 1 : last;
  const spots = [];
  for (let line = first; line <= end; line += 1) spots.push([path, line, null]);
  const skippedNext = next?.path === path && next.count < count;
  if (skippedNext && IF.test(lines[end - 1])) spots.push([path, end, 'the condition was false']);
  return spots;
}

/** Each spot that ran, as its path, line and branch, without duplicates. */
function spotsIn(profile, module) {
  const blocks = blocksIn(profile, module);
  const spots = blocks.flatMap((block, at) => (block.count > 0 ? spotsOf(block, blocks[at + 1]) : []));
  return [...new Map(spots.map((spot) => [spot.join(), spot])).values()];
}

module.exports = { spotsIn };
