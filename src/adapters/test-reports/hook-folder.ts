import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Env } from '../../domain/context.js';
import { WINDOWS } from '../process/tree.js';
import { makeReportFolder, removeReportFolder } from './report-folders.js';

/**
 * The programs that need a shim on the PATH, because no environment variable can make them write a report.
 * Each has a shell pattern for the arguments that start a test run.
 */
const SHIMMED = {
  bun: '"test "*',
  go: '"test "*',
  cargo: '"test "* | "t "* | [+-]*" test "*',
};

export const NODE_HOOK = 'intent-hook.cjs';

export const shellQuoted = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;

const shippedHooks = () => join(import.meta.dirname, 'hooks');

/** Adds the hooks' folder to a PYTHONPATH that the command assigns, which would otherwise drop the hooks. */
export function keepingPythonHooks(command: string): string {
  if (WINDOWS) return command;
  const assignment = /^(?:(?:export|env) +)?(?:\w+=[^\s'"]* +)*PYTHONPATH=(?=\S)/;
  return command.replace(assignment, (start) => `${start}${shellQuoted(join(shippedHooks(), 'python'))}:`);
}

/** A private folder for one command's shims, and for the reports that the hooks write. */
export class HookFolder {
  private readonly bin: string;

  private constructor(
    readonly path: string,
    private readonly mayChangeOutput: boolean,
  ) {
    this.bin = join(path, 'bin');
  }

  /** Gives undefined if the temporary folder cannot be written to, since the check can run without hooks. */
  static create(mayChangeOutput: boolean): HookFolder | undefined {
    let hooks: HookFolder | undefined;
    try {
      hooks = new HookFolder(makeReportFolder(), mayChangeOutput);
      mkdirSync(hooks.bin);
      return hooks;
    } catch {
      hooks?.remove();
      return undefined;
    }
  }

  /** Gives the environment that loads the hooks. */
  addTo(env: Env): Env {
    const preload = `--require ${JSON.stringify(join(shippedHooks(), NODE_HOOK))}`;
    // Inside a check run by another install of intent, that install's hook is already loaded, and will report
    // to this folder.
    const isLoaded = env.NODE_OPTIONS?.includes(NODE_HOOK);
    const hooked: Record<string, string | undefined> = {
      ...env,
      INTENT_TEST_REPORTS: this.path,
      INTENT_TEST_OUTPUT: this.mayChangeOutput ? 'free' : 'fixed',
      NODE_OPTIONS: isLoaded ? env.NODE_OPTIONS : [env.NODE_OPTIONS, preload].filter(Boolean).join(' '),
      PYTHONPATH: [join(shippedHooks(), 'python'), env.PYTHONPATH].filter(Boolean).join(delimiter),
    };
    if (!WINDOWS && this.writeShims(env.PATH ?? '')) hooked.PATH = `${this.bin}:${env.PATH}`;
    return hooked;
  }

  remove(): void {
    removeReportFolder(this.path);
  }

  /** A program that is not installed gets no shim, so that it still looks missing. */
  private writeShims(path: string): boolean {
    const folders = path.split(delimiter);
    const installed = Object.entries(SHIMMED).filter(([program]) =>
      folders.some((folder) => existsSync(join(folder, program))),
    );
    for (const [program, testRun] of installed)
      writeFileSync(join(this.bin, program), this.shim(program, testRun), { mode: 0o755 });
    return installed.length > 0;
  }

  private shim(program: string, testRun: string): string {
    const hook = [process.execPath, join(shippedHooks(), `${program}.cjs`)].map(shellQuoted).join(' ');
    return `#!/bin/sh
bin=${shellQuoted(this.bin)}
while :; do
  case "$PATH" in *"$bin:"*) PATH="\${PATH%%"$bin:"*}\${PATH#*"$bin:"}" ;; *) break ;; esac
done
if [ "$INTENT_TEST_REPORTS" = ${shellQuoted(this.path)} ]; then
  case "$* " in ${testRun}) exec ${hook} "$@" ;; esac
fi
exec ${program} "$@"
`;
  }
}
