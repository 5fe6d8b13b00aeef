import { oneOf } from '../errors.js';
import { DECISION_TYPES, type DecisionType } from '../shapes/decision.js';

/** `text` is not blank, `list` has at least `least` entries, and `any` is either. */
export type FieldRule = { kind: 'text' | 'any' | 'boolean' } | { kind: 'list'; least: number };

export interface TypeInfo {
  name: DecisionType;
  emoji: string;
  label: string;
  when: string;
  required: Record<string, FieldRule>;
  optional: Record<string, FieldRule>;
  example: { prompt: string; context: Record<string, unknown>; options: string[] };
}

const text = { kind: 'text' } as const;
const any = { kind: 'any' } as const;
const list = (least = 1) => ({ kind: 'list', least }) as const;

const TYPES: Record<DecisionType, Omit<TypeInfo, 'name' | 'label'>> = {
  ambiguity: {
    emoji: '❓',
    when: 'Several readings are valid.',
    required: { interpretations: list() },
    optional: { leaning: any, why_unclear: any },
    example: {
      prompt: 'What does "archive" mean here?',
      context: { interpretations: ['Hide the row', 'Move it to cold storage'], leaning: 'Hide the row' },
      options: ['Hide', 'Move'],
    },
  },
  checkpoint: {
    emoji: '📍',
    when: 'A check-in.',
    required: { progress: any, next_steps: any },
    optional: { concerns: any },
    example: {
      prompt: 'Go on with the API?',
      context: { progress: 'The tables and migrations pass', next_steps: 'Add the three routes' },
      options: ['Go on', 'Stop'],
    },
  },
  confirmation: {
    emoji: '⚠️',
    when: 'A high-stakes action needs sign-off.',
    required: { action: text, impact: any },
    optional: { reversible: { kind: 'boolean' }, why: any },
    example: {
      prompt: 'Drop the legacy table?',
      context: { action: 'DROP TABLE old_orders', impact: 'Deletes 40,000 rows', reversible: false },
      options: ['Drop it', 'Keep it'],
    },
  },
  exception: {
    emoji: '⚡',
    when: 'Something unexpected happened.',
    required: { situation: text, recommendation: text },
    optional: { options: any, risk: any },
    example: {
      prompt: 'Twelve users share an e-mail address. What now?',
      context: { situation: 'The unique index cannot be built', recommendation: 'Merge the duplicates' },
      options: ['Merge', 'Skip the index'],
    },
  },
  prioritization: {
    emoji: '🎯',
    when: 'What comes first?',
    required: { candidates: list(), constraints: any },
    optional: { analysis: any, suggestion: any },
    example: {
      prompt: 'Which comes first?',
      context: { candidates: ['Search', 'Export'], constraints: 'One fits in this release' },
      options: ['Search', 'Export'],
    },
  },
  quality: {
    emoji: '✨',
    when: 'Is this good enough?',
    required: { artifact: text, assessment: any },
    optional: { gaps: any, bar: any },
    example: {
      prompt: 'Is the importer ready?',
      context: { artifact: 'src/import.ts', assessment: 'Reads 19 of the 20 samples' },
      options: ['Ship it', 'Keep going'],
    },
  },
  stuck: {
    emoji: '🚧',
    when: 'The agent cannot go on.',
    required: { blocker: text, tried: list() },
    optional: { need: any },
    example: {
      prompt: 'The test database refuses the login. What now?',
      context: { blocker: 'No password is set', tried: ['.env.example', 'The README'], need: 'A password' },
      options: ['Try again', 'Skip it'],
    },
  },
  tradeoff: {
    emoji: '⚖️',
    when: 'There is no clear winner.',
    required: { options: list(2), recommendation: text },
    optional: { analysis: any, deciding_factor: any },
    example: {
      prompt: 'Which caching strategy?',
      context: { options: ['Redis', 'SQLite'], recommendation: 'Redis' },
      options: ['Redis: Distributed', 'SQLite: Simple'],
    },
  },
};

export function decisionType(typed: string): TypeInfo {
  const name = oneOf('decision type', typed, DECISION_TYPES);
  return { name, label: name.charAt(0).toUpperCase() + name.slice(1), ...TYPES[name] };
}

export const decisionTypes = (): TypeInfo[] => DECISION_TYPES.toSorted().map(decisionType);

/** How a decision is named on every surface, such as `⚖️ Tradeoff: Which caching strategy?`. */
export function decisionTitle({ type, prompt }: { type: DecisionType | null; prompt: string }): string {
  if (!type) return prompt;
  const { emoji, label } = decisionType(type);
  return `${emoji} ${label}: ${prompt}`;
}
