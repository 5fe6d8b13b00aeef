import type { Usage } from '../../domain/shapes/usage.js';

type Figure = number | null | undefined;

/** The usage figures that an agent program reported. The counts in a list do not overlap, so they add up. */
interface Figures {
  input: Figure[];
  output: Figure[];
  cost?: Figure;
}

const isAmount = (figure: Figure): figure is number => Number.isFinite(figure) && Number(figure) > 0;

const sum = (figures: Figure[]) => Math.round(figures.filter(isAmount).reduce((a, b) => a + b, 0));

/** The tools write 0 where their service gave no count or their model has no known price, so a 0 is left out. */
export function usageOf({ input, output, cost }: Figures): Usage {
  const usage: Usage = {};
  if (sum(input) > 0) usage.input_tokens = sum(input);
  if (sum(output) > 0) usage.output_tokens = sum(output);
  if (isAmount(cost)) usage.cost_usd = cost;
  return usage;
}
