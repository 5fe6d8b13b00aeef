import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Repository } from '../git/git.js';

const SHA256_LENGTH = 64;

function settingsFor({ commonDir }: Repository, commit: string): string {
  const quoted = (name: string) => JSON.stringify(join(commonDir, name));
  const isSha256 = commit.length === SHA256_LENGTH;
  return [
    // Share the user's Git LFS store. The copy can then read its content, and what the copy adds outlives it.
    `[lfs]\nstorage = ${quoted('lfs')}`,
    `[include]\npath = ${quoted('config')}`,
    `[core]\nrepositoryformatversion = ${Number(isSha256)}\nbare = false\nsparseCheckout = false\nfsmonitor = false`,
    isSha256 ? '[extensions]\nobjectformat = sha256\n' : '',
  ].join('\n');
}

/**
 * Makes a repository at `top` with a commit as its HEAD, and no files yet. It reads the user's objects and
 * settings, and has branches and tags of its own, so no git command in it can change the user's.
 */
export async function borrowRepository(
  source: Repository,
  top: string,
  borrowed: { commit: string; objects: string | undefined },
): Promise<Repository> {
  const [commit, refs] = await Promise.all([
    source.git.text(['rev-parse', '--verify', `${borrowed.commit}^{commit}`]),
    source.git.bytes([
      'for-each-ref',
      '--format=%(objectname) %(refname)',
      'refs/heads',
      'refs/tags',
      'refs/remotes',
    ]),
  ]);
  const gitDir = join(top, '.git');
  for (const folder of ['objects/info', 'refs', 'info']) mkdirSync(join(gitDir, folder), { recursive: true });
  const alternates = [join(source.commonDir, 'objects'), borrowed.objects].filter(Boolean);
  writeFileSync(join(gitDir, 'objects', 'info', 'alternates'), `${alternates.join('\n')}\n`);
  writeFileSync(join(gitDir, 'config'), settingsFor(source, commit));
  writeFileSync(join(gitDir, 'packed-refs'), refs);
  writeFileSync(join(gitDir, 'HEAD'), `${commit}\n`);
  for (const name of ['shallow', 'info/exclude', 'info/attributes'])
    if (existsSync(join(source.commonDir, name)))
      copyFileSync(join(source.commonDir, name), join(gitDir, name));
  return { git: source.git.with({}, top), prefix: source.prefix, gitDir, commonDir: gitDir, hasCommit: true };
}
