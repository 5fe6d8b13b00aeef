import { join } from 'node:path';
import type { Backup } from '../../../adapters/backup/backup.js';
import type { Author } from '../../../adapters/backup/heartbeat.js';
import { ReflogTracker } from '../../../adapters/git/reflog.js';
import type { FileChange } from '../../../adapters/git/tree.js';
import { localPath, type Workspace } from '../../../adapters/store/workspace.js';
import { isUnder, plainPath } from '../../../domain/proof/file-roles.js';

/**
 * The tracker that marks an agent's git commands, so that they can be told from the user's. Submodules share
 * it.
 */
export const reflogOf = (backup: Backup) =>
  new ReflogTracker(`intent ${backup.manifest.occasion.token}`, join(backup.folder, 'git-commands'));

/** The folder for files that a repair takes out or replaces. It is next to the attempt's transcript. */
export const asideFolder = (workspace: Workspace, token: string) =>
  localPath(workspace, 'transcripts', token);

/**
 * What is known about one agent's turn, and what has been done to repair its damage. Paths are relative to
 * the top of the repository.
 */
export class Repair {
  /** The files and folders that were put back. */
  readonly restored: string[] = [];
  /** What was put back in git, each as a phrase such as `the branch main`. */
  readonly restoredInGit: string[] = [];
  /** The files whose new content was discarded to restore the user's own. */
  readonly overwritten: string[] = [];
  /**
   * The overwritten files that the work may have needed to change. A test's output, for example, is not one.
   */
  readonly contested: string[] = [];
  /** What could not be put back, and stays in the backup. */
  readonly kept = { files: [] as string[], commits: [] as string[], folders: [] as string[] };
  /** The files that were changed or deleted, and that the backup had not been able to save. */
  readonly lost: string[] = [];
  /**
   * The files that were changed after the run was killed, or too close to the kill to tell who changed them.
   */
  readonly undecided: FileChange[] = [];

  constructor(
    readonly backup: Backup,
    readonly reflog: ReflogTracker,
    /** The folder that replaced files are moved to. */
    readonly aside: string,
    /**
     * The run's heartbeat, which is given only after a kill and tells who changed a file. While the runner is
     * alive, every change counts as the agent's.
     */
    private readonly clock?: Backup['heartbeat'],
  ) {}

  get wasKilled(): boolean {
    return this.clock !== undefined;
  }

  get isAfterChecks(): boolean {
    return this.backup.manifest.occasion.by === 'checks';
  }

  /** True for a file whose uncommitted change is only the output of a set-up command or a check. */
  isOutput(path: string): boolean {
    const { in_copy, written } = this.backup.manifest.occasion;
    return in_copy || written.includes(path);
  }

  authorOf(path: string): Author {
    return this.clock?.authorOf(join(this.backup.top, path), this.reflog.traceFile) ?? 'agent';
  }

  /** True for one of the bead's own `files`. */
  isAssigned(path: string): boolean {
    const { prefix, occasion } = this.backup.manifest;
    return occasion.files.some((file) => isUnder(path, prefix + file));
  }

  /** True for a file that the bead or one of its checks names. */
  isNamed(path: string): boolean {
    const { prefix, occasion } = this.backup.manifest;
    const words = occasion.checks.split(/[^\p{L}\p{N}_./@+-]+/u).map(plainPath);
    return this.isAssigned(path) || words.includes(path.slice(prefix.length));
  }

  /**
   * True if the agent changed this file. A change that is too close to the kill to tell counts as the agent's
   * only if the bead or one of its checks names the file.
   */
  isAgents(path: string): boolean {
    const author = this.authorOf(path);
    return author === 'agent' || (author === 'either' && this.isNamed(path));
  }

  /** The same turn, in a submodule. */
  inSubmodule(path: string): Repair {
    return new Repair(this.backup.ofSubmodule(path), this.reflog, join(this.aside, path), this.clock);
  }

  /** Adds what was done in a submodule. */
  take(inner: Repair, path: string): void {
    for (const list of ['restored', 'overwritten', 'contested', 'lost'] as const)
      for (const file of inner[list]) this[list].push(`${path}/${file}`);
    for (const phrase of inner.restoredInGit) this.restoredInGit.push(`${phrase} in ${path}`);
    for (const file of inner.kept.files)
      this.kept.files.push(this.backup.files.adopt(inner.backup.files, path, file));
  }
}
