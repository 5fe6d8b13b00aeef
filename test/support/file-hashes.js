import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Every file of the project and of its `.git`, by its content. `.intent/` is ours to write. */
export function fileHashes({ dir }) {
  const entries = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const paths = entries
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => !path.includes('.intent'));
  return Object.fromEntries(
    paths.map((path) => [path, createHash('sha1').update(readFileSync(path)).digest('hex')]),
  );
}
