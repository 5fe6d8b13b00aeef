import { join } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { listEntries } from '../files/list.js';
import { decodeText, MB, readIfPresent } from '../files/read.js';

export const MOST_FILES = 50_000;
const MOST_FOLDERS = 20_000;
const NEVER = new Set(['.git', '.hg', '.jj', '.intent', 'node_modules', '.venv', '__pycache__', '.tox']);

interface Rules {
  base: string;
  patterns: Ignore;
}

function rulesIn(root: string, base: string, file: string): Rules[] {
  const bytes = readIfPresent(join(root, base, file), MB);
  if (!bytes) return [];
  const patterns = ignore({ allowRelativePaths: true }).add(decodeText(bytes, base + file));
  return [{ base, patterns }];
}

/** As in git, the nearest `.gitignore` with a rule that matches the path decides. */
function isIgnored(rules: readonly Rules[], path: string): boolean {
  for (const { base, patterns } of rules.toReversed()) {
    const { ignored, unignored } = patterns.test(path.slice(base.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** The project's files as `/` paths from the root, shallowest first. A link is listed and never entered. */
export async function listProjectFiles(root: string): Promise<string[]> {
  const files: string[] = [];
  const queue = [{ base: '', inherited: [] as Rules[] }];
  for (const { base, inherited } of queue) {
    const entries = listEntries(join(root, base));
    if (base && entries.some(({ name }) => name === 'pyvenv.cfg')) continue;
    const own = entries.some((entry) => entry.name === '.gitignore' && entry.isFile());
    const rules = own ? [...inherited, ...rulesIn(root, base, '.gitignore')] : inherited;
    for (const entry of entries) {
      const path = base + entry.name + (entry.isDirectory() ? '/' : '');
      if (NEVER.has(entry.name) || isIgnored(rules, path)) continue;
      if (!entry.isDirectory()) files.push(path);
      else if (queue.length < MOST_FOLDERS) queue.push({ base: path, inherited: rules });
      if (files.length === MOST_FILES) return files;
    }
  }
  return files;
}
