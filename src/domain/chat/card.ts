import type { Env } from '../context.js';
import { decisionTitle } from '../decisions/types.js';
import { maskSecrets } from '../secrets.js';
import type { Decision } from '../store/decision-log.js';
import { oneLine } from '../text.js';

/**
 * Makes text safe to post in a chat. Secrets are masked, and a zero-width space is put inside any mention
 * that would notify people.
 */
export function outgoing(text: string, env: Env): string {
  return maskSecrets(text, env).replace(/@(?=everyone|here|channel)|<(?=[!@])/gi, '$&\u200B');
}

/** A decision as both platforms show it. */
export interface DecisionCard {
  id: string;
  title: string;
  details: string;
  /** The labels of the options. If there are none, the person types the answer. */
  options: string[];
  /** Set once it is answered. */
  outcome?: string;
}

function spell(value: unknown): string {
  if (Array.isArray(value)) return value.map(spell).join('; ');
  return typeof value === 'string' ? value : JSON.stringify(value);
}

export function cardOf(decision: Decision, env: Env): DecisionCard {
  const { id, context, options, answer, bead_id, actor } = decision;
  const details = [
    ...Object.entries(context).map(([name, value]) => `${name.replaceAll('_', ' ')}: ${spell(value)}`),
    ...options.flatMap(({ label, description }) => (description ? `• ${label}: ${description}` : [])),
  ];
  const safe = (text: string) => outgoing(text, env);
  return {
    id,
    title: safe(decisionTitle(decision)),
    details: [`${id}${bead_id ? ` on ${bead_id}` : ''}, asked by ${actor}`, ...details]
      .map((line) => oneLine(safe(line), 700))
      .join('\n'),
    options: options.map(({ label }) => oneLine(safe(label))),
    ...(answer && {
      outcome: `✅ ${oneLine(safe(answer.choice))}, answered by ${oneLine(safe(answer.actor), 80)}${answer.note && `: ${oneLine(safe(answer.note))}`}`,
    }),
  };
}

/**
 * The id of a button or another control. It includes the decision's id, so that a click still works after the
 * bot has restarted.
 */
export const controlId = (decision: string, part: string | number) => `intent:${decision}:${part}`;

export function readControl(id: string): { decision: string; part: string } | undefined {
  const [, decision, part] = /^intent:([^:]+):(\w+)$/.exec(id) ?? [];
  return decision && part ? { decision, part } : undefined;
}
