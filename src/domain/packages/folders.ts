// Helpers for the folders of packages. Paths are relative to the project's root and use `/`, and `.` is the
// root itself.

export const ROOT = '.';

export function folderOf(path: string): string {
  const end = path.lastIndexOf('/');
  return end < 0 ? ROOT : path.slice(0, end);
}

export function within(folder: string, path: string): string {
  if (folder === ROOT) return path;
  return path === ROOT ? folder : `${folder}/${path}`;
}

export const holds = (folder: string, path: string) =>
  folder === ROOT || path === folder || path.startsWith(`${folder}/`);

/** Makes a path relative to a folder that contains it. */
export function seenFrom(folder: string, path: string): string {
  return folder === ROOT ? path : path.slice(folder.length + 1) || ROOT;
}

/**
 * The innermost packages that contain a path. There may be several, since one folder can hold a package for
 * each language.
 */
export function innermost<T extends { path: string }>(packages: readonly T[], path: string): T[] {
  const around = packages.filter((each) => holds(each.path, path));
  return around.filter((each) => around.every((other) => holds(other.path, each.path)));
}

function matches(pattern: string, folder: string): boolean {
  const wanted = pattern.replace(/^\.\/|\/$/g, '').split('/');
  const parts = folder.split('/');
  for (const [at, part] of wanted.entries()) {
    const actual = parts[at];
    if (actual === undefined) return false;
    if (part === '**') return true;
    const [start = '', ...rest] = part.split('*');
    const fits =
      rest.length === 0 ? actual === part : actual.startsWith(start) && actual.endsWith(rest.at(-1) ?? '');
    if (!fits) return false;
  }
  return wanted.length === parts.length;
}

/** True when a folder matches a workspace's list of members, such as `packages/*`. */
export function isMember(workspaces: readonly string[] | undefined, folder: string): boolean {
  const patterns = workspaces ?? [];
  const isExcluded = patterns.some((each) => /^!(?!\*\*)/.test(each) && matches(each.slice(1), folder));
  return !isExcluded && patterns.some((each) => matches(each, folder));
}
