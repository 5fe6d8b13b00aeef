import { mkdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Backup, BackupManifest, Occasion } from '../../../adapters/backup/backup.js';
import { isPythonEnvironment } from '../../../adapters/copy/python-environment.js';
import { onDisk } from '../../../adapters/files/names.js';
import { statsOf } from '../../../adapters/files/read.js';
import { filesBelow } from '../../../adapters/files/walk.js';
import { findRepository } from '../../../adapters/git/git.js';
import { copyIndex, indexOf } from '../../../adapters/git/index-file.js';
import { readRefs } from '../../../adapters/git/refs.js';
import { isAbsent, isSubmodule } from '../../../adapters/git/tree.js';
import { isCheckedOut, specialEntriesIn } from '../../../adapters/git/untracked.js';
import type { Snapshots } from '../../../adapters/snapshot/snapshots.js';
import type { Context } from '../../../domain/context.js';
import {
  isBuildOutput,
  isCache,
  isInstalled,
  isProgramState,
  marksLiveFolder,
} from '../../../domain/run/local-files.js';
import { unique } from '../../../domain/text.js';
import { type ProjectFolder, topOf, withSnapshots } from '../project-folder.js';

/** An ignored folder with more files than this is saved whole, as links. */
const MOST_FILES = 2000;
const INTENT_FOLDER = /^(?:.*?\/)??\.intent(?=\/|$)/;
/**
 * The paths in `.intent/local/` that are not backed up. They belong to a running process, or hold backups or
 * the worktrees of an earlier version of intent.
 */
const UNSAVED_LOCAL = /^(?:backups|run\/(?:runner|worktrees)[^/]*|proof\/scratch)$/;

type Folder = BackupManifest['folders'][number];

export async function submoduleFolder(
  ctx: Context,
  outer: ProjectFolder,
  path: string,
): Promise<ProjectFolder> {
  const root = join(topOf(outer), path);
  return { root, workspace: outer.workspace, repository: await findRepository(root, ctx.env) };
}

/**
 * Decides how to back up a folder. Returns either the files to save one by one, or, for a folder that is
 * saved whole, the condition under which it is to be restored.
 */
async function contentsOf(top: string, path: string): Promise<string[] | Folder['when']> {
  const folder = join(top, path);
  if (isInstalled(path) || isPythonEnvironment(folder)) return 'damaged';
  if (isCache(path) || isBuildOutput(path) || isProgramState(path)) return 'gone';
  let isLive = false;
  const notesLiveFile = (file: string) => {
    isLive ||= marksLiveFolder(file);
    return isLive;
  };
  // Treat an unreadable folder as empty. It may belong to another user, as a container's volume does.
  const files = await filesBelow(folder, MOST_FILES, notesLiveFile).catch(() => []);
  if (isLive || files?.length === 0) return 'gone';
  return files?.map((file) => `${path}/${file}`) ?? 'incomplete';
}

/**
 * Saves the files and folders that no snapshot holds. Space is limited, so it saves single files before
 * folders, and installed packages before other folders.
 */
async function saveUnseen(
  backup: Backup,
  unseen: readonly string[],
): Promise<Pick<BackupManifest, 'local' | 'folders'>> {
  const single: string[] = [];
  const inFolders: string[] = [];
  const folders: Folder[] = [];
  for (const path of unseen) {
    const isFolder = statsOf(onDisk(join(backup.top, path)))?.isDirectory();
    const contents = isFolder ? await contentsOf(backup.top, path) : undefined;
    if (!contents) single.push(path);
    else if (Array.isArray(contents)) inFolders.push(...contents);
    else folders.push({ path, when: contents });
  }
  const files = [...single, ...inFolders];
  for (const path of files) backup.files.save(path, !isCache(path));
  folders.sort((a, b) => Number(a.when === 'gone') - Number(b.when === 'gone'));
  for (const { path } of folders) await backup.folders.save(path);
  return { local: files.filter((path) => backup.files.records.has(path)), folders };
}

