import { join } from 'node:path';
import type { Repository } from '../../adapters/git/git.js';
import { RuleFiles } from '../../adapters/store/rule-files.js';
import type { Transcript } from '../../adapters/store/run-files.js';
import type { Workspace } from '../../adapters/store/workspace.js';
import type { Context } from '../../domain/context.js';
import { baseName } from '../../domain/proof/file-roles.js';
import type { AttemptOrder, AttemptResult } from '../../domain/shapes/attempt.js';
import { performAttempt } from './attempt.js';
import { Copies } from './copies.js';
import { SetUp } from './set-up.js';

/**
 * Makes attempts in copies of a checkout, and returns each one's work as a patch. Both local runs and workers
 * use it.
 */
export class InCopies {
  readonly copies: Copies;
  readonly setUp: SetUp;

  constructor(workspace: Workspace, repository: Repository) {
    this.copies = new Copies(workspace, repository);
    this.setUp = new SetUp(this.copies);
  }

  /** `intentDir` is the `.intent` folder that the agent's own calls should use. A worker has none. */
  attempt(
    ctx: Context,
    order: AttemptOrder,
    options: { transcript: Transcript; intentDir?: string },
  ): Promise<AttemptResult> {
    return this.copies.use(ctx, order.base ?? 'HEAD', order, (copy) => {
      let wasSetUp = false;
      return performAttempt(copy.ctx, order, {
        ...options,
        folder: copy,
        rules: () => new RuleFiles({ root: copy.root, dir: join(copy.root, '.intent') }, order.session),
        prepare: async () => {
          wasSetUp = await this.setUp.run(copy, order);
        },
        // If no set-up command ran, the copy's packages are the same as the user's. They need no backup, as
        // they can be copied again.
        needsNoBackup: (path) => !wasSetUp && baseName(path) === 'node_modules',
        onEffects: async () => {
          if (!wasSetUp && copy.hasLostPackages()) await copy.resetPackages();
        },
      });
    });
  }
}
