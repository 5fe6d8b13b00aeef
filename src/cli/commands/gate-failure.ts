import type { QualityReport } from '../../app/quality/score.js';
import { EXIT } from '../../domain/errors.js';
import { plural } from '../../domain/text.js';
import type { Outcome } from '../command.js';

/** The failure that a command ends with while the gate refuses an open bead. */
export function gateFailure({ gated, threshold }: QualityReport, fix: string): Outcome['failure'] {
  if (gated.length === 0) return undefined;
  const message = `The gate of ${threshold} refuses ${plural(gated.length, 'open bead')}.`;
  return { code: 'quality_gate', message, fix, exit: EXIT.gated };
}
