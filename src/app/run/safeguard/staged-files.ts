import { existsSync } from 'node:fs';
import { joinFields } from '../../../adapters/files/names.js';
import type { Git, Repository } from '../../../adapters/git/git.js';
import { copyIndex, indexOf, replaceIndex } from '../../../adapters/git/index-file.js';
import { unique } from '../../../domain/text.js';
import type { Repair } from './repair.js';

/** By path: a flag, then the entry as `git update-index` takes it. */
type Entries = Map<string, string>;

async function entriesIn(git: Git, index: string): Promise<Entries> {
  const entries = await git.with({ GIT_INDEX_FILE: index }).fields(['ls-files', '-z', '--stage', '-v']);
  return new Map(entries.map((entry) => [entry.slice(entry.indexOf('\t') + 1), entry]));
}

const differing = (a: Entries, b: Entries) =>
  unique([...a.keys(), ...b.keys()]).filter((path) => a.get(path) !== b.get(path));

/**
 * The files that the user staged after a kill. If the agent's git commands went on until the kill or later,
 * the staging may be the agent's, so the list is empty.
 */
async function stagedSinceKill(repair: Repair, git: Git, present: Entries): Promise<string[]> {
  const { heartbeat } = repair.backup;
  const { traceFile } = repair.reflog;
  if (!repair.wasKilled || !existsSync(heartbeat.lastIndex)) return [];
  if (existsSync(traceFile) && heartbeat.authorOf(traceFile) !== 'agent') return [];
  return differing(await entriesIn(git, heartbeat.lastIndex), present);
}

/**
 * Restores the index from the backup, except for the files that the user has since staged, committed or
 * stashed.
 */
export async function restoreIndex(repair: Repair, repository: Repository, movedByUser: ReadonlySet<string>) {
  const { git } = repository;
  const { index, manifest } = repair.backup;
  const [saved, present] = await Promise.all([entriesIn(git, index), entriesIn(git, indexOf(repository))]);
  const changed = differing(saved, present);
  if (changed.length === 0) return;
  const usersOwn = new Set([...movedByUser, ...(await stagedSinceKill(repair, git, present))]);
  if (changed.every((path) => usersOwn.has(path))) return;

  const draft = `${index}.draft`;
  copyIndex(index, draft);
  const noObject = '0'.repeat(manifest.tree.length);
  const kept = changed.filter((path) => usersOwn.has(path));
  const entries = kept.map((path) => present.get(path)?.slice(2) ?? `0 ${noObject}\t${path}`);
  const update = ['update-index', '-z', '--force-write-index', '--index-info'];
  await git.with({ GIT_INDEX_FILE: draft }).text(update, joinFields(entries));
  await replaceIndex(repository, draft);
  repair.restoredInGit.push('what you had staged');
}