/** Saves the specs and logs of each project in the repository, and this run's own notes. */
async function saveIntentFolders(backup: Backup, folders: readonly string[], own: string): Promise<string[]> {
  const paths: string[] = [];
  for (const folder of folders.filter((each) => statsOf(join(backup.top, each))?.isDirectory())) {
    const isTemporary = (name: string) => name === 'local' || /\.lock$|\.cue\.\d/.test(name);
    const files = await filesBelow(join(backup.top, folder), MOST_FILES, isTemporary);
    paths.push(...(files ?? []).map((file) => `${folder}/${file}`));
  }
  for (const path of paths) backup.files.save(path);
  if (statsOf(join(backup.top, own, 'local')))
    await backup.folders.save(`${own}/local`, (path) => UNSAVED_LOCAL.test(path));
  return paths.filter((path) => backup.files.records.has(path));
}

/** The files in a snapshot that are new or modified since the last commit. */
async function editedFiles(snapshots: Snapshots, tree: string): Promise<string[]> {
  const committed = (await snapshots.ofCommit('HEAD')) ?? (await snapshots.trees.empty());
  const changes = await snapshots.trees.changes(committed, tree);
  return changes
    .filter((change) => !isAbsent(change.after) && !isSubmodule(change))
    .map(({ fullPath }) => fullPath);
}

/** Saves all that an agent could destroy in a folder and its submodules. It only reads the user's files. */
export async function backUp(
  ctx: Context,
  folder: ProjectFolder,
  backup: Backup,
  occasion: Occasion,
  skips: (path: string) => boolean = () => false,
): Promise<void> {
  // The backup holds the project's secrets, so only its owner may read it.
  mkdirSync(backup.folder, { recursive: true, mode: 0o700 });
  const repository = folder.repository?.hasCommit ? folder.repository : undefined;
  if (repository) copyIndex(indexOf(repository), backup.index);
  const manifest = await withSnapshots(ctx, folder, async (snapshots) => {
    const git = repository && { refs: await readRefs(repository.git), staged: await snapshots.staged() };
    const { tree, leftOut } = await snapshots.take();
    const [edited, allIgnored, special] = await Promise.all([
      editedFiles(snapshots, tree),
      snapshots.ignored(),
      specialEntriesIn(snapshots.git),
    ]);
    const submodules = [...special.submodules.keys()].filter((path) => isCheckedOut(join(backup.top, path)));
    const links = submodules
      .map((path) => `${path}/.git`)
      .filter((path) => statsOf(join(backup.top, path))?.isFile());
    // Keep only the hidden files that exist. A sparse checkout also marks every file that it leaves out as
    // hidden.
    const hidden = special.hidden.filter((path) => statsOf(onDisk(join(backup.top, path))));
    const ignored = allIgnored.filter((path) => !INTENT_FOLDER.test(path));
    const unseen = [...ignored, ...leftOut, ...hidden, ...links];
    const own = `${snapshots.prefix}.intent`;
    const intentFolders = unique([own, ...allIgnored.flatMap((path) => INTENT_FOLDER.exec(path)?.[0] ?? [])]);
    const intent = await saveIntentFolders(backup, intentFolders, own);
    for (const path of edited) backup.files.save(path);
    const { local, folders } = await saveUnseen(
      backup,
      unseen.filter((path) => !skips(path)),
    );
    return {
      occasion,
      prefix: snapshots.prefix,
      tree,
      git,
      edited,
      ignored,
      hidden,
      unseen,
      local,
      folders,
      intent,
      submodules,
    };
  });
  for (const path of manifest.submodules) {
    const files = occasion.files.map((file) => relative(join(backup.top, path), join(folder.root, file)));
    await backUp(ctx, await submoduleFolder(ctx, folder, path), backup.ofSubmodule(path), {
      ...occasion,
      files,
      written: [],
    });
  }
  backup.seal(manifest);
}

/** The files and folders that an agent could destroy for good, since they could not be saved. */
export function unprotected({ manifest, files, folders }: Backup): string[] {
  return [
    ...manifest.local.filter((path) => !files.holds(path)),
    ...manifest.folders.filter(({ path }) => !folders.has(path)).map(({ path }) => path),
  ];
}
