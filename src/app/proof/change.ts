import { MB } from '../../adapters/files/read.js';
import { type FileChange, isSubmodule } from '../../adapters/git/tree.js';
import type { WorkStart } from '../../adapters/snapshot/baselines.js';
import { commitFrom, tookInOtherWork } from '../../adapters/snapshot/history.js';
import { hasGrammar, LARGEST_SOURCE, outlineOf } from '../../adapters/syntax/index.js';
import type { Context } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import { PathSet } from '../../domain/path-set.js';
import type { ChangedFile, FileVersion } from '../../domain/proof/change.js';
import type { Observer } from './observer.js';
import { isUsersOwn, type VerdictRequest } from './request.js';

const MOST_BYTES = 200 * MB;
export const MOST_PARSED = 300;
const HOUR_MS = 3_600_000;

/** What the work changed, and from what. */
export interface Change {
  /** The tree before the work. */
  base: string;
  entries: FileChange[];
  /** The recorded starting point of the work. Missing if none was recorded, as when there was no claim. */
  start?: WorkStart | undefined;
  /** Why the change may hold more than this bead's work. */
  shared?: string | undefined;
}

async function whyShared(
  ctx: Context,
  request: VerdictRequest,
  { baselines, snapshots }: Observer,
  start: WorkStart,
) {
  if (start.by === 'run' && !start.reported) return undefined;
  if (start.by === 'report') return 'the bead was not claimed';
  const isOther = ({ session, id }: Pick<WorkStart, 'session' | 'id'>) =>
    session !== start.session || id !== start.id;
  const verified = baselines.lastVerified();
  if (verified && isOther(verified) && verified.at > start.at)
    return `${verified.id} was completed in the meantime`;
  const isRecent = (other: WorkStart) => ctx.now().getTime() - Date.parse(other.at) < HOUR_MS;
  const overlapping = baselines
    .starts()
    .filter((other) => isOther(other) && other.by === 'claim' && !other.reported)
    .find((other) => other.at > start.at || (request.isClaimed?.(other) ?? isRecent(other)));
  if (overlapping) return `${overlapping.id} was claimed in this folder too`;
  const moved = start.head && snapshots.inGit && (await tookInOtherWork(snapshots.git, start.head));
  return moved ? 'the checkout took in other commits in the meantime' : undefined;
}

/**
 * Finds what changed since the bead was claimed. Without a claim, it compares with the last verified tree, or
 * else with the commit on which the bead was made.
 */
export async function findChange(
  ctx: Context,
  request: VerdictRequest,
  observer: Observer,
): Promise<Change | undefined> {
  const { baselines, snapshots, first } = observer;
  const since = async (base: string | undefined) => {
    const entries = base && (await snapshots.changes(base, first.tree));
    return base && entries ? { base, entries } : undefined;
  };
  if (request.onto) return since(await snapshots.ofCommit(request.onto));

  const start = request.again
    ? undefined
    : baselines.startOf({ session: request.session, id: request.bead.id });
  const claimed = await since(start?.tree);
  if (start && claimed) {
    // A file does not become part of the work because git has stopped ignoring it.
    const ignored = new PathSet(start.ignored ?? []);
    const entries = claimed.entries.filter(({ fullPath }) => !ignored.covers(fullPath));
    return { base: claimed.base, entries, start, shared: await whyShared(ctx, request, observer, start) };
  }

  const shared = 'the bead was not claimed';
  const verified = isUsersOwn(request.checkout) ? await since(baselines.lastVerified()?.tree) : undefined;
  // If nothing has changed since the last verified tree, fall back to the bead's original commit. This
  // happens when several beads were done together, and the first one's report has already verified these
  // files.
  if (verified && (request.again || verified.entries.length > 0)) return { ...verified, shared };
  const origin = snapshots.inGit ? request.origin?.() : undefined;
  const original = origin && (await since(await snapshots.ofCommit(await commitFrom(snapshots.git, origin))));
  const change = original ?? verified;
  return change && { ...change, shared };
}

export async function versionOf(
  path: string,
  content: Buffer | undefined,
  parses = true,
): Promise<FileVersion> {
  if (!content || content.length > LARGEST_SOURCE || content.includes(0)) return { content };
  const text = new TextDecoder().decode(content);
  return {
    content,
    text,
    outline: parses && hasGrammar(path, text) ? await outlineOf(path, text) : undefined,
  };
}

/**
 * Reads the old and new version of each changed file. With `parses`, it also parses them for their outlines.
 */
export async function readChange(
  { snapshots }: Observer,
  change: Change,
  parses: boolean,
): Promise<ChangedFile[]> {
  const entries = change.entries.filter((entry) => !isSubmodule(entry));
  const sizes = await snapshots.sizes(entries.flatMap(({ before, after }) => [before.blob, after.blob]));
  if ([...sizes.values()].reduce((sum, size) => sum + size, 0) > MOST_BYTES)
    throw new IntentError(
      'too_large',
      `The change holds more than ${MOST_BYTES / MB} MB.`,
      'Split the work.',
    );
  const contents = await snapshots.read([...sizes.keys()]);
  const parsed = new Set(
    parses ? entries.filter(({ path }) => hasGrammar(path) || !path.includes('.')).slice(0, MOST_PARSED) : [],
  );
  const files: ChangedFile[] = [];
  for (const entry of entries) {
    const read = async ({ blob, mode }: FileChange['before']) => ({
      ...(await versionOf(entry.path, contents.get(blob), parsed.has(entry))),
      mode,
    });
    files.push({ ...entry, before: await read(entry.before), after: await read(entry.after) });
  }
  return files;
}
