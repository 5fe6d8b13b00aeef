// Small JSON files under `.intent/local/`, each of which can be lost without harm.
import { mkdirSync, readFileSync } from 'node:fs';
import * as v from 'valibot';
import { writeAtomically } from '../files/write.js';
import { createIfMissing, localPath, type Workspace } from './workspace.js';

/** A folder under `.intent/local/`, made if it is missing. */
export function localFolder(workspace: Workspace, ...parts: string[]): string {
  createIfMissing(localPath(workspace, '.gitignore'), '*\n');
  mkdirSync(localPath(workspace, ...parts), { recursive: true });
  return localPath(workspace, ...parts);
}

export function readLocal<S extends v.GenericSchema>(path: string, shape: S): v.InferOutput<S> | undefined {
  try {
    return v.parse(shape, JSON.parse(readFileSync(path, 'utf8')));
  } catch {
    return undefined;
  }
}

export function writeLocal(path: string, value: unknown): void {
  writeAtomically(path, JSON.stringify(value));
}
