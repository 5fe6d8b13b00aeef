import { existsSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import type { Context } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import { plainPath } from '../../domain/proof/file-roles.js';
import { maskSecrets } from '../../domain/secrets.js';
import type { ChangedTests } from '../../domain/shapes/terms.js';
import type { Session } from '../store/session.js';

export interface ChangedTestsRequest {
  /** The test files or folders whose expectations the task itself changes. They need a `reason`. */
  changed_tests?: string[] | undefined;
  reason?: string | undefined;
}

/**
 * The changed tests that a request declares, with paths relative to the project's root. The request may give
 * each path relative to the root or to the caller's folder.
 */
export function changedTestsOf(
  ctx: Context,
  { workspace: { root } }: Pick<Session, 'workspace'>,
  { changed_tests = [], reason }: ChangedTestsRequest,
): ChangedTests | undefined {
  if (changed_tests.length === 0) return undefined;
  if (!reason?.trim()) {
    const fix = 'Say with --reason how the task changes what that test expects.';
    throw new IntentError('reason_required', 'A changed test needs a reason.', fix);
  }
  const paths = changed_tests.map((given) => {
    const fromCaller = resolve(ctx.cwd, plainPath(given));
    return plainPath(relative(root, existsSync(fromCaller) ? fromCaller : resolve(root, plainPath(given))));
  });
  return { paths, reason: maskSecrets(reason, ctx.env) };
}
