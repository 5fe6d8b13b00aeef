import { IntentError } from '../../domain/errors.js';
import { foldersOf, packageSuites } from '../../domain/proof/package-suites.js';
import type { Subject } from './request.js';

/**
 * Adds the suites of the packages that the bead's checks run in. They are looked up at each claim and verdict,
 * since a plan often makes its packages as it goes.
 */
export async function withPackageSuites<T extends Subject>(subject: T): Promise<T> {
  const { bead, terms, spec, checkout } = subject;
  const folders = foldersOf([...bead.checks, ...terms.inherited]);
  if (folders.length === 0) return subject;
  const { currentCodebase } = await import('../scan.js');
  try {
    const suites = packageSuites(await currentCodebase(checkout.root, spec), folders);
    return { ...subject, terms: { ...terms, suites } };
  } catch (error) {
    // Work that breaks the root's manifest is still judged, by the checks that it has.
    if (error instanceof IntentError) return subject;
    throw error;
  }
}
