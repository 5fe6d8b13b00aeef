import type { Transcript } from '../../adapters/store/run-files.js';
import type { Context } from '../../domain/context.js';
import type { AttemptOrder, Spending } from '../../domain/shapes/attempt.js';
import { type Auditor, auditorOf } from '../proof/auditor.js';
import { meterTurn } from './turn-usage.js';

/** The team's auditor, held to what is left of the run's budget. What it uses is added to `spending`. */
export function auditorInRun(
  ctx: Context,
  { team, timeout_s, cost_left }: Pick<AttemptOrder, 'team' | 'timeout_s' | 'cost_left'>,
  spending: Spending,
  transcript?: Transcript,
): Auditor | undefined {
  const auditor = auditorOf(team, timeout_s);
  if (!auditor) return undefined;
  const { name } = auditor;
  const meter = meterTurn(ctx, spending, name, cost_left);
  return {
    ...auditor,
    haltsRun: true,
    maxCost: meter.maxCost,
    onUsage: meter.onUsage,
    onReply(prompt, { answer, trouble }) {
      meter.finish();
      transcript?.section(`Brief for the auditor ${name}`, prompt);
      transcript?.section(`Answer of the auditor ${name}`, `${trouble ?? answer}\n`);
    },
  };
}
