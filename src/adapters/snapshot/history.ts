import type { Git } from '../git/git.js';

const LONGEST_REFLOG = 500;
const OWN_STEP = /^(?:commit(?: \((?:amend|initial)\))?|intent):|^reset: moving to HEAD$/;

/** True when the checkout has taken in other work since `head`, as by a pull, a merge or a switch of branch. */
export async function tookInOtherWork(git: Git, head: string): Promise<boolean> {
  const { stdout } = await git.attempt(['reflog', `-${LONGEST_REFLOG}`, '--format=%H %gs']);
  for (const line of stdout.toString().split('\n').filter(Boolean)) {
    if (line.startsWith(head)) return false;
    if (!OWN_STEP.test(line.slice(line.indexOf(' ') + 1))) return true;
  }
  return (await git.text(['rev-parse', 'HEAD'])) !== head;
}

/** The commit itself if it is in the present history, or else the last one from before `at`. */
export async function commitFrom(
  git: Git,
  made: { commit?: string | undefined; at: string },
): Promise<string> {
  const { commit, at } = made;
  if (commit && (await git.isAncestor(commit, 'HEAD'))) return commit;
  const earlier = await git.text(['rev-list', '-1', '--first-parent', `--before=${at}`, 'HEAD']);
  if (earlier) return earlier;
  const roots = await git.text(['rev-list', '--first-parent', '--max-parents=0', 'HEAD']);
  return roots.split('\n')[0] ?? 'HEAD';
}
