/** The folders that lead to a path, outermost first. */
export function foldersOf(path: string): string[] {
  const folders: string[] = [];
  for (let end = path.indexOf('/'); end > 0; end = path.indexOf('/', end + 1))
    folders.push(path.slice(0, end));
  return folders;
}

/** Files and folders by their paths, with `/` between the parts. */
export class PathSet {
  private readonly paths: Set<string>;

  constructor(paths: Iterable<string>) {
    this.paths = new Set(paths);
  }

  /** True when the path is in the set, or lies inside a folder that is. */
  covers(path: string): boolean {
    return this.paths.has(path) || this.holds(path);
  }

  /** The paths in the set that do not lie inside another folder of the set. */
  outermost(): string[] {
    return [...this.paths].filter((path) => !this.holds(path));
  }

  private holds(path: string): boolean {
    return foldersOf(path).some((folder) => this.paths.has(folder));
  }
}
