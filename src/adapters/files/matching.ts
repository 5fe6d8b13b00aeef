import ignore from 'ignore';

/** The paths that match patterns as a `.gitignore` has them, in any letter case. */
export function pathsMatching(paths: readonly string[], patterns: readonly string[]): string[] {
  const matcher = ignore({ allowRelativePaths: true }).add([...patterns]);
  return paths.filter((path) => matcher.ignores(path));
}
