import { oneOf } from '../errors.js';
import { STRATEGIES, type Strategy } from '../shapes/bead.js';

const ALIASES = {
  inversion: 'inversion_driven',
  'second-order': 'second_order_driven',
  'pre-mortem': 'premortem_driven',
  premortem: 'premortem_driven',
} as const;

export function parseStrategy(typed: string): Strategy | 'auto' {
  const aliases = Object.keys(ALIASES) as (keyof typeof ALIASES)[];
  const name = oneOf('strategy', typed, ['auto', ...STRATEGIES, ...aliases]);
  return name in ALIASES ? ALIASES[name as keyof typeof ALIASES] : (name as Strategy | 'auto');
}

/**
 * The strategy for each error type. A type is free text, so only its start is matched: `AssertionError`
 * counts as `assertion`, and `auth_failed` as `auth`.
 */
const CHOICES: [RegExp, Strategy][] = [
  [/^(?:security|auth|validation|assertion)/i, 'inversion_driven'],
  [/^(?:integration|dependency|network|regression)/i, 'second_order_driven'],
  [/^(?:timeout|resource|crash|complex|unclear)/i, 'premortem_driven'],
];

export function strategyFor(errorType: string): Strategy {
  return CHOICES.find(([types]) => types.test(errorType))?.[1] ?? 'hybrid';
}

/** True when `strategy` is `part`, or is the hybrid, which includes all three strategies. */
export const includes = (strategy: Strategy, part: Strategy) => strategy === part || strategy === 'hybrid';
