import { IntentError, nearMatches } from '../errors.js';
import type { JsonObject } from '../json.js';
import type { DecisionRequest } from '../shapes/decision.js';
import type { Decision } from '../store/decision-log.js';
import type { FieldRule, TypeInfo } from './types.js';

export type DecisionOption = DecisionRequest['options'][number];

const MAX_OPTIONS = 100;
const MAX_DEPTH = 20;

export function refusal(type: TypeInfo, problem: string): IntentError {
  const fix = `\`intent decision types show ${type.name}\` gives the fields and an example.`;
  return new IntentError('invalid_decision', `The ${type.name} decision was refused: ${problem}`, fix);
}

export function assertRequiredFields(type: TypeInfo, context: JsonObject): void {
  const missing = Object.keys(type.required).filter(
    (field) => context[field] === undefined || context[field] === null,
  );
  if (missing.length > 0) throw refusal(type, `its context lacks ${missing.join(', ')}.`);
}

const filled = (value: unknown) => (typeof value === 'string' ? value.trim() !== '' : value !== null);

export function describeRule(rule: FieldRule): string {
  if (rule.kind === 'list') return `a list of ${rule.least} or more`;
  return {
    text: 'text that is not blank',
    any: 'text or a list that is not empty',
    boolean: 'true or false',
  }[rule.kind];
}

function meets(rule: FieldRule, value: unknown): boolean {
  switch (rule.kind) {
    case 'list':
      return Array.isArray(value) && value.filter(filled).length >= rule.least;
    case 'text':
      return typeof value === 'string' && filled(value);
    case 'boolean':
      return typeof value === 'boolean';
    case 'any':
      return Array.isArray(value) ? value.some(filled) : filled(value);
  }
}

/** The built-in validator. An optional field may be empty, but a boolean field must hold true or false. */
export function assertBuiltInRules(type: TypeInfo, context: JsonObject): void {
  const booleans = Object.entries(type.optional).filter(
    ([field, { kind }]) => kind === 'boolean' && field in context,
  );
  const broken = [...Object.entries(type.required), ...booleans].filter(
    ([field, rule]) => !meets(rule, context[field]),
  );
  if (broken.length === 0) return;
  throw refusal(
    type,
    `${broken.map(([field, rule]) => `${field} must be ${describeRule(rule)}`).join('; ')}.`,
  );
}

export function assertContext(context: unknown): asserts context is JsonObject {
  const fail = (problem: string) =>
    new IntentError(
      'bad_context',
      `The context ${problem}.`,
      `Give a JSON object, such as '{"blocker":"No password"}'.`,
    );
  if (context === null || typeof context !== 'object' || Array.isArray(context))
    throw fail('is not an object');
  let level: unknown[] = [context];
  for (let depth = 0; level.length > 0; depth += 1) {
    if (depth > MAX_DEPTH) throw fail(`is nested more than ${MAX_DEPTH} deep`);
    level = level.flatMap((value) =>
      value !== null && typeof value === 'object' ? Object.values(value) : [],
    );
  }
}

/** Reads `Label: description` texts. With none, the choices that the context lists become the options. */
export function parseOptions(texts: readonly string[], context: JsonObject): DecisionOption[] {
  const listed = [context.options, context.interpretations, context.candidates].find(Array.isArray) ?? [];
  const source =
    texts.length > 0 ? texts : [...new Set(listed.filter((item) => typeof item === 'string' && item.trim()))];
  const options = source.map((text: string) => {
    const colon = texts.length > 0 ? text.search(/:(?:\s|$)/) : -1;
    const [label, description] = colon > 0 ? [text.slice(0, colon), text.slice(colon + 1)] : [text, ''];
    return { label: label.trim(), description: description.trim() };
  });
  const labels = new Set(options.map(({ label }) => label.toLowerCase()));
  if (options.length > MAX_OPTIONS) {
    const message = `There are ${options.length} options, and a decision can have ${MAX_OPTIONS} at most.`;
    throw new IntentError(
      'bad_options',
      message,
      'Keep the likeliest ones, or ask for text with no options.',
    );
  }
  if (labels.has('') || labels.size < options.length) {
    const fix = 'Give each as --option "Label: what it means".';
    throw new IntentError('bad_options', 'Each option needs a label of its own.', fix);
  }
  return options;
}

/** The label that a choice stands for. A decision with no options takes any text. */
export function resolveChoice({ options }: Decision, choice: string): string {
  const typed = choice.trim();
  if (options.length === 0 && typed !== '') return typed;
  const whole = ({ label, description }: DecisionOption) => `${label}: ${description}`.toLowerCase();
  const option =
    options.find((each) => [each.label.toLowerCase(), whole(each)].includes(typed.toLowerCase())) ??
    (/^\d+$/.test(typed) ? options[Number(typed) - 1] : undefined);
  if (option) return option.label;
  const [near] = nearMatches(
    typed,
    options.map(({ label }) => label),
  );
  const all = options.map(({ label }, index) => `${index + 1} (${label})`).join(', ');
  const fix =
    options.length === 0
      ? 'Give the answer as --choice TEXT.'
      : `${near ? `Did you mean ${near}? ` : ''}Choose from: ${all}.`;
  throw new IntentError('choice_not_found', `"${typed}" is not one of the options.`, fix);
}

/** The answer to a `stuck` decision that abandons the bead. */
export const SKIP = 'Skip it';

/** The answer to a `stuck` decision that asks for one more regeneration. */
export const TRY_AGAIN = 'Try again';
