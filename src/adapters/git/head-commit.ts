import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Reads HEAD's commit from two small files in `.git`, which works in a plain checkout. This avoids starting
 * git, which accounts for a fifth of the time that a report takes.
 */
function fromFiles(root: string): string | undefined {
  const read = (name: string) => readFileSync(join(root, '.git', name), 'latin1').trim();
  try {
    const head = read('HEAD');
    return /^[\da-f]{40,64}$/.exec(head.startsWith('ref: ') ? read(head.slice(5)) : head)?.[0];
  } catch {
    return undefined;
  }
}

/** The commit that a folder has checked out, or nothing outside git. */
export async function headCommit(cwd: string): Promise<string> {
  const plain = fromFiles(cwd);
  if (plain) return plain;
  const { execFile } = await import('node:child_process');
  return new Promise((resolve) => {
    execFile('git', ['rev-parse', '--verify', '-q', 'HEAD'], { cwd }, (error, stdout) =>
      resolve(error ? '' : stdout.trim()),
    );
  });
}
