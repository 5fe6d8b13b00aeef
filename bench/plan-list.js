// What the scripts that read real plans share. A list is a CSV file with a row for each plan, and a folder holds
// a git checkout of each row's repository, under its `name` and at its `commit`. The checkouts are only read.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const CLI = process.env.INTENT_CLI ?? join(import.meta.dirname, '..', 'dist', 'cli.cjs');

/** The rows of a list, each as an object with the list's headings as its keys. */
export function readPlanList(path) {
  const [headings, ...rows] = readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  return rows.map((cells) => Object.fromEntries(headings.map((heading, at) => [heading, cells[at]])));
}

export function intent(cwd, ...args) {
  const options = { cwd, encoding: 'utf8', maxBuffer: 2 ** 28 };
  return JSON.parse(spawnSync(process.execPath, [CLI, ...args, '--json'], options).stdout);
}

export function inTemporaryFolder(use) {
  const folder = mkdtempSync(join(tmpdir(), 'intent-plan-'));
  try {
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
