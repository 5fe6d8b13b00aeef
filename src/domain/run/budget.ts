import { amountOf, costLeft, dollars, tokenCount, totalUsage } from '../agents/usage.js';
import { EXIT, IntentError, type Problem } from '../errors.js';
import type { Spending } from '../shapes/attempt.js';
import { type Measure, MEASURES, type Usage } from '../shapes/usage.js';

export type Limits = Partial<Record<Measure, number | undefined>>;

const TERMS = {
  cost: { code: 'cost_limit', option: '--max-cost', field: 'cost_usd', show: dollars },
  tokens: {
    code: 'token_limit',
    option: '--max-tokens',
    field: 'input_tokens and output_tokens',
    show: tokenCount,
  },
};

const NOT_REPORTED = 'usage_not_reported';

/** The codes of the problems with which a budget ends a run. */
export const BUDGET_CODES = [TERMS.cost.code, TERMS.tokens.code, NOT_REPORTED];

export const limitedMeasures = (limits: Limits) =>
  MEASURES.filter((measure) => limits[measure] !== undefined);

/** The error that refuses a run because an agent never reports the measure that the run is limited in. */
export function neverReports(agent: string, measure: Measure): IntentError {
  const { option } = TERMS[measure];
  const other = TERMS[measure === 'cost' ? 'tokens' : 'cost'].option;
  const message = `The agent ${agent} reports no ${measure}, so ${option} could not be kept.`;
  return new IntentError(NOT_REPORTED, message, `Use ${other} in its place, or another agent.`);
}

/**
 * The error for an attempt whose agent stopped because it had used what was left of --max-cost. It is
 * recorded as a fault, so it does not count as a failure of the bead.
 */
export function stoppedAtLimit(agent: string): IntentError {
  const message = `The agent ${agent} stopped at the run's limit of cost. Its work so far is kept.`;
  return new IntentError(TERMS.cost.code, message, 'Run again to go on.', EXIT.failed);
}

export const isStopAtLimit = ({ code }: Problem) => code === TERMS.cost.code;

function notReported(agent: string, measure: Measure): Problem {
  const { option, field } = TERMS[measure];
  return {
    code: NOT_REPORTED,
    message: `The agent ${agent} reported no ${measure} for a turn, so ${option} cannot be kept.`,
    fix: `A command must end with an INTENT_USAGE line that gives ${field}. A preset may give none after a timeout, or for a model that it does not know. Correct that, or run without ${option}.`,
  };
}

/** What one run has used, and whether it may start another attempt. */
export class Budget {
  used: Usage = {};
  private gap: Problem | undefined;

  constructor(private readonly limits: Limits) {}

  add({ usage, unreported = [] }: Spending): void {
    this.used = totalUsage([this.used, usage]);
    const missing = unreported.find(({ measure }) => this.limits[measure] !== undefined);
    if (missing) this.gap ??= notReported(missing.agent, missing.measure);
  }

  get costLeft(): number | undefined {
    const { cost } = this.limits;
    return cost === undefined ? undefined : costLeft(cost, this.used);
  }

  /** Why no more attempts may start, if that is so. */
  get problem(): Problem | undefined {
    for (const measure of MEASURES) {
      const limit = this.limits[measure];
      const amount = amountOf(this.used, measure) ?? 0;
      if (limit === undefined || amount < limit) continue;
      const { code, option, show } = TERMS[measure];
      return {
        code,
        message: `The run reached its limit of ${show(limit)}: it has used ${show(amount)}.`,
        fix: `Run the same command to go on. ${option} starts again from zero in each run.`,
      };
    }
    return this.gap;
  }
}
