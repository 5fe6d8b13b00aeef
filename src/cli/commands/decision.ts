import {
  awaitDecision,
  decisionStats,
  listDecisions,
  requestDecision,
  resolveDecision,
  showDecision,
} from '../../app/decisions/index.js';
import { describeRule } from '../../domain/decisions/rules.js';
import { decisionTitle, decisionType, decisionTypes, type TypeInfo } from '../../domain/decisions/types.js';
import type { Decision } from '../../domain/store/decision-log.js';
import { duration, oneLine } from '../../domain/text.js';
import type { Handler, Outcome } from '../command.js';
import { parseJsonOption } from '../input.js';
import { indent, table } from '../render.js';

function factText(name: string, value: unknown): string {
  const isList = Array.isArray(value) && value.length > 0 && value.every((item) => typeof item === 'string');
  if (isList) return [`  ${name}:`, ...value.map((item) => `    - ${item}`)].join('\n');
  return `  ${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`;
}

function decisionText(decision: Decision): string {
  const { id, status, bead_id, actor, context, options, answer } = decision;
  return [
    decisionTitle(decision),
    `${id}, ${status}, asked by ${actor}${bead_id ? ` about ${bead_id}` : ''}`,
    ...Object.entries(context).map(([name, value]) => factText(name, value)),
    ...options.map(
      ({ label, description }, index) => `  ${index + 1}. ${label}${description ? `: ${description}` : ''}`,
    ),
    ...(answer ? [`✓ ${answer.actor} chose ${answer.choice}${answer.note ? `: ${answer.note}` : ''}`] : []),
  ].join('\n');
}

const shown = (decision: Decision, next?: string): Outcome => ({
  data: { decision },
  text: () => decisionText(decision),
  next,
});

export const request: Handler = async (args, terminal) => {
  const decision = await requestDecision(terminal, {
    prompt: args.required('prompt'),
    type: args.text('type'),
    context: parseJsonOption('context', args.text('context') ?? '{}'),
    options: args.list('option'),
    bead: args.text('bead'),
    session: args.text('session'),
    actor: args.text('as'),
  });
  return shown(decision, `intent decision await ${decision.id}`);
};

export const list: Handler = async (args, terminal) => {
  const decisions = listDecisions(terminal, { status: args.flag('open') ? 'open' : args.text('status') });
  const rows = decisions.map((each) => [
    each.id,
    each.status,
    oneLine(decisionTitle(each)) + (each.answer ? `  → ${oneLine(each.answer.choice)}` : ''),
  ]);
  const open = decisions.find(({ status }) => status === 'open');
  return {
    data: { decisions },
    text: () => table(rows) || 'There are no decisions.',
    next: open && `intent decision show ${open.id}`,
  };
};

export const show: Handler = async (args, terminal) => {
  const decision = showDecision(terminal, args.required('id'));
  const choice = decision.options.length > 0 ? 'NUMBER' : 'TEXT';
  return shown(
    decision,
    decision.answer ? undefined : `intent decision resolve ${decision.id} --choice ${choice}`,
  );
};

export const resolve: Handler = async (args, terminal) => {
  const answer = { choice: args.required('choice'), note: args.text('note'), actor: args.text('as') };
  const decision = await resolveDecision(terminal, args.required('id'), answer);
  return shown(decision, decision.session && `intent status ${decision.session}`);
};

export const wait: Handler = async (args, terminal) =>
  shown(await awaitDecision(terminal, args.required('id'), args.number('timeout')));

export const stats: Handler = async (_args, terminal) => {
  const data = decisionStats(terminal);
  const { total, open, typed, typed_share, by_type, median_answer_ms, slowest_answer_ms } = data;
  const lines = [
    `${total} asked, ${open} open.`,
    typed_share !== null && `${typed} typed (${Math.round(typed_share * 100)}%).`,
    median_answer_ms !== null &&
      `Time to an answer: median ${duration(median_answer_ms)}, slowest ${duration(slowest_answer_ms ?? 0)}.`,
    indent(table(Object.entries(by_type).map(([type, count]) => [type, String(count)]))),
  ];
  return { data, text: () => lines.filter(Boolean).join('\n') };
};

export const types: Handler = async () => {
  const all = decisionTypes();
  const rows = all.map(({ emoji, name, when }) => `${emoji} ${name.padEnd(15)} ${when}`);
  return { data: { types: all }, text: () => rows.join('\n'), next: 'intent decision types show tradeoff' };
};

function typeText({ emoji, label, name, when, required, optional, example }: TypeInfo): string {
  const options = example.options.map((option) => ` --option "${option}"`).join('');
  return [
    `${emoji} ${label}: ${when}`,
    `Required:\n${indent(table(Object.entries(required).map(([field, rule]) => [field, describeRule(rule)])))}`,
    `Optional: ${Object.keys(optional).join(', ')}`,
    `Example:\n  intent decision request --type ${name} --prompt '${example.prompt}' --context '${JSON.stringify(example.context)}'${options}`,
  ].join('\n\n');
}

export const showType: Handler = async (args) => {
  const type = decisionType(args.required('type'));
  return { data: { type }, text: () => typeText(type) };
};
