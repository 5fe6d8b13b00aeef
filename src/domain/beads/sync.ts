import { lostChecks } from '../checks/index.js';
import { withRestatedChecks } from '../import/restate.js';
import { bypassRemoved, isRemoved } from '../replan/removal.js';
import type { BeadContent, Revision } from '../shapes/bead.js';
import type { Spec } from '../shapes/spec.js';
import type { BeadChange, BeadHeads, Head } from '../store/bead-log.js';
import { same } from '../text.js';
import { wantedBeads } from './generate.js';
import { assertAcyclic } from './graph.js';
import { idMinter } from './ids.js';
import { changedFields, contentOf, mergeContent } from './merge.js';

type WantedBeads = ReturnType<typeof wantedBeads>;

/**
 * Pairs each bead that the spec asks for with an existing bead: by key, or else by an unchanged title or
 * example.
 */
function match(wanted: WantedBeads, heads: BeadHeads): Map<string, Head> {
  const pairs = new Map<string, Head>();
  const free = new Set(Object.values(heads).filter(({ bead }) => bead.key !== undefined));
  const pairBy = (mark: (key: string | undefined, content: BeadContent) => string | undefined) => {
    const candidates = new Map(
      [...free].toReversed().map((head) => [mark(head.bead.key, head.spec_value ?? head.bead), head]),
    );
    for (const { key, content } of wanted) {
      const name = pairs.has(key) ? undefined : mark(key, content);
      const head = name ? candidates.get(name) : undefined;
      if (!head || !free.has(head)) continue;
      free.delete(head);
      pairs.set(key, head);
    }
  };
  pairBy((key) => key);
  // Imported tasks are never matched by title: they have ids of their own, and their titles often repeat.
  pairBy((_key, { title, source }) => (source ? undefined : title));
  pairBy((_key, { input_example }) => input_example);
  return pairs;
}

/** The bead's `loosened` list, with a new entry if changing it to `after` drops or alters any check. */
export function noteLoosening(before: Revision, after: BeadContent, reason: string): Revision['loosened'] {
  const checks = lostChecks(before.checks, after.checks).map(({ id }) => id);
  if (checks.length === 0) return before.loosened;
  return [...(before.loosened ?? []), { revision: before.revision + 1, checks, reason }].slice(-10);
}

/** Gives a list of requirements without the beads that have left the plan. */
type Relink = (requires: readonly string[]) => string[];

function follow(head: Head, key: string, content: BeadContent, relink: Relink): BeadChange | undefined {
  const { bead } = head;
  const base = head.spec_value ?? contentOf(bead);
  // A bead that a person removed stays removed. Its `requires` is left as it is, because the beads that
  // required it inherit those requirements.
  const { removed } = bead;
  const stale = !removed && (bead.retired || !same(relink(bead.requires), bead.requires));
  if (changedFields(base, content).length === 0 && bead.key === key && !stale) return undefined;
  const merged = withRestatedChecks(bead, mergeContent(base, bead, content));
  return {
    bead: {
      ...merged,
      requires: removed ? merged.requires : relink(merged.requires),
      id: bead.id,
      key,
      retired: removed ? true : undefined,
      removed,
      origin: { kind: 'spec' },
      lesson: bead.lesson,
      loosened: noteLoosening(bead, merged, 'the spec was edited'),
    },
    spec_value: content,
  };
}

/** The revisions that bring a session's beads in line with its spec. None if they already are. */
export function planSync(session: string, spec: Spec, heads: BeadHeads, random: () => number): BeadChange[] {
  const wanted = wantedBeads(spec);
  const pairs = match(wanted, heads);
  const all = Object.values(heads).map(({ bead }) => bead);
  const mint = idMinter(session, heads, random, !all.some(({ key }) => key !== undefined));
  const ids = new Map(
    wanted.map(({ key, content }) => [key, pairs.get(key)?.bead.id ?? mint(content.source?.id)]),
  );
  const live = new Set(ids.values());
  const gone = new Set(all.filter(({ id, key }) => key !== undefined && !live.has(id)).map(({ id }) => id));
  const relink: Relink = (requires) => bypassRemoved(heads, requires).filter((id) => !gone.has(id));

  const changes = wanted.flatMap(({ key, content: byKey }): BeadChange | [] => {
    const content = { ...byKey, requires: byKey.requires.flatMap((required) => ids.get(required) ?? []) };
    const head = pairs.get(key);
    if (head) return follow(head, key, content, relink) ?? [];
    const requires = relink(content.requires);
    const id = ids.get(key) as string;
    return { bead: { ...content, requires, id, key, origin: { kind: 'spec' } }, spec_value: content };
  });
  const isMislinked = ({ id, requires }: Revision) =>
    !isRemoved(heads, id) && !same(relink(requires), requires);
  for (const { bead, spec_value } of Object.values(heads)) {
    if (gone.has(bead.id) && !bead.retired) {
      const origin = { kind: 'spec', reason: 'its behaviour left the spec' } as const;
      changes.push({ bead: { ...bead, retired: true, origin }, spec_value });
    } else if (bead.key === undefined && isMislinked(bead)) {
      const origin = { kind: 'spec', reason: 'a bead that it required left the plan' } as const;
      changes.push({ bead: { ...bead, requires: relink(bead.requires), origin } });
    }
  }
  const after = [...all, ...changes.map(({ bead }) => bead)];
  assertAcyclic(new Map(after.map(({ id, requires, retired }) => [id, retired ? [] : requires])));
  return changes;
}
