import { existsSync, rmSync } from 'node:fs';
import * as v from 'valibot';
import { IntentError } from '../../domain/errors.js';
import { Json, Texts } from '../../domain/shapes/common.js';
import { Profile } from '../../domain/shapes/spec.js';
import { asDiskError } from '../errors.js';
import { MB, readText } from '../files/read.js';
import { writeAtomically } from '../files/write.js';
import { ensureWorkspace, localPath, type Workspace } from '../store/workspace.js';

const InterviewDraft = v.object({
  profile: v.optional(Profile),
  light: v.boolean(),
  answers: Json,
  /** The questions that are finished. A list can have answers and still be open. */
  asked: Texts,
});

/** An interview that the user left unfinished. */
export type InterviewDraft = v.InferOutput<typeof InterviewDraft>;

const draftPath = (workspace: Workspace, session?: string) =>
  localPath(workspace, 'interviews', `${session?.toLowerCase() ?? '_unnamed'}.json`);

export function readDraft(workspace: Workspace, session?: string): InterviewDraft | undefined {
  const path = draftPath(workspace, session);
  if (!existsSync(path)) return undefined;
  const text = readText(path, 8 * MB);
  try {
    return v.parse(InterviewDraft, JSON.parse(text));
  } catch {
    throw new IntentError('damaged_draft', `${path} is not a saved interview.`, 'Delete it to start again.');
  }
}

export function writeDraft(workspace: Workspace, session: string | undefined, draft: InterviewDraft): void {
  const path = draftPath(workspace, session);
  ensureWorkspace(workspace);
  try {
    writeAtomically(path, JSON.stringify(draft, null, 2));
  } catch (error) {
    throw asDiskError(error, path);
  }
}

export function removeDraft(workspace: Workspace, session?: string): void {
  rmSync(draftPath(workspace, session), { force: true });
}
