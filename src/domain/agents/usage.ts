import type { Measure, Usage } from '../shapes/usage.js';

const FIGURES = ['input_tokens', 'output_tokens', 'cost_usd'] as const;

/** Sums of money are kept to a millionth of a dollar, which hides the errors of binary fractions. */
const rounded = (value: number) => Math.round(value * 1e6) / 1e6;

/** Adds up the usages. A figure that none of them reports is left out of the total. */
export function totalUsage(usages: Iterable<Usage | undefined>): Usage {
  const total: Usage = {};
  for (const usage of usages) {
    for (const figure of FIGURES) {
      const value = usage?.[figure];
      if (value !== undefined) total[figure] = rounded((total[figure] ?? 0) + value);
    }
  }
  return total;
}

/** The tokens read and written. Undefined if neither is reported. */
export function tokensOf({ input_tokens, output_tokens }: Usage): number | undefined {
  if (input_tokens === undefined && output_tokens === undefined) return undefined;
  return (input_tokens ?? 0) + (output_tokens ?? 0);
}

export const amountOf = (usage: Usage, measure: Measure) =>
  measure === 'cost' ? usage.cost_usd : tokensOf(usage);

/** Undefined for a usage that holds no figure. */
export const ifReported = (usage: Usage) => (Object.keys(usage).length > 0 ? usage : undefined);

/**
 * How many dollars of `sum` are left after this usage. The result is never 0, since a tool could refuse a
 * limit of 0 or read it as no limit.
 */
export const costLeft = (sum: number, { cost_usd = 0 }: Usage = {}) =>
  Math.max(rounded(sum - cost_usd), 1e-6);

export const dollars = (cost: number) => `$${cost.toFixed(cost > 0 && cost < 0.01 ? 4 : 2)}`;

export const tokenCount = (tokens: number) => `${String(tokens).replace(/\B(?=(\d{3})+$)/g, ',')} tokens`;

/** Such as "12,400 tokens, $0.31". Empty if nothing is reported. */
export function describeUsage(usage: Usage = {}): string {
  const tokens = tokensOf(usage);
  const parts = [
    ...(tokens === undefined ? [] : [tokenCount(tokens)]),
    ...(usage.cost_usd === undefined ? [] : [dollars(usage.cost_usd)]),
  ];
  return parts.join(', ');
}
