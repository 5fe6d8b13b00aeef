import { isCompleted, revisionOf, revisionsOf, type SessionState, trackOf } from '../beads/state.js';
import { namesPath } from '../checks/index.js';
import { fromRoot } from '../proof/recipes.js';
import type { Revision } from '../shapes/bead.js';
import type { Spec } from '../shapes/spec.js';
import { unique } from '../text.js';

const MOST_OWNERS = 3;

/** A path as an import would name it: without `./`, its extension or `/index`. */
export const moduleName = (path: string) =>
  path
    .replace(/^\.\//, '')
    .replace(/\.(?:[cm]?[jt]sx?|py|rb|rs|go)$/, '')
    .replace(/\/(?:index|__init__)$/, '');

/** The files that a bead names, or that its checks do. */
export function filesOf(bead: Pick<Revision, 'files' | 'checks'>): string[] {
  const checked = bead.checks.flatMap((check) => {
    if (check.role === 'guard') return [];
    if (namesPath(check)) return [fromRoot(check, check.path)];
    const words = check.kind === 'command' ? check.run.split(/[\s"':=]+/) : [];
    return words.filter((word) => /\w\.[a-z]{1,5}$/.test(word)).map((word) => fromRoot(check, word));
  });
  return unique([...bead.files, ...checked].map((path) => path.replace(/^\.\//, '')));
}

function push<T>(index: Map<string, T[]>, key: string, value: T): void {
  const list = index.get(key);
  if (list) list.push(value);
  else index.set(key, [value]);
}

/** The rest of the session and project, indexed once for all the failures of a run. */
export class SessionIndex {
  /** The beads that this run makes. */
  readonly created: Omit<Revision, 'revision'>[] = [];
  private readonly split = new Set<string | undefined>();
  private readonly owners = { finished: new Map<string, Revision[]>(), open: new Map<string, Revision[]>() };
  private readonly dependents = new Map<string, Revision[]>();
  private readonly byTitle = new Map<string, Omit<Revision, 'revision'>>();
  private readonly added = new Map<string, string[]>();

  constructor(
    readonly state: SessionState,
    readonly spec: Spec,
    readonly files: readonly string[],
    private readonly mint: () => string,
  ) {
    for (const bead of revisionsOf(state).filter(({ retired }) => !retired)) {
      const finished = isCompleted(state, bead.id);
      const skipped = trackOf(state, bead.id).last?.result === 'skipped';
      this.byTitle.set(bead.title, bead);
      this.split.add(bead.part_of);
      if (skipped) continue;
      for (const file of filesOf(bead))
        push(this.owners[finished ? 'finished' : 'open'], moduleName(file), bead);
      if (!finished) for (const id of bead.requires) push(this.dependents, id, bead);
    }
  }

  /**
   * A few other beads that name one of these files. Beads for files that come earlier in `files` come first.
   */
  ownersOf(which: 'finished' | 'open', files: readonly string[], except: Revision): Revision[] {
    const all = files.flatMap(
      (file) => this.owners[which].get(moduleName(file))?.slice(0, MOST_OWNERS + 1) ?? [],
    );
    return unique(all)
      .filter(({ id }) => id !== except.id)
      .slice(0, MOST_OWNERS);
  }

  /** The open beads that wait on this one, directly or not, up to a limit. */
  heldUpBy(id: string, most: number): Revision[] {
    const held = new Set(this.dependents.get(id)?.slice(0, most));
    for (const bead of held) {
      for (const next of this.dependents.get(bead.id)?.slice(0, most - held.size) ?? []) held.add(next);
    }
    return [...held];
  }

  /**
   * Records that one bead requires another. Returns false, and records nothing, if that would close a cycle.
   */
  link(id: string, required: string): boolean {
    const reached = new Set([required]);
    for (const at of reached) {
      for (const next of [...(revisionOf(this.state, at)?.requires ?? []), ...(this.added.get(at) ?? [])])
        reached.add(next);
    }
    if (!reached.has(id)) push(this.added, id, required);
    return !reached.has(id);
  }

  wasSplit = (id: string) => this.split.has(id);

  create(bead: Omit<Revision, 'revision' | 'id'>): Omit<Revision, 'revision'> {
    const made = { ...bead, id: this.mint() };
    this.created.push(made);
    this.byTitle.set(bead.title, made);
    return made;
  }

  /** The bead with this title, made now if the session has none. */
  provide = (bead: Omit<Revision, 'revision' | 'id'>) => this.byTitle.get(bead.title) ?? this.create(bead);
}
