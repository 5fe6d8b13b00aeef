import type { Env } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import { Git } from './git.js';

export interface IgnoreRule {
  source: string;
  line: string;
  pattern: string;
}

/** The first rule that makes git ignore one of these paths, which need not exist. Without git or a repository there is none. */
export async function ignoringRule(
  root: string,
  env: Env,
  paths: readonly string[],
): Promise<IgnoreRule | undefined> {
  try {
    const args = ['check-ignore', '--verbose', '--no-index', '--stdin', '-z'];
    const fields = await new Git(root, env).fields(args, paths.map((path) => `${path}\0`).join(''));
    // Each match has four fields. A rule that starts with `!` means that the path is not ignored.
    for (let at = 0; at < fields.length; at += 4) {
      const [source = '', line = '', pattern = ''] = fields.slice(at);
      if (!pattern.startsWith('!')) return { source, line, pattern };
    }
    return undefined;
  } catch (error) {
    // Git also exits with an error when no rule matches.
    if (error instanceof IntentError) return undefined;
    throw error;
  }
}
