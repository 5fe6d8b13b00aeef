import { splitExample } from '../checks/examples/index.js';
import { callsServer } from '../checks/index.js';
import { isTestFile } from '../proof/file-roles.js';
import type { CheckDraft } from '../shapes/check.js';
import type { Behavior, Profile, Spec } from '../shapes/spec.js';
import type { Answers } from './answers.js';
import { toBehaviors } from './behaviors.js';
import { languageName, newProject } from './new-project.js';
import { hasProject, type KnownFacts, likelyProfile } from './questions.js';
import { cannotBeChecked, lineCheck, mainChecks, vagueness } from './review.js';
import { ALL_TOPICS } from './rounds.js';

export interface DraftedSpec {
  spec: Spec;
  warnings: string[];
  /** Settings that came from the project rather than an answer. */
  assumed: Pick<Spec, 'runner' | 'imports' | 'service' | 'test_command'>;
}

const saysSomething = (answer: string) => !/^(?:none|no|nothing|n\/a|-)\.?$/i.test(answer.trim());
const edgeCases = (spec: Spec) => [
  ...spec.edge_cases,
  ...spec.behaviors.flatMap((each) => each.edge_cases ?? []),
];

function sharedContext(answers: Answers): Pick<Spec, 'notes' | 'must_not' | 'edge_cases'> {
  const context = {
    must_not: answers.must_not.filter(saysSomething),
    edge_cases: answers.edge_cases.filter(saysSomething),
    notes: [...answers.notes],
  };
  for (const { key, topic, into } of ALL_TOPICS) {
    for (const text of answers.topics[key] ?? []) {
      if (into === 'notes' || !saysSomething(text)) context.notes.push({ topic, text });
      else context[into].push(splitExample(text)?.name ? text : `${topic}: ${text}`);
    }
  }
  return context;
}

function checkKinds(spec: Spec): Set<CheckDraft['kind']> {
  const main = spec.behaviors.flatMap((behavior) => mainChecks(behavior, spec.profile));
  const edges = edgeCases(spec).flatMap((line) => lineCheck(line, spec.profile) ?? []);
  return new Set([...main, ...edges].map(({ kind }) => kind));
}

const needServer = (kinds: ReadonlySet<CheckDraft['kind']>) =>
  [...kinds].some((kind) => callsServer({ kind }));

/** The profile that the spec's examples suggest, or else the one that its framework does. */
function profileOf(spec: Spec): Profile {
  const kinds = checkKinds({ ...spec, profile: 'library' });
  if (kinds.has('browser')) return 'ui';
  if (kinds.has('http')) return 'api';
  return kinds.has('call') ? 'library' : likelyProfile(spec.codebase);
}

/** The first source file that a behaviour names, as something to import. */
function namedModule(behaviors: readonly Behavior[]): string[] | undefined {
  const files = behaviors.flatMap((behavior) => behavior.files ?? []);
  const file = files.find((path) => /\.(?:[cm]?[jt]s|py)$/.test(path) && !isTestFile(path));
  if (file === undefined) return undefined;
  const path = file.replace(/^\.\//, '');
  return [
    path.endsWith('.py')
      ? path.replace(/^src\/|(?:\/__init__)?\.py$/g, '').replaceAll('/', '.')
      : `./${path}`,
  ];
}

/** True for the languages in which a call check works without a `runner` setting. */
const hasUsualRunner = ({ codebase }: Spec) => /^(?:javascript|typescript|python)/i.test(codebase.language);

function assume(spec: Spec, known: KnownFacts): DraftedSpec['assumed'] {
  const kinds = checkKinds(spec);
  const imports = spec.imports ?? known.imports ?? namedModule(spec.behaviors);
  const isScript = !hasUsualRunner(spec) && imports?.some((entry) => /\.[cm]?js\b/.test(entry));
  const wanted = {
    test_command: spec.codebase.test_command,
    ...(kinds.has('call') && { runner: known.runner ?? (isScript ? 'node' : undefined), imports }),
    ...(needServer(kinds) && !spec.base_url && { service: known.service }),
  };
  return Object.fromEntries(
    Object.entries(wanted).filter(([key, value]) => value !== undefined && !(key in spec)),
  );
}

/** What the spec lacks for checks of these kinds to run. */
export function unrunnable(spec: Spec, kinds: ReadonlySet<CheckDraft['kind']>): string[] {
  return [
    kinds.has('call') &&
      !spec.imports &&
      'The calls have no module to come from. Add `imports: [./src/slug.js]`.',
    kinds.has('call') &&
      !spec.runner &&
      !hasUsualRunner(spec) &&
      'Calls run through Node or Python. Add `runner: node`, or give commands.',
    needServer(kinds) &&
      !spec.service &&
      !spec.base_url &&
      'The requests have no server. Add `service: npm start`, or a `base_url`.',
  ].filter((warning) => warning !== false);
}

function warningsFor(spec: Spec, answers: Answers): string[] {
  const { profile } = spec;
  const unchecked = spec.behaviors
    .filter((behavior) => mainChecks(behavior, profile).length === 0)
    .map(({ name, input, output }) =>
      input && output && !splitExample(name) ? `${name}: ${input} -> ${output}` : name,
    );
  const brokenEdges = edgeCases(spec).filter((line) => splitExample(line) && !lineCheck(line, profile));
  const vague = Object.entries({ goal: [spec.goal], ...answers.topics }).flatMap(([key, texts]) =>
    texts.flatMap((text) => vagueness(text) ?? []).map((reason) => `${key}: ${reason}`),
  );
  const missing = [
    ...unrunnable(spec, checkKinds(spec)),
    spec.codebase.language === 'unknown' &&
      'No project was found here. Answer `language` to get a bead that sets one up.',
  ];
  return [
    ...[...unchecked, ...brokenEdges].map((answer) => cannotBeChecked(answer, profile)),
    ...vague,
    ...missing.filter((warning) => warning !== false),
  ];
}

/** The spec that the answers describe. `previous` holds the behaviours of the spec that it replaces. */
export function buildSpec(
  answers: Answers,
  scanned: KnownFacts,
  previous: readonly Behavior[] = [],
): DraftedSpec {
  const { language, session, topics, profile, ...fields } = answers;
  const isNew = language !== undefined && !hasProject(scanned);
  const { known, setUp } = isNew ? newProject(scanned, { ...answers, language }) : { known: scanned };
  const stated = Object.entries(answers.codebase).filter(([, value]) => value !== 'unknown');
  const draft: Spec = {
    ...fields,
    ...sharedContext(answers),
    profile: profile ?? 'cli',
    behaviors: toBehaviors(answers.behaviors, previous, setUp),
    codebase: {
      ...known.codebase,
      ...(language && { language: languageName(language) }),
      ...Object.fromEntries(stated),
    },
  };
  draft.profile = profile ?? profileOf(draft);
  const assumed = assume(draft, known);
  const spec = { ...draft, ...assumed };
  const warnings = warningsFor(spec, answers);
  if (isNew && !setUp)
    warnings.push(`Answer \`test_command\` to get a bead that sets up a ${language} project.`);
  return { spec, assumed, warnings };
}
