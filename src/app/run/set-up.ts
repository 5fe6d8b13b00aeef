import { join } from 'node:path';
import { CheckEnvironment } from '../../adapters/checks/environment.js';
import { installedAt } from '../../adapters/copy/installed.js';
import { hasActivePython } from '../../adapters/copy/outer-python.js';
import { MB, readIfPresent, statsOf } from '../../adapters/files/read.js';
import type { Git } from '../../adapters/git/git.js';
import { listFiles } from '../../adapters/git/untracked.js';
import { installsNothing } from '../../adapters/scan/node.js';
import { IntentError } from '../../domain/errors.js';
import { listsDependencies } from '../../domain/run/local-files.js';
import { digest } from '../../domain/text.js';
import { type Copies, type CopySettings, hasOwnSetup, type ProjectCopy } from './copies.js';

/** A package manager may write its lock file a little after its packages. */
const INSTALL_ENDS_MS = 10_000;

export const brokeSetup = (error: unknown): error is IntentError =>
  error instanceof IntentError && error.code === 'setup_failed';

/** The packages in the user's folder. */
interface Installed {
  /**
   * A digest of the manifests and lock files that the packages were installed from. Undefined if those files
   * have changed since the install.
   */
  lists: string | undefined;
}

async function dependencyLists(git: Git): Promise<{ digest: string; changedAt: number }> {
  const paths = (await listFiles(git, '--cached')).filter(listsDependencies);
  const files = paths.map((path) => join(git.cwd, path));
  const texts = files.map((file) =>
    readIfPresent(file, 100 * MB)
      ?.toString()
      .replaceAll('\r', ''),
  );
  const changedAt = files.reduce((latest, file) => Math.max(latest, statsOf(file)?.mtimeMs ?? 0), 0);
  return { digest: digest([paths, texts]), changedAt };
}

/**
 * Runs the set-up command in copies. A command that the scan found only installs packages, so it is skipped
 * where the user's installed packages are enough.
 */
export class SetUp {
  private installed?: Promise<Installed | undefined>;
  private readonly told = new Set<string>();

  constructor(private readonly copies: Copies) {}

  /**
   * Runs the set-up command if it is needed, and returns whether it ran. With `insists`, it runs even if the
   * user's installed packages would be enough, and a failure is always thrown.
   */
  async run(copy: ProjectCopy, settings: CopySettings, { insists = false } = {}): Promise<boolean> {
    const { setup, spec } = settings;
    if (!setup) return false;
    const usersOwn = hasOwnSetup(settings) ? undefined : await this.usersPackages(copy, setup);
    if (installsNothing(copy.root, setup)) return false;
    const installed = insists ? undefined : usersOwn;
    if (installed) {
      if (installed.lists === (await dependencyLists(copy.repository.git)).digest) return false;
      this.tell(
        copy,
        `› Your installed packages are older than the project's list of them, so each copy runs \`${setup}\`.`,
      );
    }
    try {
      await new CheckEnvironment(copy.ctx, copy.root, spec).prepare('set-up command', setup);
      return true;
    } catch (error) {
      if (!installed || !brokeSetup(error)) throw error;
      this.tell(
        copy,
        `! \`${setup}\` fails in a copy, so the agents get your installed packages as they are.`,
      );
      await copy.resetPackages();
      return false;
    }
  }

  /**
   * Inspects the user's installed packages once and caches the result, so that it dates from before any work
   * changed the manifests in the user's folder.
   */
  private usersPackages(copy: ProjectCopy, command: string): Promise<Installed | undefined> {
    this.installed ??= this.findInstalled(copy, command);
    return this.installed;
  }

  private async findInstalled({ ctx, local }: ProjectCopy, command: string): Promise<Installed | undefined> {
    const { git } = this.copies.repository;
    const activePython = hasActivePython(ctx.env) ? await this.copies.pythonInUse(ctx) : undefined;
    const time = installedAt(command, { top: git.cwd, local, activePython });
    if (time === undefined) return undefined;
    const lists = await dependencyLists(git);
    return { lists: lists.changedAt < time + INSTALL_ENDS_MS ? lists.digest : undefined };
  }

  private tell({ ctx }: ProjectCopy, message: string): void {
    if (!this.told.has(message)) ctx.progress(message);
    this.told.add(message);
  }
}
