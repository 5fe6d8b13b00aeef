import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { assetFolder } from '../assets.js';
import { WINDOWS } from '../process-tree.js';
import { shellQuoted } from '../test-reports/hook-folder.js';

/**
 * A temporary `intent` that starts this very install. The PATH will not do: it may have no intent or another
 * version, and Codex runs commands in a login shell, which resets it.
 */
export class OwnCli {
  readonly folder = mkdtempSync(join(tmpdir(), 'intent-cli-'));
  /** How a shell calls it. */
  readonly command: string;

  constructor() {
    const cli = assetFolder(import.meta.dirname, 'cli.cjs');
    const path = join(this.folder, 'intent');
    const script = `#!/bin/sh\nexec ${shellQuoted(process.execPath)} ${shellQuoted(cli)} "$@"\n`;
    writeFileSync(path, script, { mode: 0o755 });
    if (WINDOWS) writeFileSync(`${path}.cmd`, `@"${process.execPath}" "${cli}" %*\r\n`);
    const typed = WINDOWS ? path.replaceAll('\\', '/') : path;
    this.command = /^[\w./:~-]+$/.test(typed) ? typed : `"${typed}"`;
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}
