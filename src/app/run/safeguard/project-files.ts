// Separates an agent's work from the side effects of its git commands, and from the user's own changes.
import { mergeVersions } from '../../../adapters/git/transplant.js';
import {
  between,
  type FileChange,
  isAbsent,
  isPlainFile,
  isSameVersion,
  isSubmodule,
  reversed,
  type Trees,
  type Version,
} from '../../../adapters/git/tree.js';
import { foldersOf, PathSet } from '../../../domain/path-set.js';
import { distance, keepsEdit } from '../../../domain/run/merge-lines.js';
import { usersFilesAmong } from './moved-files.js';
import type { Repair } from './repair.js';

/** By path, a tree's version of each file that differs from the snapshot taken before the turn. */
export type Versions = ReadonlyMap<string, Version>;

/** What a changed file is compared with. */
export interface ComparedVersions {
  /**
   * The last commit's version of each file that the user had uncommitted changes to. Undefined outside git.
   */
  committed?: Versions;
  /** What git commands can have put into the files: the last commit, the index, other commits and stashes. */
  sources: Versions[];
  /** The files that a merge left in conflict. */
  unmerged: ReadonlySet<string>;
  /** The commits and stashes that the user made or checked out meanwhile. */
  usersOwn: Versions[];
  /** The files that the user's commits and stashes changed. */
  movedByUser: ReadonlySet<string>;
}

export class ChangeClassifier {
  /** The agent's work, as it now stands in the files. */
  work: FileChange[] = [];
  /**
   * True if the user committed a file that has changed further since, so that their edits cannot be told from
   * the agent's.
   */
  isTangled = false;
  private readonly undone: FileChange[] = [];
  private readonly merged: FileChange[] = [];

  constructor(
    private readonly repair: Repair,
    private readonly trees: Trees,
    private readonly around: ComparedVersions,
  ) {}

  /** Classifies the changes, and undoes those that came from the agent but are not its work. */
  async sort(changes: readonly FileChange[]): Promise<void> {
    for (const change of changes) await this.sortOne(change);
    if (!this.repair.isAfterChecks)
      this.overruleAll([...this.obstructions(), ...usersFilesAmong(this.work, this.repair.backup)]);
    await this.trees.write([...this.undone.map(reversed), ...this.merged]);
    this.restoreExactly(changes);
  }

  /**
   * Restores the user's edited files byte for byte from the backup. When git rewrites a file, the line ends
   * and permissions may differ from the user's, although git sees no change.
   */
  private restoreExactly(changes: readonly FileChange[]): void {
    const { repair } = this;
    const { files, manifest } = repair.backup;
    const changed = new Set(changes.map(({ fullPath }) => fullPath));
    const undone = new Set(this.undone.map(({ fullPath }) => fullPath));
    const isRewritten = (path: string) =>
      !changed.has(path) && files.stateOf(path) === 'changed' && repair.authorOf(path) === 'agent';
    for (const path of manifest.edited)
      if (files.holds(path) && (undone.has(path) || isRewritten(path))) files.restore(path);
  }

  private async sortOne(change: FileChange): Promise<void> {
    const { repair, around } = this;
    const { fullPath, after } = change;
    if (around.movedByUser.has(fullPath)) return this.leaveToUser(change);
    if (isSubmodule(change)) {
      if (repair.isAssigned(fullPath)) this.work.push(change);
      return;
    }
    const sources = around.sources.flatMap((versions) => versions.get(fullPath) ?? []);
    // Outside git, a deleted file has no other copy, so it is restored unless the bead lists it.
    const isOnlyCopy = !around.committed && isAbsent(after) && !repair.isAssigned(fullPath);
    const isFromGit = around.unmerged.has(fullPath) || sources.some((source) => isSameVersion(source, after));
    if ((isFromGit || isOnlyCopy) && repair.authorOf(fullPath) !== 'user') return this.undo(change);
    if (repair.isAgents(fullPath)) return this.takeWork(change, sources);
    repair.undecided.push(change);
    await this.keepIfLost(change);
  }

