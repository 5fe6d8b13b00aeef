import { exampleToCheck, splitExample } from '../checks/examples/index.js';
import { criterionOf, namesPath, toCheck, withChecks } from '../checks/index.js';
import { IntentError, nearMatches } from '../errors.js';
import { fromRoot } from '../proof/recipes.js';
import type { BeadContent } from '../shapes/bead.js';
import type { Check } from '../shapes/check.js';
import type { Behavior, Profile, Spec } from '../shapes/spec.js';
import { digest, oneLine, slug, unique } from '../text.js';
import { assertAcyclic } from './graph.js';

export const MAX_BEHAVIORS = 20_000;
export const DEFAULT_PRIORITY = 2;

export type ResolvedBehavior = Behavior & { key: string; requires: string[] };

function giveKeys(behaviors: readonly Behavior[]): (Behavior & { key: string })[] {
  const taken = new Set<string>();
  for (const { key } of behaviors) {
    if (key === undefined) continue;
    if (taken.has(key)) {
      throw new IntentError(
        'duplicate_key',
        `Two behaviours have the key "${key}".`,
        'Give each its own key.',
      );
    }
    taken.add(key);
  }
  const uses = new Map<string, number>();
  return behaviors.map((behavior) => {
    if (behavior.key !== undefined) return { ...behavior, key: behavior.key };
    const stem = slug(behavior.name) || digest(behavior.name);
    let key = stem;
    while (taken.has(key)) {
      uses.set(stem, (uses.get(stem) ?? 1) + 1);
      key = `${stem}-${uses.get(stem)}`;
    }
    taken.add(key);
    return { key, ...behavior };
  });
}

/** Gives every behaviour a key, and turns each `requires` (a key, a name or a position) into a key. */
export function resolveSpec(spec: Spec): Omit<Spec, 'behaviors'> & { behaviors: ResolvedBehavior[] } {
  if (spec.behaviors.length > MAX_BEHAVIORS) {
    const message = `The spec has ${spec.behaviors.length} behaviours; the limit is ${MAX_BEHAVIORS}.`;
    throw new IntentError('too_large', message, 'Split it into several sessions.');
  }
  const keyed = giveKeys(spec.behaviors);
  const keys = new Set(keyed.map(({ key }) => key));
  const aliases = new Map([
    ...keyed.map(({ key }, index) => [String(index + 1), key] as const),
    ...keyed.toReversed().map(({ key, name }) => [name.trim().toLowerCase(), key] as const),
    ...keyed.map(({ key }) => [key.toLowerCase(), key] as const),
  ]);
  const resolve = (behavior: Behavior, reference: string) => {
    const key = keys.has(reference) ? reference : aliases.get(reference.trim().toLowerCase());
    if (key !== undefined) return key;
    const near = nearMatches(reference, keys);
    throw new IntentError(
      'unknown_requirement',
      `"${oneLine(behavior.name)}" requires "${reference}", which is not a behaviour of the spec.`,
      near.length > 0
        ? `Did you mean ${near.join(' or ')}?`
        : 'Use the key, name or position of a behaviour.',
    );
  };
  const behaviors = keyed.map((behavior) => ({
    ...behavior,
    requires: unique((behavior.requires ?? []).map((reference) => resolve(behavior, reference))),
  }));
  assertAcyclic(new Map(behaviors.map(({ key, requires }) => [key, requires])));
  return { ...spec, behaviors };
}

export function checkFromExample(text: string, profile: Profile) {
  const example = splitExample(text);
  return example && exampleToCheck(example, profile);
}

