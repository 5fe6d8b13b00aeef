// Puts a clone where a bug's story starts: the parent's source, with the tests of the fix.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { openClone } from '../replay-clone.js';
import { checkFor, isSource, isTest } from '../replay-tests.js';

const FILE_PATH = /[`'"]?[\w./-]*\w\.([cm]?[jt]sx?|pyi?)\b[`'"]?/g;

/** A killed run may leave git's locks behind. Two runs must therefore not share a clone. */
export function openAfterKill(project) {
  for (const lock of ['index.lock', 'HEAD.lock']) rmSync(join(project.dir, '.git', lock), { force: true });
  return openClone(project);
}

/** Gives what a case needs to know of the commit. The title does not give its files away. */
export function describeBug(project, clone, commit) {
  const { subject, changes } = clone.describe(commit.sha);
  const paths = changes.map(({ path }) => path);
  return {
    sha: commit.sha,
    title: subject.replace(FILE_PATH, '').replace(/\s+/g, ' ').trim(),
    check: commit.check ?? checkFor(project, changes),
    sources: paths.filter((path) => isSource(project, path)),
    tests: paths.filter((path) => isTest(project, path)),
  };
}

export function moveToBase(clone, bug) {
  rmSync(join(clone.dir, '.intent'), { recursive: true, force: true });
  clone.moveTo(`${bug.sha}^`);
  clone.take(bug.sha, bug.tests);
  clone.git('add', '--all');
  clone.git('commit', '--quiet', '--no-verify', '--no-gpg-sign', '-m', 'Add tests');
}
