import * as v from 'valibot';
import { CheckResult } from './check.js';
import { Count, LogName, Name, Positive, stamp, Text, TextMap, Texts } from './common.js';
import { Evidence } from './evidence.js';
import { Proof } from './proof.js';
import { RoutingDecision } from './routing.js';
import { Usage } from './usage.js';

export const RESULTS = ['success', 'failed', 'blocked', 'skipped'] as const;

const about = { ...stamp, bead_id: Name, revision: Positive, actor: Name };

const Tree = v.pipe(Text, v.regex(/^[0-9a-f]{40,64}$/));

/**
 * Maps the id of each check that ran to its end to the names of its failing tests, or to its command if it
 * failed as a whole.
 */
const Failing = v.record(v.string(), v.union([Texts, Text]));

/** How far a refused attempt got, for a later one to be compared with. */
export const Attempt = v.object({
  /** The snapshots before and after the work. Only the checkout that took them holds their files. */
  base: v.optional(Tree),
  tree: v.optional(Tree),
  failing: v.optional(Failing),
  /** The tests that failed before any work, in the same form. */
  failing_before: v.optional(Failing),
});

/** What accepted work changed, so that it can be shown, and found again in a commit. */
export const RecordedChange = v.object({
  /** The snapshots before and after the work. Only the checkout that took them holds their files. */
  base: Tree,
  tree: Tree,
  /**
   * The first few changed files, by their path from the top of the repository. Each value is the start of the
   * new blob's id, or is empty for a deleted file.
   */
  blobs: TextMap,
});

export const Report = v.object({
  ...about,
  result: v.picklist(RESULTS),
  reason: Text,
  executed_at: Name,
  duration_ms: Count,
  /** True when the bead's checks ran and passed, and nothing about the work is in doubt. */
  verified: v.boolean(),
  proof: v.optional(Proof),
  /**
   * Set on a report that is not a success. It is the key of the latest success that the report's writer had
   * seen, or empty if there was none. If a merge brings in a success that the writer had not seen, the report
   * does not undo it.
   */
  after_success: v.optional(Text),
  /** The ids of the hidden checks that failed. Agents are shown them from now on. */
  revealed: v.optional(Texts),
  /** A hash of the checks that the bead had. A success counts only while the bead's checks stay the same. */
  checks_digest: Name,
  checks: v.array(CheckResult),
  context: v.object({ goal: Text, behavior: Text, language: Name, framework: Name, commit: Text }),
  error: v.optional(v.object({ type: Name, message: Text, trace: v.optional(Text) })),
  evidence: v.optional(Evidence),
  attempt: v.optional(Attempt),
  change: v.optional(RecordedChange),
  /** The name of the whole log in `.intent/local/logs/`, in the checkout that made the report. */
  log: v.optional(LogName),
  /** What a person should know before trusting the result. */
  warnings: v.optional(Texts),
  /** With type `bead`, `details` is the blocker's id. */
  blocked_by: v.optional(v.object({ type: Name, details: Text, unblocks_when: Text })),
});

/** How the checks stood before any work. */
export const Baseline = v.object({
  ...about,
  at: Name,
  /** Main checks that already passed. */
  passing: Texts,
  suite: v.picklist(['passed', 'failed', 'none']),
});

export const Claim = v.object({ ...about, at: Name, expires_at: Name });
export const Release = v.object({ ...about, at: Name, reason: Text });
export const Waiver = v.object({ ...about, at: Name, reason: Name });
/** A person's statement that finished work is good. `report` is the key of the report that they approve. */
export const Approval = v.object({ ...about, at: Name, report: Name, reason: Text });
/** A person's statement that finished work is not good. It reopens the bead. */
export const Rejection = v.object({
  ...about,
  at: Name,
  /** The key of the success that it undoes. Empty if the bead had no current success. */
  report: Text,
  reason: Name,
  /** The blob ids of the rejected change, by path. Set only if they cover every file that it changed. */
  blobs: v.optional(TextMap),
  /** Set when the work was taken out of the files too. It names the revert commit, if one was needed. */
  reverted: v.optional(v.object({ commit: Text })),
});
export const Route = v.object({ ...about, at: Name, decision: RoutingDecision, note: v.optional(Text) });

/**
 * What the agents of one attempt in a run said and used. The attempt's report is the next record, unless the
 * result is `released`.
 */
export const AttemptRecord = v.object({
  ...about,
  at: Name,
  /** The attempt's token, which is also the name of its transcript. */
  token: Name,
  /** When its run started. The attempts of one run share it. */
  run: Name,
  agent: Name,
  result: v.picklist(['success', 'failed', 'released']),
  duration_ms: v.optional(Count),
  /** The last agent's closing words. */
  note: v.optional(Text),
  usage: v.optional(Usage),
});

/** The records of a feedback log, by the label that starts their line. */
export const FEEDBACK_KINDS = {
  feedback: Report,
  claim: Claim,
  baseline: Baseline,
  release: Release,
  waiver: Waiver,
  approval: Approval,
  rejection: Rejection,
  route: Route,
  attempt: AttemptRecord,
};

export type Result = (typeof RESULTS)[number];
export type Failing = v.InferOutput<typeof Failing>;
export type Attempt = v.InferOutput<typeof Attempt>;
export type RecordedChange = v.InferOutput<typeof RecordedChange>;
export type Rejection = v.InferOutput<typeof Rejection>;
export type Report = v.InferOutput<typeof Report>;
export type Baseline = v.InferOutput<typeof Baseline>;
export type Claim = v.InferOutput<typeof Claim>;
export type Waiver = v.InferOutput<typeof Waiver>;
export type AttemptRecord = v.InferOutput<typeof AttemptRecord>;
export type Route = v.InferOutput<typeof Route>;