  private async leaveToUser(change: FileChange): Promise<void> {
    const { usersOwn } = this.around;
    const held = usersOwn.map((versions) => versions.get(change.fullPath) ?? change.before);
    if (!held.some((version) => isSameVersion(version, change.after))) this.isTangled = true;
    if (!held.some((version) => isSameVersion(version, change.before))) await this.keepIfLost(change);
  }

  private async keepIfLost(change: FileChange): Promise<void> {
    const { backup, kept } = this.repair;
    if (backup.files.holds(change.fullPath) && !(await this.keepsUsersEdit(change)))
      kept.files.push(change.fullPath);
  }

  private undo(change: FileChange): void {
    this.undone.push(change);
    this.repair.restored.push(change.fullPath);
  }

  /**
   * Takes a change as the agent's work, without losing the user's uncommitted edit to the same file. If the
   * agent reset the file with git and then edited it, its edit is merged into the user's version.
   */
  private async takeWork(change: FileChange, sources: readonly Version[]): Promise<void> {
    const { fullPath, before, after } = change;
    if (this.repair.isAfterChecks) {
      // Keep a change that was made while checks ran, since the user may have made it.
      this.work.push(change);
      return this.keepIfLost(change);
    }
    const original = this.around.committed?.get(fullPath);
    if (original && this.repair.isOutput(fullPath)) {
      this.work.push(between(change, original, after));
      return;
    }
    const start = await this.closest(after, [before, ...sources]);
    if (start === before && (await this.keepsUsersEdit(change))) {
      this.work.push(change);
      return;
    }
    const merged = start === before ? undefined : await mergeVersions(this.trees, start, before, after);
    if (merged) {
      this.merged.push(between(change, after, merged));
      if (!isSameVersion(before, merged)) this.work.push(between(change, before, merged));
      this.repair.restored.push(fullPath);
      return;
    }
    this.overrule(change);
  }

  /** Undoes an agent's edit that conflicts with the user's own, and saves a copy for the user to look at. */
  private overrule(change: FileChange): void {
    const { fullPath } = change;
    const { backup, aside, overwritten, contested } = this.repair;
    backup.files.keep(fullPath, aside);
    overwritten.push(fullPath);
    contested.push(fullPath);
    if (change.status === 'added') this.undone.push(change);
    else this.undo(change);
  }

  /**
   * The agent's new files that block a deleted file from being restored. Such a file either has the path of a
   * folder that the restored file needs, or is inside a folder that has the restored file's path.
   */
  private obstructions(): FileChange[] {
    const returning = this.undone
      .filter(({ status }) => status === 'deleted')
      .map(({ fullPath }) => fullPath);
    const files = new PathSet(returning);
    const folders = new Set(returning.flatMap(foldersOf));
    const isInTheWay = ({ fullPath, status }: FileChange) =>
      status === 'added' && (files.covers(fullPath) || folders.has(fullPath));
    return this.work.filter(isInTheWay);
  }

  private overruleAll(changes: readonly FileChange[]): void {
    const overruled = new Set(changes);
    for (const change of overruled) this.overrule(change);
    this.work = this.work.filter((change) => !overruled.has(change));
  }

  private async closest(version: Version, candidates: readonly [Version, ...Version[]]): Promise<Version> {
    let [best] = candidates;
    if (candidates.length === 1 || !isPlainFile(version)) return best;
    const content = await this.trees.read(version);
    let shortest = Infinity;
    for (const candidate of candidates.filter(isPlainFile)) {
      const lines = distance(await this.trees.read(candidate), content);
      if (lines >= shortest) continue;
      best = candidate;
      shortest = lines;
    }
    return best;
  }

  private async keepsUsersEdit({ fullPath, before, after }: FileChange): Promise<boolean> {
    const original = this.around.committed?.get(fullPath);
    if (!original || this.repair.isOutput(fullPath)) return true;
    if (!isPlainFile(before) || !isPlainFile(after)) return false;
    const read = (version: Version) => (isPlainFile(version) ? this.trees.read(version) : Buffer.alloc(0));
    return (
      before.blob === after.blob || keepsEdit(await read(original), await read(before), await read(after))
    );
  }
}
