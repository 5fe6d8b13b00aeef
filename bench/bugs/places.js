// Says which places in the parent's source a fix changes, and how suspects rank against them.
import { innermost, outlineOf } from './outline.js';

/** How far a suspect may be from a change that is in no function. */
const NEAR = 3;
const HUNK_HEAD = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm;

const linesFrom = (first, count = 1) => Array.from({ length: Number(count) }, (_, at) => Number(first) + at);

/** For a hunk that removes nothing, `oldStart` is the line above it, and likewise `newStart`. */
export function hunksOf(clone, sha, file) {
  const diff = clone.git('diff', '--unified=0', '--no-renames', `${sha}^`, sha, '--', file);
  return [...diff.matchAll(HUNK_HEAD)].map(([, oldStart, oldCount, newStart, newCount]) => ({
    oldStart: Number(oldStart),
    newStart: Number(newStart),
    removed: linesFrom(oldStart, oldCount),
    added: linesFrom(newStart, newCount),
  }));
}

function outlineAt(clone, commit, file) {
  const exists = clone.git('ls-tree', commit, '--', file) !== '';
  return exists ? outlineOf(file, clone.git('show', `${commit}:${file}`)) : undefined;
}

const around = (line) => ({ name: '', first: line - NEAR, last: line + NEAR });

/** An added line belongs to the parent's function of the same name. One in a new function has no place. */
function placeOfAdded(before, after, hunk, line) {
  const holder = innermost(after, line);
  if (!holder) return hunk.removed.length === 0 ? around(hunk.oldStart) : undefined;
  const distance = ({ first, last }) => Math.max(first - hunk.oldStart, hunk.oldStart - last, 0);
  const namesakes = before.functions.filter(({ name }) => name === holder.name);
  return namesakes.toSorted((a, b) => distance(a) - distance(b))[0];
}

function placesInFile(clone, sha, file) {
  const before = outlineAt(clone, `${sha}^`, file);
  if (!before) return [];
  const after = outlineAt(clone, sha, file);
  const places = hunksOf(clone, sha, file).flatMap((hunk) => {
    const removed = hunk.removed.filter((line) => before.code.includes(line));
    const added = hunk.added.filter((line) => after.code.includes(line));
    return [
      ...removed.map((line) => innermost(before, line) ?? around(line)),
      ...added.flatMap((line) => placeOfAdded(before, after, hunk, line) ?? []),
    ];
  });
  const distinct = new Map(places.map((place) => [`${place.first}-${place.last}`, { file, ...place }]));
  return [...distinct.values()];
}

/** Comments, imports and declarations of types are no places, since no run could point at them. */
export const placesOf = (clone, bug) => bug.sources.flatMap((file) => placesInFile(clone, bug.sha, file));

/** The position of the first suspect that is in one of the places, from 1. It is null if none is. */
export function rankIn(suspects, places) {
  const isIn = (suspect) =>
    places.some(
      ({ file, first, last }) => file === suspect.file && first <= suspect.line && suspect.line <= last,
    );
  const at = suspects.findIndex(isIn);
  return at === -1 ? null : at + 1;
}
