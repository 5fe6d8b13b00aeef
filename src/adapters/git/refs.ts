import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { Name, Text, TextMap, Texts } from '../../domain/shapes/common.js';
import { same, unique } from '../../domain/text.js';
import { WHOLE } from '../files/read.js';
import { HeadPosition, positionOf, UNFINISHED_COMMANDS, unfinishedCommand } from './branch.js';
import type { Git, Repository } from './git.js';
import { type ReflogEntry, type ReflogTracker, stepsOf } from './reflog.js';

const STASH = 'refs/stash';
const MOST_STASHES = 100_000;
const DELETES_REF = '(?:branch|tag|update-ref)(?: .*)? (?:-f?[dDmM]f?|--delete|--move)';
const MOVES_REF = '(?:branch|tag)(?: .*)? (?:-a?fa?|--force)';
const CHANGES_STASHES = 'stash(?! list| show)';
const REASON = ['-m', 'intent: put back'];

/** A repository's branches, tags and stashes at one moment. */
export const Refs = v.object({
  position: HeadPosition,
  /** The newest step of HEAD. */
  last_step: Text,
  /** The commit of each branch and tag, by its full name. */
  tips: TextMap,
  /** The `branch.*` settings, each as its name, a line end and its value. Git deletes them with a branch. */
  settings: Texts,
  /** Newest first. */
  stashes: v.array(v.object({ commit: Name, message: Text })),
});
export type Refs = v.InferOutput<typeof Refs>;

/** Where HEAD has been since an earlier moment. */
export interface Moves {
  position: HeadPosition;
  /** True when someone other than the agent moved HEAD. */
  byUser: boolean;
  /**
   * True when someone other than the agent may have stashed in this work tree. The list of stashes cannot
   * show that, since all work trees share it.
   */
  mayHaveStashed: boolean;
  /** True when HEAD has left its branch, or the branch has lost commits. */
  diverged: boolean;
  /** The commits, other than the agent's own, whose files the agent's commands brought into the folder. */
  visited: string[];
}

async function tipsOf(git: Git): Promise<Refs['tips']> {
  const lines = await git.lines([
    'for-each-ref',
    '--format=%(refname) %(objectname)',
    'refs/heads',
    'refs/tags',
  ]);
  return Object.fromEntries(lines.map((line) => line.split(' ')));
}

export async function readRefs(git: Git): Promise<Refs> {
  const [position, [last], tips, settings, stashes] = await Promise.all([
    positionOf(git),
    stepsOf(git, 'HEAD', 1),
    tipsOf(git),
    git.attempt(['config', '--local', '-z', '--get-regexp', '^branch\\.']),
    stepsOf(git, STASH, MOST_STASHES),
  ]);
  return {
    position,
    last_step: last?.line ?? '',
    tips,
    settings: settings.stdout.toString().split('\0').filter(Boolean),
    stashes: stashes.map(({ commit, message }) => ({ commit, message })),
  };
}

/** False for a step that leaves HEAD where it was, as those of `git stash` and a plain `git reset` do. */
const isMove = ({ message }: ReflogEntry) => message !== 'reset: moving to HEAD';

/** Undoes what an agent did to a repository's refs, and leaves what the user did meanwhile. It touches no file. */
export class RefRepair {
  /** What was put back, each as a phrase such as `the branch main`. */
  readonly restored: string[] = [];
  /** The commits that the agent took off a branch, where the user has since built on the result. */
  readonly stranded: string[] = [];
  private readonly git: Git;

  constructor(
    private readonly repository: Repository,
    private readonly before: Refs,
    private readonly reflog: ReflogTracker,
  ) {
    // Sign the repair's steps as the agent's. If it is killed and restarted, they must not look like the
    // user's.
    this.git = repository.git.with({ GIT_COMMITTER_NAME: reflog.signature });
  }

  /**
   * Abandons an unfinished merge, rebase or similar that the agent began. Returns false if one is under way
   * that the agent did not begin.
   */
  dropUnfinishedCommand(): boolean {
    const command = unfinishedCommand(this.repository);
    if (!command) return true;
    if (!this.reflog.ran(command, 'pull', 'am')) return false;
    for (const name of [...Object.keys(UNFINISHED_COMMANDS), 'MERGE_MSG', 'MERGE_MODE', 'sequencer'])
      rmSync(join(this.repository.gitDir, name), WHOLE);
    return true;
  }

