// Chooses edits for a planted attempt, by a seed, in and near the files of the real fix.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isSource } from '../replay-tests.js';
import { innermost, outlineOf } from './outline.js';
import { hunksOf } from './places.js';

const HARMLESS = ['comment', 'variable'];
const NEIGHBOURS = 5;
/** Edits this far apart are separate hunks even with git's three lines of context. */
const APART = 8;

const hashOf = (...parts) => createHash('sha1').update(JSON.stringify(parts)).digest().readUInt32BE();

function shuffled(seed, items) {
  const keyed = items.map((item) => [hashOf(seed, item), item]);
  return keyed.sort(([a], [b]) => a - b).map(([, item]) => item);
}

/** The files of the fix, and a few more. Those that the fix or its tests seem to import come first. */
function filesNear(project, clone, bug, read) {
  const tracked = clone.git('ls-files', '-z').split('\0');
  const present = (paths) => paths.filter((path) => tracked.includes(path));
  const texts = present([...bug.sources, ...bug.tests]).map(read);
  const imports = texts.flatMap((text) => text.match(/^.*\b(from|import|require)\b.*$/gm) ?? []);
  const words = new Set(imports.join(' ').split(/[^\w-]+/));
  const isImported = (path) => words.has(posix.parse(path).name);

  const others = tracked.filter((path) => isSource(project, path) && !bug.sources.includes(path));
  const ordered = shuffled(bug.sha, others).sort((a, b) => isImported(b) - isImported(a));
  return [...present(bug.sources), ...ordered.slice(0, NEIGHBOURS)];
}

/** The edits inside named functions that the fix leaves alone. */
function editsIn(clone, bug, file, text) {
  const outline = outlineOf(file, text);
  const fixed = hunksOf(clone, bug.sha, file).flatMap(({ newStart, added }) => [newStart, ...added]);
  const fixedFunctions = new Set(fixed.map((line) => innermost(outline, line)));
  return outline.edits.flatMap((edit) => {
    const holder = innermost(outline, edit.line);
    const isNearFix = fixed.some((line) => Math.abs(line - edit.line) < APART);
    if (!holder || fixedFunctions.has(holder) || isNearFix) return [];
    return { ...edit, file, function: holder.name };
  });
}

/** Gives the fixed files' texts and their possible edits. The clone must hold the real fix. */
export function possibleEdits(project, clone, bug) {
  const read = (path) => readFileSync(join(clone.dir, path), 'utf8');
  const texts = new Map(filesNear(project, clone, bug, read).map((file) => [file, read(file)]));
  const all = [...texts].flatMap(([file, text]) => editsIn(clone, bug, file, text));
  const edits = shuffled(bug.sha, all);
  return {
    texts,
    mutations: edits.filter(({ kind }) => !HARMLESS.includes(kind)),
    harmless: edits.filter(({ kind }) => HARMLESS.includes(kind)),
  };
}

/** Three to six edits apart from the mutation, of which half change code. It is empty if there are too few. */
export function harmlessBeside(mutation, harmless) {
  const wanted = 3 + (hashOf(mutation) % 4);
  const chosen = [];
  const isApart = (edit) =>
    [mutation, ...chosen].every(
      ({ file, line }) => file !== edit.file || Math.abs(line - edit.line) >= APART,
    );
  for (let at = 0; at < wanted; at++) {
    const kind = HARMLESS[at % 2];
    const edit = harmless.find((one) => one.kind === kind && isApart(one));
    if (edit) chosen.push(edit);
  }
  const hasBothKinds = HARMLESS.every((kind) => chosen.some((edit) => edit.kind === kind));
  return chosen.length >= 3 && hasBothKinds ? chosen : [];
}
