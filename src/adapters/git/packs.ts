import { IntentError } from '../../domain/errors.js';
import type { Git } from './git.js';

/**
 * A ref for the latest base commit. It keeps git from collecting that commit, and tells the coordinator what
 * need not be sent again.
 */
const LAST_BASE = 'refs/intent/base';

export const hasCommit = async (git: Git, commit: string) =>
  (await git.attempt(['cat-file', '-e', `${commit}^{commit}`])).ok;

/** Commits that this clone has, and the other side probably has too. */
export async function knownCommits(git: Git): Promise<string[]> {
  const lists = await Promise.all(
    ['HEAD', LAST_BASE].map((tip) => git.attempt(['rev-list', '-n', '50', tip, '--'])),
  );
  return lists.flatMap(({ stdout }) => stdout.toString().match(/\w+/g) ?? []);
}

/** A pack of the objects that a clone needs for `commit`, given that it already has the `known` commits. */
export async function packFor(git: Git, commit: string, known: readonly string[]): Promise<Buffer> {
  const found = await git.text(['cat-file', '--batch-check'], known.map((one) => `${one}\n`).join(''));
  const shared = found.match(/^\w+(?= commit )/gm) ?? [];
  return git.bytes(
    ['pack-objects', '-q', '--revs', '--thin', '--stdout'],
    [commit, ...shared.map((one) => `^${one}`), ''].join('\n'),
  );
}

export async function takePack(git: Git, commit: string, pack: Buffer): Promise<void> {
  await git.text(['index-pack', '--stdin', '--fix-thin'], pack);
  await git.attempt(['update-ref', LAST_BASE, commit]);
}

/** Stores blobs that `from` can read among the objects of `to`. */
export async function copyBlobs(from: Git, to: Git, blobs: readonly string[]): Promise<void> {
  if (blobs.length === 0) return;
  const pack = await from.bytes(['pack-objects', '-q', '--window=0', '--stdout'], `${blobs.join('\n')}\n`);
  await to.text(['unpack-objects', '-q'], pack);
}

/** The repository's first commit, which is the same in every full clone. */
export async function firstCommit(git: Git): Promise<string> {
  if ((await git.text(['rev-parse', '--is-shallow-repository'])) === 'true') {
    const fix = 'Run `git fetch --unshallow`, or set `run.queue_name` in .intent/config.yaml on both sides.';
    throw new IntentError(
      'shallow_clone',
      'A shallow clone lacks the first commit, which names the queue.',
      fix,
    );
  }
  return git.text(['rev-list', '--max-parents=0', '--first-parent', 'HEAD']);
}
