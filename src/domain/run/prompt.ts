import { handoffSection } from '../brief/index.js';
import { withoutClosingLines } from '../routing/closing-lines.js';
import { agentIn } from '../routing/team.js';
import type { AttemptOrder, AttemptResult } from '../shapes/attempt.js';

const QUESTION = '{"prompt":"QUESTION","options":["A: what it means","B: what it means"]}';

function closing({ team }: AttemptOrder, tryChecks: string): string {
  const signals = team.routing.handlers.flatMap(({ signals: names, target }) =>
    names.map((name) => `\`${name}\` (goes to ${target})`),
  );
  return [
    `- Change the files in this folder until the checks pass. \`${tryChecks}\` tries them all, also any that you may not run directly.`,
    '- Do not commit or report. The runner runs the checks itself, and does both for you.',
    '- Leave `.intent/` as it is.',
    '- If the task itself changes what an existing test expects, end your final answer with the line `INTENT_CHANGED_TEST: PATH: WHY`.',
    `- If only a person can answer something, end your final answer with the line \`INTENT_DECISION: ${QUESTION}\`.`,
    ...(signals.length > 0
      ? [
          `- To pass the work on, say why, and end your final answer with the line \`INTENT_SIGNAL: NAME\`, where NAME is ${signals.join(', ')} or \`terminal\` (nobody follows).`,
        ]
      : []),
  ].join('\n');
}

export interface TurnDetails {
  agent: string;
  /** How the work came to this agent. */
  route?: AttemptResult['routes'][number] | undefined;
  /** The command that tries the checks. */
  tryChecks: string;
  /** True when the tree holds the work of an earlier attempt. */
  carried: boolean;
}

/** What one agent reads. */
export function promptFor(order: AttemptOrder, { agent, route, tryChecks, carried }: TurnDetails): string {
  const { instructions } = agentIn(order.team, agent);
  const brief = [
    order.brief.trimEnd(),
    ...(carried ? ["The last attempt's changes are in the files, uncommitted."] : []),
    ...(route ? handoffSection(route) : []),
  ].join('\n\n');
  const parts = [instructions, withoutClosingLines(brief), '## When you finish', closing(order, tryChecks)];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