function checksOf(behavior: Behavior, profile: Profile): Check[] {
  const { input, output, check, checks = [], edge_cases = [] } = behavior;
  const example = input !== undefined && output !== undefined && exampleToCheck({ input, output }, profile);
  if (example && behavior.hidden) example.hidden = true;
  const edges = edge_cases.flatMap((text) => checkFromExample(text, profile) ?? []);
  return withChecks(
    [],
    [
      ...(example ? [toCheck(example)] : []),
      ...(check ? [toCheck({ kind: 'command', run: check, expect: {} })] : []),
      ...checks.map((draft) => toCheck(draft)),
      ...edges.map((draft) => toCheck({ ...draft, role: 'edge' })),
    ],
  );
}

const SOURCE_FILE = /^[\w.][\w./-]*\.(?:[cm]?[jt]sx?|py|go|rs|java|rb|exs?|gleam|sh)$/;

/** The source files that the checks name, such as the script that a command runs. */
export function filesIn(checks: readonly Check[]): string[] {
  return checks.flatMap((check) => {
    if (namesPath(check)) return [fromRoot(check, check.path)];
    const words = check.kind === 'command' ? check.run.split(/\s+/) : [];
    return words.filter((word) => SOURCE_FILE.test(word)).map((word) => fromRoot(check, word));
  });
}

function effortFor(size: number): BeadContent['effort'] {
  if (size <= 4) return 'small';
  return size <= 9 ? 'medium' : 'large';
}

/** A bead's content from a behaviour. `requires` is passed through as it is. */
export function contentFrom(behavior: Behavior, spec: Spec, sharedEdges: readonly string[]): BeadContent {
  const checks = checksOf(behavior, spec.profile);
  const main = checks.filter(({ role }) => role === 'main');
  const files = behavior.files?.length ? behavior.files : unique(filesIn(main));
  const size = checks.length + files.length + (behavior.done_when?.length ?? 0);
  return {
    title: behavior.name,
    kind: behavior.kind,
    checkpoint: behavior.checkpoint,
    what: behavior.description || behavior.name,
    why: behavior.why || spec.goal,
    goal: spec.goal,
    checks,
    done_when: behavior.done_when?.length ? behavior.done_when : main.map(criterionOf),
    files,
    edge_cases: unique([...(behavior.edge_cases ?? []), ...sharedEdges]),
    input_example: behavior.input ?? '',
    output_example: behavior.output ?? '',
    must_return: behavior.must_return ?? (behavior.output ? [behavior.output] : []),
    must_not: unique([...(behavior.must_not ?? []), ...spec.must_not]),
    requires: behavior.requires ?? [],
    effort: behavior.effort ?? effortFor(size),
    priority: behavior.priority ?? DEFAULT_PRIORITY,
    codebase: { language: spec.codebase.language, framework: spec.codebase.framework },
    ...(behavior.suggested_commands?.length && { suggested_commands: behavior.suggested_commands }),
    ...(behavior.source && { source: behavior.source }),
  };
}

/** The spec's top-level edge cases that are prose, and so belong to every bead. */
export function sharedEdgesOf(spec: Spec): string[] {
  return spec.edge_cases.filter((text) => !checkFromExample(text, spec.profile));
}

/** What the spec asks for, one entry a bead, in order. `requires` holds keys. */
export function wantedBeads(spec: Spec): { key: string; content: BeadContent }[] {
  const { behaviors } = resolveSpec(spec);
  const keys = behaviors.filter(({ source }) => source?.state !== 'skipped').map(({ key }) => key);
  const edges = new Map<string, ResolvedBehavior>();
  for (const text of unique(spec.edge_cases)) {
    const example = splitExample(text);
    if (!example || !exampleToCheck(example, spec.profile)) continue;
    const { input, output, name = `Edge case: ${oneLine(input, 80)}` } = example;
    const stem = `edge-${digest(input)}`;
    const key = edges.has(stem) ? `${stem}-${digest(text)}` : stem;
    edges.set(key, { key, name, input, output, requires: keys });
  }
  const shared = sharedEdgesOf(spec);
  return [...behaviors, ...edges.values()].map((behavior) => ({
    key: behavior.key,
    content: contentFrom(behavior, spec, shared),
  }));
}
