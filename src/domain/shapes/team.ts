import * as v from 'valibot';
import { Count, listOf, Name, Positive, Seconds, Text, TextMap, Texts } from './common.js';

export const PRESETS = ['claude', 'codex', 'gemini', 'opencode', 'copilot'] as const;

/** The signal that ends a workflow. No handler may claim it. */
export const TERMINAL_SIGNAL = 'terminal';

export const Agent = v.strictObject({
  preset: v.optional(v.picklist(PRESETS)),
  /** A list is run as it is, and a string by the shell. Either way the brief arrives on stdin. */
  command: v.optional(v.union([Name, v.pipe(v.array(Text), v.minLength(1))])),
  /** Added to the preset's or the list's own arguments. */
  args: v.optional(Texts),
  env: v.optional(TextMap),
  /** The arguments that limit a `command` to the tools in `{tools}`. */
  limit_tools: v.optional(Texts),
  /** Its role, put at the top of every brief that it gets. */
  instructions: v.optional(Text),
  /** Who follows it when it gives no signal. */
  handoff: v.optional(Name),
  /** True when the workflow ends with it, unless it gives a signal. */
  terminal: v.optional(v.boolean()),
  /** The stronger agent that takes over a bead once this one has failed at it so many times. */
  escalate: v.optional(v.strictObject({ to: Name, after: v.optional(Positive, 2) })),
});

export const SignalHandler = v.strictObject({
  id: Name,
  name: v.optional(Name),
  signals: v.pipe(v.array(Name), v.minLength(1)),
  /** The agent that these signals hand the work to. */
  target: Name,
});

export const Routing = v.strictObject({
  handlers: listOf(SignalHandler),
  /** Handler ids in order of precedence, for a signal that several handlers take. */
  priority: listOf(Name),
  max_handoffs: v.optional(Count, 6),
});

/** The agents, and how work passes between them. */
export const Team = v.strictObject({
  /** The agent that starts each bead. */
  agent: v.optional(Name),
  /** The agent that reads each change against its task before the work is verified. */
  auditor: v.optional(Name),
  agents: v.optional(v.record(Name, Agent), () => ({})),
  routing: v.optional(Routing, () => ({})),
});

export const RunSettings = v.strictObject({
  max_attempts: v.optional(Positive, 5),
  agent_timeout_s: v.optional(Seconds, 1800),
  /**
   * The command that prepares each copy of the project. If it is left out, the install command that the scan
   * found is run where packages are missing. If it is empty, nothing is run.
   */
  setup: v.optional(Text),
  /** The ignored files that a copy needs beside `.env`, as patterns of the kind in `.gitignore`. */
  copy: listOf(Name),
  /**
   * Distinguishes projects that share one Redis. If it is left out, the repository's first commit is used.
   */
  queue_name: v.optional(Name),
});

export type Preset = (typeof PRESETS)[number];
export type Agent = v.InferOutput<typeof Agent>;
export type SignalHandler = v.InferOutput<typeof SignalHandler>;
export type Team = v.InferOutput<typeof Team>;
