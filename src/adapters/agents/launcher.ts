import { existsSync } from 'node:fs';
import { join } from 'node:path';

export type Launcher = [command: string, ...args: string[]];

/**
 * The command with which an agent starts intent. An install in the project needs npx, as it is not on the
 * PATH.
 */
export function launcherIn(root: string): Launcher {
  const isLocal = existsSync(join(root, 'node_modules', '.bin', 'intent'));
  // `--no-install` stops npx from fetching a package of that name.
  return isLocal ? ['npx', '--no-install', 'intent'] : ['intent'];
}
