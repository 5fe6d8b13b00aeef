import { relative } from 'node:path';
import { ignoringRule } from '../../adapters/git/ignore-rule.js';
import { configPath, specPath, STARTER_FILES, type Workspace } from '../../adapters/store/workspace.js';
import type { Context } from '../../domain/context.js';

/**
 * Returns a warning if git ignores files in `.intent/` because of a rule that was meant for something else,
 * such as `.*`.
 */
export async function ignoredStore(ctx: Context, workspace: Workspace) {
  if (relative(workspace.root, workspace.dir) !== '.intent') return undefined;
  const shared = [specPath(workspace, 'any'), configPath(workspace)].map((path) =>
    relative(workspace.root, path),
  );
  const settings = Object.keys(STARTER_FILES).map((name) => `.intent/${name}`);
  const rule = await ignoringRule(workspace.root, ctx.env, [...shared, ...settings]);
  // A rule that names the folder was written on purpose.
  if (!rule || rule.pattern.includes('.intent')) return undefined;
  return {
    message: `The rule \`${rule.pattern}\` at ${rule.source}:${rule.line} hides files of .intent/ from git, so no other checkout will get them.`,
    fix: "Add the lines `!/.intent/` and `!/.intent/**` to the end of the project's .gitignore.",
  };
}

export async function ignoredStoreWarnings(ctx: Context, workspace: Workspace): Promise<string[]> {
  const found = await ignoredStore(ctx, workspace);
  return found ? [`${found.message} ${found.fix}`] : [];
}
