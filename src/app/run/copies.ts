import { AgentCopy, type CheckedOutCopy } from '../../adapters/copy/agent-copy.js';
import { type LocalFiles, type LocalFileSelection, localFilesOf } from '../../adapters/copy/local-files.js';
import { findPython, type Python } from '../../adapters/copy/outer-python.js';
import { Scratch } from '../../adapters/copy/scratch.js';
import type { Repository } from '../../adapters/git/git.js';
import { listFiles } from '../../adapters/git/untracked.js';
import { objectsIn } from '../../adapters/snapshot/snapshots.js';
import type { Workspace } from '../../adapters/store/workspace.js';
import type { Context } from '../../domain/context.js';
import type { AttemptOrder } from '../../domain/shapes/attempt.js';
import { openProofFolder } from '../proof/request.js';
import type { ProjectFolder } from './project-folder.js';

const PYTHON_FILES = ['*pyproject.toml', '*setup.py', '*requirements*.txt', '*Pipfile'];

/** What decides how a copy is made and prepared. */
export type CopySettings = Pick<AttemptOrder, 'spec' | 'setup' | 'copy'>;

/** A copy that one attempt, merge or check has to itself. */
export interface ProjectCopy extends ProjectFolder, Omit<CheckedOutCopy, 'env'> {
  repository: Repository;
  /** The caller's context, with its environment pointed at the copy. */
  ctx: Context;
  /** Copies more of the user's files and folders, given from the top of the repository. */
  add(paths: readonly string[]): void;
  /** Resets the copy's installed packages to match the user's. */
  resetPackages(): Promise<void>;
  hasLostPackages(): boolean;
}

/** True when the set-up command is the user's own, and not the scan's guess at how packages are installed. */
export const hasOwnSetup = ({ setup, spec }: CopySettings) =>
  Boolean(setup) && setup !== spec.codebase.setup_command;

const wantedBy = (settings: CopySettings): LocalFileSelection => ({
  patterns: settings.copy ?? [],
  buildOutput: !hasOwnSetup(settings),
});

/**
 * The pool of copies for one run or worker. Copies are reused, and a new one is made only when all are in
 * use.
 */
export class Copies {
  private readonly free: AgentCopy[] = [];
  private readonly scratches: Scratch[] = [];
  private python?: Promise<Python | undefined>;

  constructor(
    readonly workspace: Workspace,
    readonly repository: Repository,
  ) {}

  /** Runs `work` in a fresh copy of a commit. */
  async use<T>(
    ctx: Context,
    commit: string,
    settings: CopySettings,
    work: (copy: ProjectCopy) => Promise<T>,
  ): Promise<T> {
    const python = await this.pythonInUse(ctx);
    const copy = this.free.pop() ?? this.another();
    try {
      const { env, ...checkedOut } = await copy.checkOut(ctx.env, {
        commit,
        python,
        wanted: wantedBy(settings),
      });
      const { cwd, now, progress, signal } = ctx;
      return await work({
        ...checkedOut,
        workspace: this.workspace,
        ctx: { cwd, env, now, progress, signal },
        add: (paths) => copy.add(paths),
        resetPackages: () => copy.copyPackages(),
        hasLostPackages: copy.hasLostPackages,
      });
    } finally {
      this.free.push(copy);
    }
  }

  localFiles = (settings: CopySettings): Promise<LocalFiles> =>
    localFilesOf(this.repository, wantedBy(settings));

  /** The Python on the PATH, if the project or the user's shell shows that one is used. */
  pythonInUse(ctx: Context): Promise<Python | undefined> {
    const find = async () => {
      const manifests = await listFiles(this.repository.git, '--', ...PYTHON_FILES);
      return manifests.length > 0 || ctx.env.VIRTUAL_ENV ? findPython(ctx, this.workspace.root) : undefined;
    };
    this.python ??= find();
    return this.python;
  }

  close(): void {
    for (const scratch of this.scratches) scratch.remove();
  }

  private another(): AgentCopy {
    const proof = openProofFolder({ root: this.workspace.root, workspace: this.workspace });
    const scratch = new Scratch(proof);
    this.scratches.push(scratch);
    return new AgentCopy(this.repository, scratch.path, objectsIn(proof));
  }
}
