// In a monorepo, a bead must also leave the tests of its own package no worse.
import { innermost, ROOT } from '../packages/folders.js';
import type { Check } from '../shapes/check.js';
import type { Codebase } from '../shapes/spec.js';
import { unique } from '../text.js';
import { plainPath } from './file-roles.js';
import { guardId, SUITE } from './terms.js';

/** The folders below the root that these checks run in. */
export function foldersOf(checks: readonly Check[]): string[] {
  const folders = checks.flatMap((check) =>
    check.kind === 'command' && check.cwd ? plainPath(check.cwd) : [],
  );
  return unique(folders).filter((folder) => folder !== ROOT && folder !== '');
}

/** The suites of the packages that hold these folders. The root's suite is the spec's `test_command`. */
export function packageSuites({ packages = [] }: Codebase, folders: readonly string[]): Check[] {
  const suites = packages.map(({ path, tested_from = path, test_command }) => ({
    path: tested_from,
    name: path,
    run: test_command,
  }));
  const wanted = unique(folders.flatMap((folder) => innermost(suites, folder)));
  return wanted.flatMap(({ path, name, run }): Check[] => {
    if (!run || path === ROOT) return [];
    return [{ id: guardId(SUITE, name), role: 'guard', kind: 'command', run, cwd: path, expect: {} }];
  });
}
