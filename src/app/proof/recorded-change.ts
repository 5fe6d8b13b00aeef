// Records the change in the report of accepted work, and recognises the same work if it is submitted again
// after a person has rejected it.
import { isAbsent } from '../../adapters/git/tree.js';
import { refusal, type Remark } from '../../domain/proof/remarks.js';
import { MOST_BLOBS, shortBlob } from '../../domain/review/blobs.js';
import type { RecordedChange } from '../../domain/shapes/feedback.js';
import type { Change } from './change.js';
import type { Evaluation } from './evaluation.js';
import type { Observer } from './observer.js';

export function recordedChange({ base, entries }: Change, { first }: Observer): RecordedChange | undefined {
  if (entries.length === 0) return undefined;
  const blobs = entries
    .slice(0, MOST_BLOBS)
    .map(
      ({ fullPath, after }) =>
        [fullPath.toWellFormed(), isAbsent(after) ? '' : shortBlob(after.blob)] as const,
    );
  return { base, tree: first.tree, blobs: Object.fromEntries(blobs) };
}

/** Refuses work whose files are byte for byte those that a person has rejected, with nothing done besides. */
export async function repeatsRejectedWork({ request, observer, change }: Evaluation): Promise<Remark[]> {
  const { rejected } = request.terms;
  if (!rejected || change.entries.some(({ fullPath }) => !Object.hasOwn(rejected, fullPath))) return [];
  const present = await observer.snapshots.trees.blobsAt(observer.first.tree, Object.keys(rejected));
  const isSame = Object.entries(rejected).every(
    ([path, blob]) => shortBlob(present.get(path) ?? '') === blob,
  );
  if (!isSame) return [];
  const message =
    'This is the very work that a person rejected. Their reason is at the top of the brief: correct that.';
  return [refusal('unproven', message)];
}
