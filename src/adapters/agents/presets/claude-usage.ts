import { totalUsage } from '../../../domain/agents/usage.js';
import type { Usage } from '../../../domain/shapes/usage.js';
import { usageOf } from '../figures.js';

/** Here and in `ModelTokens`, the input count excludes the tokens read from the cache or written to it. */
interface Tokens {
  input_tokens?: number;
  cache_read_input_tokens?: number;
  cache_creation_input_tokens?: number;
  output_tokens?: number;
}

interface ModelTokens {
  inputTokens?: number;
  cacheReadInputTokens?: number;
  cacheCreationInputTokens?: number;
  outputTokens?: number;
}

export interface UsageEvent {
  type?: string;
  message?: { id?: string; usage?: Tokens };
  usage?: Tokens;
  modelUsage?: Record<string, ModelTokens>;
  total_cost_usd?: number;
}

function usageOfTokens(tokens: Tokens = {}, cost?: number): Usage {
  const input = [tokens.input_tokens, tokens.cache_read_input_tokens, tokens.cache_creation_input_tokens];
  return usageOf({ input, output: [tokens.output_tokens], cost });
}

/** Prefers `modelUsage`, since `usage` leaves out subagents and the reply that exhausted the budget. */
function usageOfResult({ usage, modelUsage, total_cost_usd: cost }: UsageEvent): Usage {
  const models = Object.values(modelUsage ?? {});
  if (models.length === 0) return usageOfTokens(usage, cost);
  const input = models.flatMap((model) => [
    model.inputTokens,
    model.cacheReadInputTokens,
    model.cacheCreationInputTokens,
  ]);
  return usageOf({ input, output: models.map((model) => model.outputTokens), cost });
}

/** Follows what one turn of Claude Code uses. */
export class ClaudeUsage {
  private result: Usage | undefined;
  /** Keyed by reply id, so that a reply counts once although each of its blocks repeats its figures. */
  private readonly replies = new Map<string | undefined, Usage>();

  take(event: UsageEvent): void {
    if (event.type === 'result') this.result = usageOfResult(event);
    if (event.type === 'assistant') this.replies.set(event.message?.id, usageOfTokens(event.message?.usage));
  }

  /**
   * A stopped turn has no result event. The total then comes from its replies, which give tokens but no cost.
   */
  total(): Usage {
    return this.result ?? totalUsage(this.replies.values());
  }
}
