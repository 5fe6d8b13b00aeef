import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pattern } from '../../domain/patterns.js';
import { listEntries } from '../files/list.js';

const MOST_FOLDERS = 5000;

const UNRELATED_DOT_FOLDER = /\.(?!.*(?:test|report|result|out|tmp|build)).*/;
const CODE_FOLDER = /node_modules|src|vendor|venv|__pycache__|(?:test-)?classes|debug|release/;
/** These hold sources, dependencies or compiled code, or a second copy of a report. */
const PASSED_OVER = pattern`^(?:${UNRELATED_DOT_FOLDER}|${CODE_FOLDER}|junitreports)$`;

function xmlFilesUnder(starts: readonly string[]): string[] {
  const files: string[] = [];
  // A set visits what is added during the loop, so the nearest folders come first.
  const folders = new Set(starts);
  for (const folder of folders) {
    for (const entry of listEntries(folder)) {
      const path = join(folder, entry.name);
      if (entry.isFile() && entry.name.endsWith('.xml')) files.push(path);
      if (entry.isDirectory() && folders.size < MOST_FOLDERS && !PASSED_OVER.test(entry.name))
        folders.add(path);
    }
  }
  return files;
}

function writtenAfter(path: string, time: number): boolean {
  try {
    const stats = statSync(path);
    // `time` is in whole milliseconds, and a file's own is finer.
    return stats.isFile() && Math.floor(stats.mtimeMs) > time;
  } catch {
    return false;
  }
}

/** The XML files that were written after `began`: those in the project, and those that the command names. */
export function freshXmlFiles(command: string, cwd: string, root: string, began: number): string[] {
  const words = command.split(/[\s"'=;]+/);
  const named = words.filter((word) => word.endsWith('.xml')).map((word) => resolve(cwd, word));
  const files = new Set([...named, ...xmlFilesUnder([cwd, resolve(root)])]);
  return [...files].filter((path) => writtenAfter(path, began)).sort();
}
