import { existsSync } from 'node:fs';
import { join } from 'node:path';

export type Launcher = [command: string, ...args: string[]];

/** How an agent starts intent. A project's own copy is not on its PATH. */
export function launcherIn(root: string): Launcher {
  const isLocal = existsSync(join(root, 'node_modules', '.bin', 'intent'));
  // `--no-install` stops npx from fetching a package of that name.
  return isLocal ? ['npx', '--no-install', 'intent'] : ['intent'];
}
