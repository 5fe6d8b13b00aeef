import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { WINDOWS } from '../process/tree.js';
import { shellQuoted } from '../test-reports/hook-folder.js';

const REFUSAL = 'This copy of intent runs only the check command.';

/**
 * A temporary `intent` command that starts this install. The PATH cannot be relied on: it may have no intent
 * or another version, and Codex runs commands in a login shell, which resets it. The command runs only
 * `check`, since Copilot allows a program with any arguments or not at all.
 */
export class OwnCli {
  readonly folder = mkdtempSync(join(tmpdir(), 'intent-cli-'));
  /** How a shell calls it. */
  readonly command: string;

  constructor() {
    const cli = join(import.meta.dirname, 'cli.cjs');
    const path = join(this.folder, 'intent');
    const script = [
      '#!/bin/sh',
      `[ "$1" = check ] || { echo '${REFUSAL}' >&2; exit 2; }`,
      `exec ${shellQuoted(process.execPath)} ${shellQuoted(cli)} "$@"`,
    ];
    const batch = [
      `@if not "%~1"=="check" (echo ${REFUSAL} & exit /b 2)`,
      `@"${process.execPath}" "${cli}" %*`,
    ];
    writeFileSync(path, `${script.join('\n')}\n`, { mode: 0o755 });
    if (WINDOWS) writeFileSync(`${path}.cmd`, `${batch.join('\r\n')}\r\n`);
    const typed = WINDOWS ? path.replaceAll('\\', '/') : path;
    this.command = /^[\w./:~-]+$/.test(typed) ? typed : `"${typed}"`;
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}
