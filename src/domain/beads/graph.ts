import { IntentError } from '../errors.js';

/** Throws an error that names the cycle, if the `requires` links hold one. */
export function assertAcyclic(requires: ReadonlyMap<string, readonly string[]>): void {
  const done = new Set<string>();
  for (const start of requires.keys()) {
    // The search uses an explicit stack and not recursion, since a plan can be one chain of thousands of
    // beads.
    const path = [{ id: start, next: 0 }];
    const onPath = new Set([start]);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const id = requires.get(top.id)?.[top.next];
      top.next += 1;
      if (id === undefined) {
        done.add(top.id);
        onPath.delete(top.id);
        path.pop();
      } else if (onPath.has(id)) {
        const ids = path.map((step) => step.id);
        throw new IntentError(
          'dependency_cycle',
          `The dependencies form a cycle: ${[...ids.slice(ids.indexOf(id)), id].join(' -> ')}.`,
          'Remove one of these from its `requires`.',
        );
      } else if (!done.has(id)) {
        onPath.add(id);
        path.push({ id, next: 0 });
      }
    }
  }
}

/** Gives a function that lists the beads which wait on a given bead, directly or not, the nearest first. */
export function holdsUp<B extends { session: string; id: string; waiting_on: string[] }>(open: readonly B[]) {
  const waiters = new Map<string, B[]>();
  for (const bead of open) {
    for (const id of bead.waiting_on) {
      const key = `${bead.session}/${id}`;
      const known = waiters.get(key) ?? [];
      known.push(bead);
      waiters.set(key, known);
    }
  }
  return (bead: B): B[] => {
    const held = new Set([bead]);
    for (const { session, id } of held)
      for (const next of waiters.get(`${session}/${id}`) ?? []) held.add(next);
    return [...held].slice(1);
  };
}
