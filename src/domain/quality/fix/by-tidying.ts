// Proposals for moving, deleting and reworking code: its files change or are gone, and no test gets worse.
import { caseless } from '../../patterns.js';
import { baseName } from '../../proof/file-roles.js';
import type { CheckDraft } from '../../shapes/check.js';
import type { NamedFile } from './named-files.js';
import { type AnalysedBead, type ProjectFacts, type Proposal, writing } from './proposal.js';
import { changingUnplaced } from './usual-files.js';
import { essential, guardingSuite, implied, MOST_FILES, proposalOf } from './written-files.js';

const REMOVE_VERB = /delete|remove|drop|get rid of|replace|删除?|移除/;
const OUTDATED = /old|existing|unused|obsolete|legacy|deprecated/;
const REMOVES_FILE = caseless`^${REMOVE_VERB}(?: the)?(?: ${OUTDATED})?(?: file)? \`?([^\s\`]+?)\`?(?: file)?[.,]?(?:$|[ 、])`;
const REMOVES_FILES = /^(?:delete|remove)(?: \w+){0,2} files\W*$/i;
/** An item of a description that deletes one file and says no more. */
const DELETING_STEP = /^[ *-]*(?:delete|remove):? (?:file )?`?([^\s`]+)`?(?: file)?\.?$/gim;
const REMOVES = /^(?:delete|remove|retire|drop|get rid of|删|移除)/i;
const MENTIONS_REMOVAL = /(?:^|: )(?:delete|remove|retire|drop)\b/i;
const TAKEN_FROM = /\b(?:from|in|out of|update) \S*$/i;
const MOVES = /^(?:move|rename|relocate|create)\b/i;

const gone = ({ path }: NamedFile): CheckDraft => ({ kind: 'file', path, expect: { exists: false } });

/** The files that the task says to delete. */
function deletedBy({ bead, files }: AnalysedBead): NamedFile[] {
  const old = files.filter(({ state }) => state !== 'new');
  const called = (name?: string) =>
    old.find(({ path }) => name && (path === name || baseName(path) === name)) ?? [];
  if (REMOVES_FILES.test(bead.title)) return old.filter(({ state }) => state === 'present');
  const [lead = '', name] = REMOVES_FILE.exec(bead.title) ?? [];
  const inTitle = bead.title.startsWith('from ', lead.length) ? [] : [called(name)].flat();
  if (inTitle.length > 0 || !REMOVES.test(bead.title)) return inTitle;
  return [...bead.what.matchAll(DELETING_STEP)].flatMap(([, listed]) => called(listed));
}

function forDeletion(deleted: NamedFile[], task: AnalysedBead, project: ProjectFacts): Proposal {
  const tests = deleted
    .flatMap(({ path }) => project.layout.testsOf(path))
    .map((path) => implied(path, project));
  const fresh = essential(task.files).filter(({ state, isMain }) => state === 'new' && isMain);
  // Leave out the suite if a deleted file has tests of its own. They may be the last ones, and a suite that
  // runs no test fails.
  const suite = tests.length > 0 ? [] : guardingSuite(task, project);
  const checks = [...deleted.map(gone), ...fresh.map((file) => writing(file)), ...suite];
  return proposalOf(
    checks,
    [...deleted, ...tests],
    deleted.length > 1 ? 'the files are gone' : 'the file is gone',
  );
}

/** The files that the work must write. */
function writtenBy({ bead, files }: AnalysedBead): NamedFile[] {
  const needed = essential(files);
  const fresh = needed.filter(({ state }) => state === 'new');
  // After a move, the old paths are gone.
  if (MOVES.test(bead.title) && fresh.length > 0) return fresh;
  const old = needed.filter(({ state }) => state !== 'new');
  if (!MENTIONS_REMOVAL.test(bead.title)) return old;
  // A removal may delete any file but the one that it takes something out of.
  const stays = ({ path }: NamedFile) => TAKEN_FROM.test(bead.title.split(baseName(path), 1)[0] ?? '');
  return old.filter((file) => file.isMain && stays(file));
}

export function forTidying(task: AnalysedBead, project: ProjectFacts): Proposal {
  const deleted = deletedBy(task).slice(0, MOST_FILES);
  if (deleted.length > 0) return forDeletion(deleted, task, project);
  const written = writtenBy(task);
  const suite = guardingSuite(task, project);
  const reason = 'its files change, and no test gets worse';
  if (written.length > 0)
    return proposalOf([...written.map((file) => writing(file)), ...suite], written, reason);
  const unplaced = changingUnplaced(task);
  return unplaced.length > 0 ? { edit: { checks: [...unplaced, ...suite] }, reason } : { lacks: 'file' };
}
