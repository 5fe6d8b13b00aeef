// Gives a copy a stand-in for the Python on the PATH, when that lies outside the project. Otherwise `pip
// install -e .` in the copy would point the user's own Python at the copy.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import * as v from 'valibot';
import type { Context, Env } from '../../domain/context.js';
import { Name, Texts } from '../../domain/shapes/common.js';
import { unique } from '../../domain/text.js';
import { statsOf } from '../files/read.js';
import { runProcess } from '../process/run.js';
import { WINDOWS } from '../process/tree.js';
import { Copier } from './copier.js';
import { borrowPackages, isPythonEnvironment, shadowPythonEnvironment } from './python-environment.js';

const LONGEST_SCRIPT = 65_536;
const DESCRIBE = `import json, site, sys, sysconfig
own = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
print(json.dumps(dict(prefix=sys.prefix, program=sys.executable, version="%d.%d" % sys.version_info[:2],
  packages=own + site.getsitepackages(), scripts=[sysconfig.get_path("scripts"), site.getuserbase() + "/bin"])))`;

const Python = v.object({ prefix: Name, program: Name, version: Name, packages: Texts, scripts: Texts });
export type Python = v.InferOutput<typeof Python>;

export async function findPython({ env }: Context, cwd: string): Promise<Python | undefined> {
  for (const program of ['python', 'python3']) {
    const { stdout } = await runProcess({
      argv: [program, '-B', '-c', DESCRIBE],
      cwd,
      env,
      timeoutMs: 30_000,
    });
    const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), Python), stdout);
    if (parsed.success) return parsed.output;
  }
  return undefined;
}

/** Copies the programs that start this Python, such as `pip` and `pytest`, and makes them start the one in `bin`. */
function copyScripts({ program, scripts }: Python, bin: string): void {
  const home = dirname(program);
  for (const folder of unique([home, ...scripts]).filter(existsSync)) {
    // Skip conda and mamba. conda finds its environments from the location of its Python.
    for (const name of readdirSync(folder).filter((each) => !/^(?:conda|mamba)/.test(each))) {
      const stats = statsOf(join(folder, name));
      const isReadable = stats?.isFile() && stats.size <= LONGEST_SCRIPT && (stats.mode & 0o004) !== 0;
      if (!isReadable || existsSync(join(bin, name))) continue;
      const text = readFileSync(join(folder, name), 'latin1');
      if (!text.startsWith('#!') || !text.slice(0, 500).includes(`${home}/python`)) continue;
      const script = text.replace(`${home}/python`, () => `${bin}/python`);
      writeFileSync(join(bin, name), script, { encoding: 'latin1', mode: 0o755 });
    }
  }
}

/** Makes a virtual environment on top of a Python that is not in one: conda's, pyenv's or the system's. */
function wrap(python: Python, target: string, copier: Copier): void {
  const bin = join(target, 'bin');
  const program = realpathSync(python.program);
  mkdirSync(bin, { recursive: true });
  writeFileSync(
    join(target, 'pyvenv.cfg'),
    `home = ${dirname(program)}\nversion = ${python.version}\ninclude-system-site-packages = false\n`,
  );
  for (const name of ['python', 'python3', `python${python.version}`]) symlinkSync(program, join(bin, name));
  const packages = join(target, 'lib', `python${python.version}`, 'site-packages');
  for (const folder of python.packages.filter(existsSync)) borrowPackages(folder, packages, copier);
  copyScripts(python, bin);
}

/** Makes an environment at `target` that borrows this Python's packages. Gives the variables that make it the active one. */
export function standInFor(python: Python, target: string, copier: Copier, env: Env): Env {
  // On Windows a script is a compiled program that names its Python, and cannot be repointed.
  if (WINDOWS) return { PIP_DRY_RUN: '1' };
  if (isPythonEnvironment(python.prefix)) {
    const own = new Copier(python.prefix, target);
    const repoint = (text: string) => copier.repoint(own.repoint(text));
    shadowPythonEnvironment(python.prefix, target, {
      isUsers: own.isUsers,
      linkTarget: (link) => own.linkTarget(link),
      repoint,
    });
  } else {
    wrap(python, target, copier);
  }
  return {
    VIRTUAL_ENV: hasActivePython(env) ? target : undefined,
    PATH: [join(target, 'bin'), env.PATH].join(delimiter),
  };
}

/**
 * True if the shell has a Python environment active. conda's `base` does not count, since it is active
 * whatever the project uses.
 */
export const hasActivePython = (env: Env) =>
  Boolean(env.VIRTUAL_ENV ?? (env.CONDA_DEFAULT_ENV !== 'base' && env.CONDA_PREFIX));
