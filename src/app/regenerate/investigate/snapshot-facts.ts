// Facts that can be read from the snapshots without running anything: what each attempt changed, and which
// functions call the changed code.
import { changedFunctions, isSource } from '../../../domain/proof/change.js';
import { isCodeFile, isTestFile } from '../../../domain/proof/file-roles.js';
import type { FailureCase } from '../../../domain/regenerate/case.js';
import { editOf, holdsCode, hunksOf } from '../../../domain/regenerate/hunks.js';
import type { Investigation, PlacedHunk } from '../../../domain/regenerate/investigation.js';
import type { Frame } from '../../../domain/shapes/evidence.js';
import { unique } from '../../../domain/text.js';
import { type FailedProject, filesChanged } from './failed-project.js';

const MOST = { functions: 3, files: 30, callers: 4, edits: 100 };

/**
 * Each of the consecutive failed attempts, with the edits that it made since the previous one. Edits to
 * source files are listed first.
 */
export async function attemptsOf(
  project: FailedProject,
  { earlier, report }: FailureCase,
): Promise<Investigation['attempts']> {
  const { observer } = project.tools;
  const attempts: Investigation['attempts'] = {};
  let previous: { tree?: string | undefined; files: string[] } | undefined;
  for (const { key, attempt: stored, proof } of earlier.length > 0 ? [...earlier, report] : []) {
    const attempt = stored ?? observer.baselines.attemptOf(key);
    const changed = await filesChanged(observer, previous ? previous.tree : attempt?.base, attempt?.tree);
    // Keep only the files that this attempt or the previous one changed, since other beads' work may have
    // arrived between the two.
    const own = [...(proof?.files ?? []), ...(previous?.files ?? [])];
    const files = changed?.filter(({ path }) => !proof || own.includes(path));
    const hunks = files?.toSorted((a, b) => Number(isSource(b)) - Number(isSource(a))).flatMap(hunksOf);
    attempts[key] = { ...attempt, edits: hunks?.filter(holdsCode).slice(0, MOST.edits).map(editOf) };
    previous = { tree: attempt?.tree, files: proof?.files ?? [] };
  }
  return attempts;
}

/** The hunks that removed or changed lines of the files that the verdict named. */
export function testEditsOf(project: FailedProject, { evidence }: FailureCase): PlacedHunk[] {
  const files = project.changed?.filter(({ path }) => evidence.files.includes(path)) ?? [];
  const hunks = files.flatMap(hunksOf).filter(holdsCode);
  const changing = hunks.filter(({ removed }) => removed.length > 0);
  return (changing.length > 0 ? changing : hunks).slice(0, MOST.edits).map(editOf);
}

export function functionsChanged(project: FailedProject): (Frame & { isNew: boolean })[] {
  return changedFunctions(project.changed?.filter(isSource) ?? []).map(({ file, outline, isNew }) => ({
    file: file.path,
    line: outline.line,
    function: outline.name || undefined,
    isNew,
  }));
}

/**
 * The functions that call a name. Only the name is compared, so callers of another function with that name
 * are included.
 */
async function placesCalling(project: FailedProject, name: string): Promise<Frame[]> {
  const { snapshots } = project.tools.observer;
  const holding = (await snapshots.filesHolding([name])).map(snapshots.fromRoot);
  const paths = unique([...(project.changed ?? []).map(({ path }) => path), ...holding]);
  const call = new RegExp(`(?<![\\w$])${name.replaceAll('$', '\\$')}\\s*\\(`);
  const places = new Map<string, Frame>();
  for (const file of paths.filter((path) => isCodeFile(path) && !isTestFile(path)).slice(0, MOST.files)) {
    const source = await project.sourceOf(file);
    for (const line of source?.linesMatching(call) ?? []) {
      const caller = source?.functionAt(line);
      const key = `${file}:${caller?.start ?? line}`;
      const isOwnBody = caller?.name.split('.').at(-1) === name;
      if (source?.holdsCode(line) && !isOwnBody && !places.has(key))
        places.set(key, { file, line, function: caller?.name || undefined });
    }
  }
  return [...places.values()];
}

export async function callersOf(
  project: FailedProject,
  changed: readonly Frame[],
): Promise<Investigation['callers']> {
  const names = unique(changed.flatMap((frame) => /[\w$]+$/.exec(frame.function ?? '')?.[0] ?? []));
  const callers: Investigation['callers'] = [];
  // Skip constructors and methods such as `__init__`. The language calls them implicitly, so a search for
  // their names would not find their callers.
  const called = names.filter((name) => !/^(?:__\w+__|constructor)$/.test(name));
  for (const name of called.slice(0, MOST.functions)) {
    const places = await placesCalling(project, name);
    const shown = places.slice(0, MOST.callers);
    if (shown.length > 0) callers.push({ name, places: shown, more: places.length - shown.length });
  }
  return callers;
}
