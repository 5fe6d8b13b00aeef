// Makes the text of dist/THIRD-PARTY.txt. An npm package's notice is its own licence file. third-party/ holds the
// notices that no package brings: each file there names what it covers in its first line.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const STORED_NOTICES = join(import.meta.dirname, '..', '..', 'third-party');
const NOTICE_FILE = /^(?:licen[sc]e|notice|copying)/i;

export const SEPARATOR = `\n${'='.repeat(80)}\n`;

const readText = (...parts) => readFileSync(join(...parts), 'utf8');
const headingOf = (notice) => notice.slice(0, notice.indexOf('\n'));

/** The folder of the package that holds a file, or undefined for a file of this project. */
const packageFolderOf = (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0];

/** Undefined if the package's notice is a stored one. */
function packageNotice(folder, storedNotices) {
  const { name, version } = JSON.parse(readText(folder, 'package.json'));
  const heading = `${name} ${version}`;
  const files = readdirSync(folder).filter((file) => NOTICE_FILE.test(file));
  if (files.length > 0) return [heading, ...files.map((file) => readText(folder, file))].join('\n\n');
  if (storedNotices.some((notice) => headingOf(notice) === name)) return undefined;
  throw new Error(
    `${heading} has no licence file. Add its notice to third-party/, with "${name}" as its first line.`,
  );
}

/** The notices for a build that ships code from these files. It throws if a package has none. */
export function notices(shippedFiles) {
  const stored = readdirSync(STORED_NOTICES).map((file) => readText(STORED_NOTICES, file));
  const folders = new Set(shippedFiles.flatMap((path) => packageFolderOf(path) ?? []));
  const ofPackages = new Set([...folders].flatMap((folder) => packageNotice(folder, stored) ?? []));
  return [...ofPackages, ...stored].sort().join(SEPARATOR);
}
