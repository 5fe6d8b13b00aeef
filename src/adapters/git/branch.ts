import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { Name } from '../../domain/shapes/common.js';
import type { Git, Repository } from './git.js';

/** What is checked out. The `branch` is a full ref name, or `HEAD` when that is detached. */
export const HeadPosition = v.object({ branch: Name, commit: Name });
export type HeadPosition = v.InferOutput<typeof HeadPosition>;

/** What git leaves in its folder while a command waits to be continued or aborted. */
export const UNFINISHED_COMMANDS = {
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
  MERGE_HEAD: 'merge',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
  BISECT_START: 'bisect',
};

export async function positionOf(git: Git): Promise<HeadPosition> {
  const [commit = '', branch = ''] = await git.lines(['rev-parse', 'HEAD', '--symbolic-full-name', 'HEAD']);
  return { branch, commit };
}

export function describePosition({ branch, commit }: HeadPosition): string {
  return branch === 'HEAD' ? `the commit ${commit.slice(0, 7)}` : branch.replace(/^refs\/heads\//, '');
}

/** The git command, such as `rebase`, that was begun in this work tree and not finished. */
export function unfinishedCommand({ gitDir }: Repository): string | undefined {
  return Object.entries(UNFINISHED_COMMANDS).find(([name]) => existsSync(join(gitDir, name)))?.[1];
}

/** The files that the index holds in conflict, from the top of the repository. */
export async function unmergedFiles(git: Git): Promise<string[]> {
  const entries = await git.fields(['ls-files', '-z', '--unmerged']);
  return [...new Set(entries.map((entry) => entry.slice(entry.indexOf('\t') + 1)))];
}
