import * as v from 'valibot';
import { Revision } from './bead.js';
import { Count, Name, Seconds, Text, Texts } from './common.js';
import { Baseline, Report } from './feedback.js';
import { RoutingDecision } from './routing.js';
import { Spec } from './spec.js';
import { Team } from './team.js';
import { plainTerms, Terms } from './terms.js';
import { MEASURES, Usage } from './usage.js';

/** A git patch, in base64. */
const Patch = v.pipe(Text, v.regex(/^[A-Za-z0-9+/=]*$/));
export const Commit = v.pipe(Text, v.regex(/^[0-9a-f]{40,64}$/));

/** All that one attempt at a bead needs, wherever it runs. */
export const AttemptOrder = v.object({
  /** Names the attempt: in its job, its transcript and its commit. */
  token: v.pipe(Text, v.regex(/^\w[\w-]*$/)),
  session: Name,
  bead: Revision,
  /** The spec, without its behaviours. */
  spec: Spec,
  /** The brief, without its closing instructions, which depend on the agent. */
  brief: Text,
  team: Team,
  timeout_s: Seconds,
  /**
   * The default is for an order that an earlier version of intent left in the journal, which has no terms.
   */
  terms: v.optional(Terms, plainTerms),
  /** How many reports the bead had before this attempt. */
  track: v.object({ reports: Count }),
  /** The commit to start from. An attempt in the user's own tree has none. */
  base: v.optional(Commit),
  setup: v.optional(Text),
  /** The ignored files that its copy of the project needs, as patterns. */
  copy: v.optional(Texts),
  /** The unfinished work of the attempt before. */
  carry: v.optional(Patch),
  /** The dollars that are left of the run's --max-cost. */
  cost_left: v.optional(v.number()),
  /**
   * Set when the team's first agent has taken the bead over from the weaker agent `from`, which failed
   * `after` times.
   */
  takeover: v.optional(v.object({ from: Name, after: Count })),
});

/** What went wrong through no fault of the bead. */
export const Fault = v.object({
  code: Name,
  message: Text,
  fix: Text,
  /** When a rate limit ends, if the agent's service said so. */
  resets_at: v.optional(Text),
});

export const AttemptResult = v.object({
  /** The agent that started it. */
  agent: Name,
  baseline: v.optional(v.pick(Baseline, ['passing', 'suite'])),
  routes: v.array(v.object({ actor: Name, decision: RoutingDecision, note: Text })),
  /** The JSON text of each decision that an agent asked for. */
  questions: Texts,
  /** The last agent's closing words. */
  note: v.optional(Text),
  /** What all its agents used. */
  usage: v.optional(Usage),
  /**
   * Each agent that took a turn without reporting its cost or its tokens, with the measure that is missing.
   */
  unreported: v.optional(v.array(v.object({ agent: Name, measure: v.picklist(MEASURES) }))),
  /** What was wrong with an agent's INTENT_USAGE lines. */
  usage_warnings: v.optional(Texts),
  duration_ms: v.optional(Count),
  /** The outcome of judging the work. Missing if a question or a fault ended the attempt before that. */
  findings: v.optional(
    v.object({
      result: v.picklist(['success', 'failed']),
      ...v.partial(
        v.pick(Report, [
          'reason',
          'duration_ms',
          'verified',
          'proof',
          'checks',
          'error',
          'evidence',
          'attempt',
          'change',
          'log',
          'warnings',
        ]),
      ).entries,
    }),
  ),
  patch: v.optional(Patch),
  /** Set when a person must step in before the work can be judged or merged. It gives the reason. */
  held: v.optional(Text),
  fault: v.optional(Fault),
  /** The end of the transcript, from another machine. */
  transcript: v.optional(Text),
});

export type AttemptOrder = v.InferOutput<typeof AttemptOrder>;
export type Fault = v.InferOutput<typeof Fault>;
export type AttemptResult = v.InferOutput<typeof AttemptResult>;
/** What some agents' turns used, and what they left unreported. */
export type Spending = Pick<AttemptResult, 'usage' | 'unreported' | 'usage_warnings'>;
export type AttemptReport = NonNullable<AttemptResult['findings']>;
