import { mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import * as v from 'valibot';
import { IntentError } from '../../domain/errors.js';
import { Learnt } from '../../domain/shapes/chat.js';
import { decodeText, MB, readIfPresent } from '../files/read.js';
import { ensureWorkspace, localPath, type Workspace } from '../store/workspace.js';

/** A JSON file under `.intent/local/`. A missing one reads as an empty object. */
function localFile<S extends v.GenericSchema>(workspace: Workspace, name: string, shape: S) {
  const path = localPath(workspace, name);
  const read = (): v.InferOutput<S> => {
    const bytes = readIfPresent(path, 32 * MB);
    try {
      return v.parse(shape, bytes ? JSON.parse(decodeText(bytes, path)) : {});
    } catch {
      throw new IntentError(
        'damaged_file',
        `${path} is damaged.`,
        'Correct it, or delete it to start afresh.',
      );
    }
  };
  return {
    path,
    read,
    remove: () => rmSync(path, { force: true }),
    async update(change: (value: v.InferOutput<S>) => v.InferOutput<S>): Promise<void> {
      const { replaceFile } = await import('../store/replace.js');
      ensureWorkspace(workspace);
      mkdirSync(dirname(path), { recursive: true });
      await replaceFile(path, () => [Buffer.from(`${JSON.stringify(change(read()), null, 2)}\n`)]);
    },
  };
}

export const personalityFile = (workspace: Workspace) => localFile(workspace, 'personality.json', Learnt);

/** Maps the id of each open decision to the chat message that shows it. */
export const postsFile = (workspace: Workspace, place: string) =>
  localFile(workspace, `posts-${place.replace(/\W/g, '-')}.json`, v.record(v.string(), v.string()));
