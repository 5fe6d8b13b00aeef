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

  /** True when the path is one of them, or lies in one of them. */
  covers(path: string): boolean {
    return this.paths.has(path) || this.holds(path);
  }

  /** Those that lie in none of the others. */
  outermost(): string[] {
    return [...this.paths].filter((path) => !this.holds(path));
  }

  private holds(path: string): boolean {
    return foldersOf(path).some((folder) => this.paths.has(folder));
  }
}
