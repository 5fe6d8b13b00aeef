import { IntentError } from '../../domain/errors.js';
import { foldersOf, packageSuites } from '../../domain/proof/package-suites.js';
import type { Check } from '../../domain/shapes/check.js';
import type { Codebase, Spec } from '../../domain/shapes/spec.js';
import type { VerdictSubject } from './request.js';

/** The project as it is now. Undefined if the work broke the root's manifest, so that it cannot be scanned. */
export async function codebaseNow(root: string, spec: Spec): Promise<Codebase | undefined> {
  const { currentCodebase } = await import('../scan/index.js');
  try {
    return await currentCodebase(root, spec);
  } catch (error) {
    if (error instanceof IntentError) return undefined;
    throw error;
  }
}

/**
 * The test suites of the packages that these checks run in. They are looked up afresh at each claim and
 * verdict, since earlier beads often create the packages that later ones use.
 */
export async function suitesOf(
  root: string,
  spec: Spec,
  checks: readonly Check[],
): Promise<Check[] | undefined> {
  const folders = foldersOf(checks);
  const codebase = folders.length > 0 ? await codebaseNow(root, spec) : undefined;
  return codebase && packageSuites(codebase, folders);
}

export async function withPackageSuites<T extends VerdictSubject>(subject: T): Promise<T> {
  const { bead, terms, spec, checkout } = subject;
  const suites = await suitesOf(checkout.root, spec, [...bead.checks, ...terms.inherited]);
  return suites ? { ...subject, terms: { ...terms, suites } } : subject;
}
