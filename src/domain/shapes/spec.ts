import * as v from 'valibot';
import { CheckDraft } from './check.js';
import { Count, listOf, Name, Seconds, Text, Texts } from './common.js';

export const PROFILES = ['cli', 'api', 'library', 'ui', 'data', 'event', 'workflow'] as const;
export const Profile = v.picklist(PROFILES);

export const KINDS = ['feature', 'fix', 'refactor', 'test', 'docs', 'chore', 'manual'] as const;
/** The kind of a task decides what proves it. */
export const Kind = v.picklist(KINDS);

/**
 * What the scan finds of a project or a package. `language` and `framework` are "unknown" rather than a
 * guess.
 */
const findings = {
  language: v.optional(Name, 'unknown'),
  framework: v.optional(Name, 'unknown'),
  package_manager: v.optional(Name),
  test_runner: v.optional(Name),
  /** The test runner with the flags that the project gives it, ready for a file name. */
  runner_command: v.optional(Name),
  /** The runner of the tests in an `e2e` folder, where that is another one. */
  e2e_runner: v.optional(Name),
  test_command: v.optional(Name),
  lint_command: v.optional(Name),
  build_command: v.optional(Name),
  /** Installs the project's dependencies in a fresh checkout. */
  setup_command: v.optional(Name),
  test_dirs: v.optional(Texts),
  /** A test file's path with `{name}` for its subject, such as `test/{name}.test.js`. */
  test_pattern: v.optional(Name),
  /** The source folder whose subfolders are mirrored under the folder of `test_pattern`. */
  tests_mirror: v.optional(Name),
  workspaces: v.optional(Texts),
};

/** One package of a monorepo. Its paths and commands start from its own folder. */
export const Package = v.strictObject({
  /** Its folder, from the project's root. The root itself is `.`. */
  path: Name,
  /** The file in that folder that declares it. */
  manifest: v.optional(Name),
  name: v.optional(Name),
  /** How many source files it has, less those of the packages inside it. */
  sources: v.optional(Count),
  /** The folder of the workspace that declares its test runner. Its test commands then start from there. */
  tested_from: v.optional(Name),
  ...findings,
});

export const Codebase = v.strictObject({
  ...findings,
  /** Left out where the root is the only package. */
  packages: v.optional(v.array(Package)),
});

/** Where an imported behaviour came from. */
export const Source = v.strictObject({
  format: Name,
  id: Name,
  /** Its state in the other tool, when not simply open. */
  state: v.optional(v.picklist(['done', 'started', 'skipped'])),
  labels: v.optional(Texts),
});

/** Context rather than a behaviour: an interview's answer, or a passage of a plan. */
export const Note = v.strictObject({ topic: Name, text: Name });

/** A passage of a plan's design or requirements. A brief holds only those that concern its bead. */
export const Reference = v.strictObject({
  ...Note.entries,
  /** The document that holds it. */
  path: v.optional(Name),
});

export const Behavior = v.strictObject({
  /** Ties the behaviour to its bead. Left out, it is made from the name. */
  key: v.optional(Name),
  name: Name,
  kind: v.optional(Kind),
  description: v.optional(Text),
  why: v.optional(Text),
  /** The key of the behaviour that this is a part of. The brief gives that one's text as context. */
  parent: v.optional(Name),
  /** True for a behaviour that only confirms earlier work, and so may pass without changing anything. */
  checkpoint: v.optional(v.boolean()),
  /** With `output`, an example that becomes the main check. */
  input: v.optional(Text),
  output: v.optional(Text),
  /** Hides that example from agents until its check has failed once. */
  hidden: v.optional(v.boolean()),
  /** A command that must exit 0. */
  check: v.optional(Name),
  checks: v.optional(v.array(CheckDraft)),
  /** Commands found in an import. They are text until a person accepts one. */
  suggested_commands: v.optional(Texts),
  done_when: v.optional(Texts),
  files: v.optional(Texts),
  /** Prose, or `name: input -> output`, which also becomes a check. */
  edge_cases: v.optional(Texts),
  must_return: v.optional(Texts),
  must_not: v.optional(Texts),
  /** Keys of other behaviours. */
  requires: v.optional(Texts),
  effort: v.optional(Name),
  /** 0 comes first; 2 unless given. */
  priority: v.optional(Count),
  source: v.optional(Source),
});

export const Service = v.strictObject({
  setup: v.optional(Name),
  /** Must listen on `$PORT`. */
  start: Name,
  /** A path that answers once the service is up. Without it, an open port is enough. */
  ready: v.optional(Name),
  teardown: v.optional(Name),
  timeout_s: v.optional(Seconds),
});

export const Spec = v.strictObject({
  goal: Name,
  profile: v.optional(Profile, 'cli'),
  behaviors: v.array(Behavior),
  must_not: listOf(Text),
  edge_cases: listOf(Text),
  notes: listOf(Note),
  references: v.optional(v.array(Reference)),
  /** The path of the imported plan, and then those of the documents beside it. */
  documents: v.optional(Texts),
  /** The rules, and the topics of the notes, that the last import gave. The next import replaces those. */
  imported: v.optional(v.strictObject({ must_not: Texts, topics: Texts })),
  test_command: v.optional(Name),
  /** Runs once before a bead's checks. If it fails, that does not count as a failure of the bead. */
  setup: v.optional(Name),
  /** The Node or Python command that `call` checks go through. */
  runner: v.optional(Name),
  /** Import statements, or module names or paths, that a `call` check sees. */
  imports: v.optional(Texts),
  service: v.optional(Service),
  base_url: v.optional(Name),
  codebase: v.optional(Codebase, () => ({})),
});

export type Profile = v.InferOutput<typeof Profile>;
export type Kind = v.InferOutput<typeof Kind>;
export type Codebase = v.InferOutput<typeof Codebase>;
export type Package = v.InferOutput<typeof Package>;
export type Source = v.InferOutput<typeof Source>;
export type Behavior = v.InferOutput<typeof Behavior>;
export type Service = v.InferOutput<typeof Service>;
export type Note = v.InferOutput<typeof Note>;
export type Reference = v.InferOutput<typeof Reference>;
export type Spec = v.InferOutput<typeof Spec>;
