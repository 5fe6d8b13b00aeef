import { Scratch } from '../../adapters/copy/scratch.js';
import { asDiskError } from '../../adapters/errors.js';
import { BaselineStore } from '../../adapters/snapshot/baselines.js';
import { type Snapshot, Snapshots } from '../../adapters/snapshot/snapshots.js';
import type { Context } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import { type Checkout, openProofFolder } from './request.js';

/** The tools for looking at a checkout, and the snapshot that was taken before any check ran. */
export interface Observer {
  snapshots: Snapshots;
  baselines: BaselineStore;
  scratch: Scratch;
  first: Snapshot;
}

/**
 * The message of an error from git or the disk. Any other error is a bug or an interruption, and is thrown
 * again.
 */
export function obstacleOf(ctx: Context, thrown: unknown): string {
  const error = asDiskError(thrown);
  const isSystemError = error instanceof Error && 'syscall' in error;
  if (ctx.signal?.aborted || !(error instanceof IntentError || isSystemError)) throw thrown;
  return error.message.replace(/\s*Nothing (?:changed|was recorded)\.$/, '');
}

/**
 * Runs `work` with an observer, and clears up afterwards. If no observer can be made, as without git or on a
 * read-only disk, `work` gets the reason instead.
 */
export async function observing<T>(
  ctx: Context,
  checkout: Checkout,
  work: (observer: Observer | { obstacle: string }) => Promise<T>,
): Promise<T> {
  let scratch: Scratch | undefined;
  let observer: Observer | { obstacle: string };
  try {
    const proof = openProofFolder(checkout);
    scratch = new Scratch(proof);
    const snapshots = await Snapshots.open(checkout.root, ctx.env, { proof, scratch: scratch.path });
    observer = { snapshots, scratch, baselines: new BaselineStore(proof), first: await snapshots.take() };
  } catch (error) {
    scratch?.remove();
    observer = { obstacle: obstacleOf(ctx, error) };
  }
  try {
    return await work(observer);
  } finally {
    scratch?.remove();
  }
}
