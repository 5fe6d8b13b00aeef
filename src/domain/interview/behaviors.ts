import { splitExample } from '../checks/examples/index.js';
import { badAnswers } from '../conform.js';
import { nearMatches } from '../errors.js';
import type { Behavior } from '../shapes/spec.js';
import { oneLine, slug, unique } from '../text.js';
import type { Answers } from './answers.js';

type Keyed = Behavior & { key: string };

function named(given: Answers['behaviors'][number], index: number): Behavior {
  const { name, input, output } = given;
  const example = name !== undefined && input === undefined && output === undefined && splitExample(name);
  if (example) return { ...given, ...example, name: example.name ?? name };
  if (name !== undefined) return { ...given, name };
  if (input !== undefined && output !== undefined) return { name: `${input} -> ${output}`, ...given };
  throw badAnswers(`Behaviour ${index + 1} has no name.`, 'Give it a name, or an input and an output.');
}

/**
 * Gives each behaviour a key. It reuses the key of a previous behaviour with the same name, or else of one
 * with the same example or check.
 */
function withKeys(behaviors: Behavior[], previous: readonly Behavior[], reserved: string[]): Keyed[] {
  const keys = behaviors.map(({ key }) => key);
  const taken = new Set([...reserved, ...keys]);
  for (const field of ['name', 'input', 'check'] as const) {
    const earlier = new Map(previous.map((old) => [old[field]?.toLowerCase(), old.key]));
    earlier.delete(undefined);
    behaviors.forEach((behavior, index) => {
      const key = earlier.get(behavior[field]?.toLowerCase());
      if (keys[index] !== undefined || taken.has(key)) return;
      keys[index] = key;
      taken.add(key);
    });
  }
  return behaviors.map((behavior, index) => {
    const base = slug(behavior.name) || 'behavior';
    let key = keys[index] ?? base;
    for (let count = 2; keys[index] === undefined && taken.has(key); count++) key = `${base}-${count}`;
    taken.add(key);
    return { key, ...behavior };
  });
}

function requiredKey(reference: string, from: Keyed, all: Keyed[]): string {
  const wanted = reference.trim().toLowerCase();
  const byName = all.filter(({ name }) => name.toLowerCase() === wanted);
  const found =
    (/^\d+$/.test(wanted) ? all[Number(wanted) - 1] : undefined) ??
    (byName.length > 1 ? undefined : (byName[0] ?? all.find(({ key }) => key.toLowerCase() === wanted)));
  if (found) return found.key;
  const names = all.map(({ name }) => name);
  const [near] = byName.length > 1 ? [] : nearMatches(reference, names);
  const howMany = byName.length > 1 ? 'more than one' : 'no';
  const guess = near ? `Did you mean "${near}"? ` : '';
  throw badAnswers(
    `"${oneLine(from.name, 60)}" requires "${oneLine(reference, 60)}", which names ${howMany} behaviour.`,
    `${guess}Give a behaviour's name, or its position from 1 to ${all.length}.`,
  );
}

/**
 * Converts the answers to a spec's behaviours. If `first` is given, it is put at the start and all the others
 * require it.
 */
export function toBehaviors(
  given: Answers['behaviors'],
  previous: readonly Behavior[],
  first?: Keyed,
): Behavior[] {
  const before = first ? [first.key] : [];
  const all = withKeys(given.map(named), previous, before);
  const linked = all.map((behavior) => {
    const own = (behavior.requires ?? []).map((reference) => requiredKey(reference, behavior, all));
    const requires = unique([...before, ...own]);
    return requires.length > 0 ? { ...behavior, requires } : behavior;
  });
  return first ? [first, ...linked] : linked;
}
