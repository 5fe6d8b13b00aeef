import * as v from 'valibot';
import { teamProblems } from '../routing/team.js';
import { ChatConfig } from './chat.js';
import { Count, FORMAT_VERSION, listOf, Name } from './common.js';
import { RunSettings, Team } from './team.js';

export const DEFAULT_BUDGET_S = 120;

const Budget = v.pipe(v.number(), v.minValue(0), v.maxValue(86_400));

const Settings = v.strictObject({
  version: v.optional(v.literal(FORMAT_VERSION)),
  threshold: v.optional(v.pipe(Count, v.maxValue(100)), 80),
  claim_minutes: v.optional(v.pipe(v.number(), v.minValue(0.001), v.maxValue(525_600)), 60),
  /** Commands that every bead must keep passing, such as a type check. */
  guards: listOf(Name),
  /** The time that one verdict may spend on experiments. */
  proof_budget_s: v.optional(Budget, DEFAULT_BUDGET_S),
  /** The time that the regeneration of one bead may spend on experiments. */
  regenerate_budget_s: v.optional(Budget, 60),
  ...Team.entries,
  run: v.optional(RunSettings, () => ({})),
  chat: v.optional(ChatConfig, () => ({})),
});

export const Config = v.pipe(
  Settings,
  v.rawCheck(({ dataset, addIssue }) => {
    if (!dataset.typed) return;
    for (const { path, ...problem } of teamProblems(dataset.value)) {
      const steps = path.map((key) => ({ type: 'unknown', origin: 'value', input: null, key, value: null }));
      addIssue({ ...problem, path: steps as [v.UnknownPathItem] });
    }
  }),
);

export type Config = v.InferOutput<typeof Config>;
