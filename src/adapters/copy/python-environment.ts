import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { copyRepointed, link, type Relocation } from './relocation.js';

/** The folders on the way to the programs and the packages. */
const OPENED = /^(?:bin|Scripts|[Ll]ib|python[\d.]+t?|pypy[\d.]+|site-packages)$/;
/** Where setuptools, hatchling, flit, poetry, pdm and uv record the path of an editable install. */
const HOLDS_PATHS = /\.(?:pth|egg-link)$|^_.*\.py$|^pyvenv\.cfg$/;

export const isPythonEnvironment = (folder: string) => existsSync(join(folder, 'pyvenv.cfg'));

/**
 * Makes a virtual environment whose packages are links to the user's, and whose programs and editable installs
 * lead to the copy.
 */
export function shadowPythonEnvironment(source: string, target: string, relocation: Relocation): void {
  const holdsPrograms = /[\\/](?:bin|Scripts)$/.test(source);
  mkdirSync(target, { recursive: true });
  for (const entry of readdirSync(source, { withFileTypes: true })) {
    const from = join(source, entry.name);
    const to = join(target, entry.name);
    if (entry.name === '__pycache__' || existsSync(to)) continue;
    if (entry.isSymbolicLink()) symlinkSync(relocation.linkTarget(from), to);
    else if (entry.isDirectory() && OPENED.test(entry.name)) shadowPythonEnvironment(from, to, relocation);
    else if (holdsPrograms || HOLDS_PATHS.test(entry.name)) copyRepointed(from, to, relocation);
    else link(from, to);
  }
}
