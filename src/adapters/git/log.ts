// Reads the recent history of the branch, for a review.
import { IntentError } from '../../domain/errors.js';
import { oneLine } from '../../domain/text.js';
import type { Repository } from './git.js';

const MOST_MESSAGES = 50_000;
const MOST_DIFFS = 5000;

function logArguments({ prefix }: Repository, since: Date, options: readonly string[]): string[] {
  const seconds = Math.max(0, Math.floor(since.getTime() / 1000));
  const project = prefix === '' ? [] : [prefix];
  const start = ['--literal-pathspecs', 'log', '--no-show-signature', '-z', `--max-age=${seconds}`];
  return [...start, ...options, 'HEAD', '--', ...project];
}

/** The commits that a run has made since a time, newest first. */
export async function runCommits(repository: Repository, since: Date) {
  const options = ['--grep=^Intent-Attempt: ', `--max-count=${MOST_MESSAGES}`, '--format=%H %B'];
  const entries = await repository.git.fields(logArguments(repository, since, options));
  return entries.map((entry) => {
    const space = entry.indexOf(' ');
    return { commit: entry.slice(0, space), message: entry.slice(space + 1) };
  });
}

/** A file as one commit left it. */
export interface CommittedFile {
  commit: string;
  /** The commit's author time in ms, which a rebase preserves. */
  time: number;
  fullPath: string;
  /** Empty if the commit deleted the file. */
  blob: string;
}

/** What each commit since a time did to each file, newest first. */
export async function committedFiles(repository: Repository, since: Date): Promise<CommittedFile[]> {
  const options = ['--raw', '--root', '--no-renames', '--no-abbrev', `--max-count=${MOST_DIFFS}`];
  const fields = await repository.git.fields(
    logArguments(repository, since, [...options, '--format=%H %at']),
  );
  const files: CommittedFile[] = [];
  let commit = '';
  let time = 0;
  for (let at = 0; at < fields.length; at += 1) {
    const words = (fields[at] ?? '').trim().split(' ');
    const [first = '', second = '', , blob = '', letter] = words;
    if (!first.startsWith(':')) {
      commit = first;
      time = Number(second) * 1000;
      continue;
    }
    at += 1;
    files.push({
      commit,
      time,
      fullPath: (fields[at] ?? '').toWellFormed(),
      blob: letter === 'D' ? '' : blob,
    });
  }
  return files;
}

/** The part of the branch that a ref does not hold. */
export interface Range {
  /** The ref's commit. */
  start: string;
  /** The commit at which the branch left the ref. Empty if a shallow clone does not reach back so far. */
  mergeBase: string;
  commits: ReadonlySet<string>;
}

export async function rangeSince({ git }: Repository, ref: string): Promise<Range> {
  const found = await git.attempt(['rev-parse', '--verify', '-q', '--end-of-options', `${ref}^{commit}`]);
  const start = found.stdout.toString().trim();
  if (!found.ok || !/^[0-9a-f]+$/.test(start)) {
    const fix =
      'Give a branch, a tag or a commit, such as main or origin/main. A shallow clone has to fetch it first.';
    throw new IntentError('bad_ref', `Git knows no commit called "${oneLine(ref, 100)}".`, fix);
  }
  const [commits, mergeBase] = await Promise.all([
    git.lines(['rev-list', `${start}..HEAD`, '--']),
    git.attempt(['merge-base', start, 'HEAD']),
  ]);
  return { start, mergeBase: mergeBase.stdout.toString().trim(), commits: new Set(commits) };
}