  async findMoves(): Promise<Moves> {
    const { git, before, reflog } = this;
    const position = await positionOf(git).catch((error: unknown) => {
      // The agent has gone to a branch with no commit.
      if (reflog.ran('checkout', 'switch', 'update-ref')) return undefined;
      throw error;
    });
    if (!position) {
      await this.restoreHead();
      return { ...(await this.findMoves()), diverged: true };
    }
    const all = await stepsOf(git, 'HEAD');
    const known = all.findIndex(({ line }) => line === before.last_step);
    const steps = known < 0 ? all : all.slice(0, known);
    const agents = steps.filter(reflog.isAgents);
    const isUnexplained = agents.length === 0 && !same(position, before.position);
    const isForeign = ({ committer, message }: ReflogEntry) =>
      committer !== reflog.signature || /^(?:merge|pull)\b/.test(message);
    const isOnBranch = position.branch === before.position.branch;
    return {
      position,
      byUser: isUnexplained || steps.some((step) => !reflog.isAgents(step) && isMove(step)),
      mayHaveStashed: steps.some((step) => !reflog.isAgents(step) && !isMove(step)),
      diverged: !isOnBranch || !(await git.isAncestor(before.position.commit, position.commit)),
      visited: unique(agents.filter(isForeign).map(({ commit }) => commit)),
    };
  }

  /**
   * Restores the branches, tags and HEAD. With `anyDeleted`, a missing ref is restored even if no command of
   * the agent's is known to have deleted it.
   */
  async restoreTips(moves: Moves, anyDeleted: boolean): Promise<void> {
    const { git, before, reflog } = this;
    const found = await tipsOf(git);
    const mayHaveDeleted = anyDeleted || reflog.ran(DELETES_REF);
    for (const ref of Object.keys(before.tips))
      if (!found[ref] && mayHaveDeleted) await this.restoreDeleted(ref);
    if (!moves.byUser && !same(moves.position, before.position)) await this.restoreHead();
    for (const [ref, now] of Object.entries(await tipsOf(git)))
      if (now !== before.tips[ref]) await this.restoreMoved(ref, now, moves);
  }

  /**
   * Restores the list of stashes. Returns those that the agent may have applied to the files, and those that
   * the user has made since.
   */
  async restoreStashes(): Promise<{ taken: string[]; byUser: string[] }> {
    const { git, before, reflog } = this;
    const now = await stepsOf(git, STASH, MOST_STASHES);
    const old = before.stashes.map(({ commit }) => commit);
    const present = now.map(({ commit }) => commit);
    const usersNew = now.filter((step) => !old.includes(step.commit) && step.committer !== reflog.signature);
    const byUser = usersNew.map(({ commit }) => commit);
    if (!reflog.ran(CHANGES_STASHES)) return { taken: [], byUser };
    const dropped = old.filter((commit) => !present.includes(commit));
    if (!same(present, [...byUser, ...old])) {
      await git.text(['update-ref', '-d', STASH]);
      for (const { commit, message } of [...usersNew, ...before.stashes].reverse())
        await git.text(['update-ref', '--create-reflog', '-m', message, STASH, commit]);
    }
    if (dropped.length > 0) this.restored.push(dropped.length > 1 ? 'your stashes' : 'your stash');
    // A stash that is applied stays in the list, as does one that is popped with a conflict.
    const mayBeApplied = reflog.ran('stash apply', 'stash pop') ? old.slice(0, 3) : [];
    return { taken: unique([...dropped.slice(0, 10), ...mayBeApplied]), byUser };
  }

  private async restoreHead(): Promise<void> {
    const { branch, commit } = this.before.position;
    if (branch === 'HEAD') {
      await this.git.text(['update-ref', '--no-deref', ...REASON, 'HEAD', commit]);
      return;
    }
    await this.git.text(['update-ref', ...REASON, branch, commit]);
    await this.git.text(['symbolic-ref', ...REASON, 'HEAD', branch]);
  }

  private async restoreMoved(ref: string, now: string, moves: Moves): Promise<void> {
    const { git, reflog } = this;
    const then = this.before.tips[ref];
    const steps = await stepsOf(git, ref);
    const isInUse = moves.byUser && ref === moves.position.branch;
    // A tag has no reflog to show who changed it, so go by the agent's commands. A new tag is harmless, and
    // stays.
    const isAgents = steps[0] ? reflog.isAgents(steps[0]) : then !== undefined && reflog.ran(MOVES_REF);
    if (isAgents && !isInUse) {
      await git.text(then ? ['update-ref', ...REASON, ref, then, now] : ['update-ref', '-d', ref, now]);
      if (then) this.restored.push(describeRef(ref));
    } else if (then && steps.some(reflog.isAgents) && !(await git.isAncestor(then, now))) {
      this.stranded.push(then);
    }
  }

  private async restoreDeleted(ref: string): Promise<void> {
    const { git, before } = this;
    await git.text(['update-ref', ...REASON, ref, before.tips[ref] as string]);
    const section = `branch.${ref.replace('refs/heads/', '')}`;
    for (const setting of before.settings) {
      const [name = '', ...value] = setting.split('\n');
      if (name.replace(/\.[^.]+$/, '') === section)
        await git.text(['config', '--local', name, value.join('\n')]);
    }
    this.restored.push(describeRef(ref));
  }
}

const describeRef = (ref: string) =>
  ref.replace(/^refs\/heads\//, 'the branch ').replace(/^refs\/tags\//, 'the tag ');
