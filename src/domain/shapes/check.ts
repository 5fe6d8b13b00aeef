import * as v from 'valibot';
import { BrowserExpect, BrowserStep } from './browser.js';
import { Count, Name, Seconds, Text, TextMap, Texts } from './common.js';

export const Role = v.picklist(['main', 'edge', 'guard']);

const HttpExpect = v.strictObject({
  status: v.optional(Count),
  /** Matches as a subset. */
  json: v.optional(v.unknown()),
  body_contains: v.optional(Texts),
  headers: v.optional(TextMap),
});

export const HttpStep = v.strictObject({
  method: Name,
  path: Name,
  headers: v.optional(TextMap),
  /** A string is sent as it is, anything else as JSON. */
  body: v.optional(v.unknown()),
  /** For a step before the last. Without it, any status under 400 passes. */
  expect: v.optional(HttpExpect),
  /** Name → a dotted path into the JSON reply, or `header.NAME`. Later steps use `${name}`. */
  capture: v.optional(TextMap),
});

const place = { cwd: v.optional(Name), env: v.optional(TextMap), timeout_s: v.optional(Seconds) };

const CommandExpect = v.strictObject({
  /** 0 unless given. */
  exit: v.optional(Count),
  /** Equals the trimmed stdout. */
  stdout: v.optional(Text),
  stdout_contains: v.optional(Texts),
  stderr_contains: v.optional(Texts),
});

/** `value` is a literal in the runner's language; `raises` is an error type. */
const CallExpect = v.strictObject({ value: v.optional(Text), raises: v.optional(Name) });
const FileExpect = v.strictObject({
  exists: v.optional(v.boolean()),
  /** True if the bead's work must change the file, or some file in the folder. The verdict tests this. */
  changed: v.optional(v.boolean()),
  contains: v.optional(Texts),
  /**
   * Patterns as a `.gitignore` has them. With these, `path` is a folder, and the other fields are about the
   * files in it that match.
   */
  matching: v.optional(v.pipe(Texts, v.minLength(1))),
});

const command = { kind: v.literal('command'), run: Name, expect: v.optional(CommandExpect, () => ({})) };
const http = {
  kind: v.literal('http'),
  steps: v.pipe(v.array(HttpStep), v.minLength(1)),
  expect: HttpExpect,
};
const browser = {
  kind: v.literal('browser'),
  steps: v.pipe(v.array(BrowserStep), v.minLength(1)),
  expect: BrowserExpect,
  /** How long a step waits for what it names, and how long `not_see` watches. */
  wait_s: v.optional(Seconds),
};
const call = {
  kind: v.literal('call'),
  call: Name,
  /** The imports for this call, in place of the spec's `imports`. */
  imports: v.optional(Texts),
  expect: CallExpect,
};
const file = { kind: v.literal('file'), path: Name, expect: v.optional(FileExpect, () => ({})) };
const tests = {
  kind: v.literal('tests'),
  /** The ids or keys of the beads whose tests are run. Without it, they are the tests that this bead's work writes. */
  of: v.optional(v.pipe(Texts, v.minLength(1))),
  expect: v.optional(v.strictObject({}), () => ({})),
};

const checkWith = <E extends v.ObjectEntries>(identity: E) =>
  v.variant('kind', [
    v.strictObject({ ...identity, ...command, ...place }),
    v.strictObject({ ...identity, ...http, ...place }),
    v.strictObject({ ...identity, ...call, ...place }),
    v.strictObject({ ...identity, ...file, ...place }),
    v.strictObject({ ...identity, ...browser, ...place }),
    v.strictObject({ ...identity, ...tests, ...place }),
  ]);

/** A hidden check is run like any other, but agents are not shown it until it has failed. */
const hidden = v.optional(v.boolean());

/**
 * Set on a check that an agent added to a bead which had one already. It must pass, but it does not count as
 * proof of the work.
 */
const from_agent = v.optional(v.boolean());

/** A check on a bead. */
export const Check = checkWith({ id: Name, role: Role, hidden, from_agent });
/** A check as a spec or a person gives it: it gets its id when it joins a bead. */
export const CheckDraft = checkWith({ id: v.optional(Name), role: v.optional(Role), hidden, from_agent });

export const CheckResult = v.object({
  id: Name,
  role: Role,
  /** What was run, as a person would type it. */
  command: Text,
  passed: v.boolean(),
  duration_ms: Count,
  expected: v.optional(Text),
  actual: v.optional(Text),
  exit_code: v.optional(v.pipe(v.number(), v.integer())),
  signal: v.optional(Text),
  timed_out: v.optional(v.boolean()),
  /** file:line in the project's own code. */
  location: v.optional(Text),
  /** The most relevant part of a failed check's output, with secrets masked. */
  output: v.optional(Text),
  /** The path of a failed browser check's screenshot, from the root of the checkout that ran it. */
  screenshot: v.optional(Text),
});

export type Role = v.InferOutput<typeof Role>;
export type HttpStep = v.InferOutput<typeof HttpStep>;
export type Check = v.InferOutput<typeof Check>;
export type CheckDraft = v.InferOutput<typeof CheckDraft>;
export type CheckResult = v.InferOutput<typeof CheckResult>;
