import type { Decision } from '../store/decision-log.js';

export interface DecisionStats {
  total: number;
  open: number;
  resolved: number;
  typed: number;
  /** From 0 to 1. Null with no decisions. */
  typed_share: number | null;
  by_type: Record<string, number>;
  /** Null until one is answered. */
  median_answer_ms: number | null;
  slowest_answer_ms: number | null;
}

export function summarise(decisions: readonly Decision[]): DecisionStats {
  const waits = decisions
    .flatMap(({ at, answer }) => (answer ? Math.max(0, Date.parse(answer.at) - Date.parse(at)) : []))
    .sort((a, b) => a - b);
  const middle = waits.slice(Math.floor((waits.length - 1) / 2), Math.floor(waits.length / 2) + 1);
  const typed = decisions.filter(({ type }) => type).length;
  const by_type: Record<string, number> = {};
  for (const { type } of decisions) by_type[type ?? 'untyped'] = (by_type[type ?? 'untyped'] ?? 0) + 1;
  return {
    total: decisions.length,
    open: decisions.length - waits.length,
    resolved: waits.length,
    typed,
    typed_share: decisions.length > 0 ? typed / decisions.length : null,
    by_type,
    median_answer_ms: middle.length > 0 ? Math.round(middle.reduce((a, b) => a + b) / middle.length) : null,
    slowest_answer_ms: waits.at(-1) ?? null,
  };
}
