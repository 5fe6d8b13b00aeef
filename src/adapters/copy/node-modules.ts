import { existsSync, mkdirSync, readdirSync, realpathSync, statSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { copyRepointed, link, type Relocation } from './relocation.js';

/** Generated packages that code imports. Other dot entries are caches and the package manager's own state. */
const SHARED_DOT_FOLDERS = new Set(['.pnpm', '.bun', '.store', '.prisma']);

export const isNodeModules = (path: string) =>
  basename(path) === 'node_modules' && statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;

/**
 * Makes a `node_modules` of links, one for each package. An installed package stays where it is. A workspace
 * package is linked to its place in the copy, so that the copy's code is what runs.
 */
export function shadowNodeModules(source: string, target: string, relocation: Relocation): void {
  mkdirSync(target, { recursive: true });
  for (const name of readdirSync(source)) {
    const from = join(source, name);
    const to = join(target, name);
    if (!existsSync(from) || existsSync(to)) continue;
    if (name === '.bin') shadowPrograms(from, to, relocation);
    else if (name.startsWith('@')) shadowNodeModules(from, to, relocation);
    else if (!name.startsWith('.') || SHARED_DOT_FOLDERS.has(name)) link(homeOf(from, relocation), to);
  }
}

function homeOf(path: string, relocation: Relocation): string {
  const real = realpathSync(path);
  const moved = relocation.repoint(real);
  const isWorkspace = relocation.isUsers(real) && !/[\\/]node_modules[\\/]/.test(moved);
  return isWorkspace ? moved : real;
}

/** Fills `.bin`, in which npm's programs are links and pnpm's are small scripts. */
function shadowPrograms(source: string, target: string, relocation: Relocation): void {
  mkdirSync(target);
  for (const entry of readdirSync(source, { withFileTypes: true })) {
    const from = join(source, entry.name);
    const to = join(target, entry.name);
    if (entry.isSymbolicLink()) symlinkSync(relocation.linkTarget(from), to);
    else copyRepointed(from, to, relocation);
  }
}

/**
 * Links the nearest `node_modules` above the project into `folder`, since Node also looks for packages there.
 */
export function linkOuterPackages(top: string, folder: string): void {
  const target = join(folder, 'node_modules');
  for (let outer = dirname(top); outer !== dirname(outer) && !existsSync(target); outer = dirname(outer)) {
    const packages = join(outer, 'node_modules');
    if (existsSync(packages)) link(packages, target);
  }
}
