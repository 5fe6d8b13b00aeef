import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { copyRepointed, link, type Relocation } from './relocation.js';

/** The folders that lead to the programs and the packages. They are recreated in the copy, not linked. */
const OPENED = /^(?:bin|Scripts|[Ll]ib|python[\d.]+t?|pypy[\d.]+)$/;
/** An install writes into these, so they are not shared. */
const LEFT_OUT = /^(?:__pycache__|share|[Ii]nclude|etc|man)$/;
/** Where setuptools, hatchling, flit, poetry, pdm and uv record the path of an editable install. */
const HOLDS_PATHS = /\.(?:pth|egg-link)$|^_.*\.py$/;
/**
 * The path file that adds the borrowed packages. Its name sorts first because Python reads path files in name
 * order, and the others may import those packages.
 */
const BORROWED = '00-borrowed.pth';

export const isPythonEnvironment = (folder: string) => existsSync(join(folder, 'pyvenv.cfg'));

/**
 * Lets one environment import another's packages. Installers never remove a package that lies outside their
 * own environment, so the user's are safe. Editable installs are repointed at the copy.
 */
export function borrowPackages(source: string, target: string, relocation: Relocation): void {
  mkdirSync(target, { recursive: true });
  appendFileSync(join(target, BORROWED), `${source}\n`);
  for (const name of readdirSync(source).filter((each) => HOLDS_PATHS.test(each))) {
    const from = join(source, name);
    if (name === BORROWED) appendFileSync(join(target, BORROWED), readFileSync(from));
    else if (!existsSync(join(target, name))) copyRepointed(from, join(target, name), relocation);
  }
}

/** Makes a virtual environment that borrows the user's packages, and whose programs run in it. */
export function shadowPythonEnvironment(source: string, target: string, relocation: Relocation): void {
  const holdsPrograms = /^(?:bin|Scripts)$/.test(basename(source));
  mkdirSync(target, { recursive: true });
  for (const entry of readdirSync(source, { withFileTypes: true })) {
    const from = join(source, entry.name);
    const to = join(target, entry.name);
    if (LEFT_OUT.test(entry.name) || existsSync(to)) continue;
    if (entry.isSymbolicLink()) symlinkSync(relocation.linkTarget(from), to);
    else if (entry.name === 'site-packages') borrowPackages(from, to, relocation);
    else if (entry.isDirectory() && OPENED.test(entry.name)) shadowPythonEnvironment(from, to, relocation);
    else if (holdsPrograms || entry.isFile()) copyRepointed(from, to, relocation);
    else link(from, to);
  }
}
