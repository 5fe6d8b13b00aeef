// Holds an agent's turn to the run's budget, and notes what the turn used.
import type { StatedUsage } from '../../domain/agents/stated-usage.js';
import { amountOf, costLeft, ifReported, totalUsage } from '../../domain/agents/usage.js';
import type { Context } from '../../domain/context.js';
import { maskSecrets } from '../../domain/secrets.js';
import type { Spending } from '../../domain/shapes/attempt.js';
import { MEASURES, type Usage } from '../../domain/shapes/usage.js';

const EXAMPLE = '{"input_tokens":1200,"output_tokens":300,"cost_usd":0.02}';

function addUsage(ctx: Context, result: Spending, agent: string, stated: StatedUsage): void {
  result.usage = ifReported(totalUsage([result.usage, stated.usage]));
  const [problem] = stated.problems;
  if (problem === undefined) return;
  const warning = `An INTENT_USAGE line of ${agent} is left out: ${problem}. Write it like ${EXAMPLE}.`;
  result.usage_warnings = [...(result.usage_warnings ?? []), maskSecrets(warning, ctx.env)];
}

function noteUnreported(result: Spending, agent: string, usage: Usage): void {
  const missing = MEASURES.filter((measure) => amountOf(usage, measure) === undefined);
  if (missing.length === 0) return;
  result.unreported = [...(result.unreported ?? []), ...missing.map((measure) => ({ agent, measure }))];
}

/** Meters one turn of an agent, and adds what it uses to `spending`. `left` is what remains of --max-cost. */
export function meterTurn(ctx: Context, spending: Spending, agent: string, left: number | undefined) {
  let used: Usage = {};
  return {
    maxCost: left === undefined ? undefined : costLeft(left, spending.usage),
    onUsage(stated: StatedUsage) {
      used = stated.usage;
      addUsage(ctx, spending, agent, stated);
    },
    /**
     * Notes the measures that the agent left unreported. Call it only for a turn that took place, since a turn
     * that a fault prevented may have used nothing.
     */
    finish: () => noteUnreported(spending, agent, used),
  };
}
