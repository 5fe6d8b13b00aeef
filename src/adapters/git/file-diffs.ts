// Turns a change into diffs that a person can read, within limits of size.
import { formatPatch, OMIT_HEADERS, structuredPatch } from 'diff';
import type { FileDiff } from '../../domain/review/file-diff.js';
import { MB } from '../files/read.js';
import type { Snapshots } from '../snapshot/snapshots.js';
import { type FileChange, isAbsent, isSubmodule, type Version } from './tree.js';

const MOST_FILES = 200;
const LARGEST_FILE = 1 * MB;
const MOST_BYTES_READ = 30 * MB;
const MOST_CHANGED_LINES = 2000;
const LARGEST_PATCH = 200_000;
/** For all the files of one change together. */
const MOST_LINES = 20_000;

type DiffContent = Omit<FileDiff, 'path' | 'status'>;

const TOO_LARGE = { omitted: 'The diff is too large to show.' };
const NO_ROOM = { omitted: 'The change is too large to show all of it.' };

function compare(before: Buffer, after: Buffer): DiffContent {
  if (before.includes(0) || after.includes(0)) return { omitted: 'This is a binary file.' };
  const options = { context: 3, maxEditLength: MOST_CHANGED_LINES };
  const compared = structuredPatch('', '', before.toString(), after.toString(), '', '', options);
  if (!compared) return TOO_LARGE;
  const lines = compared.hunks.flatMap((hunk) => hunk.lines);
  if (lines.length === 0) return { omitted: 'No line of text changed.' };
  const added = lines.filter((line) => line.startsWith('+')).length;
  const removed = lines.filter((line) => line.startsWith('-')).length;
  const patch = formatPatch(compared, OMIT_HEADERS);
  return patch.length > LARGEST_PATCH ? { added, removed, ...TOO_LARGE } : { added, removed, patch };
}

/** The blobs that are small enough to read, until they add up to the limit. */
function affordable(sizes: ReadonlyMap<string, number>): string[] {
  const blobs: string[] = [];
  let total = 0;
  for (const [blob, size] of sizes) {
    if (size > LARGEST_FILE) continue;
    total += size;
    if (total > MOST_BYTES_READ) break;
    blobs.push(blob);
  }
  return blobs;
}

/** The first files of a change, and how many more it has. */
export async function fileDiffs(snapshots: Snapshots, changes: readonly FileChange[]) {
  const listed = changes.slice(0, MOST_FILES);
  const sizes = await snapshots.sizes(listed.flatMap(({ before, after }) => [before.blob, after.blob]));
  const contents = await snapshots.read(affordable(sizes));
  const contentOf = (version: Version) => (isAbsent(version) ? Buffer.alloc(0) : contents.get(version.blob));
  let linesLeft = MOST_LINES;

  const show = (change: FileChange): DiffContent => {
    if (isSubmodule(change)) return { omitted: 'This is a submodule.' };
    const versions = [change.before, change.after].filter((version) => !isAbsent(version));
    if (versions.some(({ blob }) => !sizes.has(blob))) return { omitted: 'Its content is gone from git.' };
    if (versions.some(({ blob }) => (sizes.get(blob) ?? 0) > LARGEST_FILE))
      return { omitted: `The file is over ${LARGEST_FILE / MB} MB, and too large to show.` };
    const before = contentOf(change.before);
    const after = contentOf(change.after);
    if (!before || !after || linesLeft <= 0) return NO_ROOM;
    const shown = compare(before, after);
    linesLeft -= shown === TOO_LARGE ? MOST_CHANGED_LINES : (shown.added ?? 0) + (shown.removed ?? 0);
    return shown;
  };
  const files = listed.map((change): FileDiff => ({
    path: change.path,
    status: change.status,
    ...show(change),
  }));
  return { files, more_files: changes.length - listed.length };
}
