import {
  type APIModalInteractionResponseCallbackData,
  ButtonStyle,
  ComponentType,
  escapeMarkdown,
  TextInputStyle,
} from 'discord.js';
import { controlId, type DecisionCard } from '../domain/chat/card.js';
import { clip } from '../domain/text.js';

export const LIMITS = { message: 2000, label: 80, row: 5, buttons: 25, menu: 25 };

const inGroups = <T>(items: T[], size: number) =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );

const row = <T>(components: T[]) => ({ type: ComponentType.ActionRow as const, components });
const button = (custom_id: string, label: string) => ({
  type: ComponentType.Button as const,
  style: ButtonStyle.Secondary as const,
  custom_id,
  label,
});

function controls({ id, options }: DecisionCard) {
  if (options.length === 0) return [row([button(controlId(id, 'type'), 'Answer…')])];
  const entries = options.map((label, index) => ({ label: clip(label, LIMITS.label), value: String(index) }));
  if (entries.length <= LIMITS.buttons) {
    return inGroups(
      entries.map(({ label, value }) => button(controlId(id, value), label)),
      LIMITS.row,
    ).map(row);
  }
  return inGroups(entries, LIMITS.menu).map((group, index) =>
    row([
      { type: ComponentType.StringSelect as const, custom_id: controlId(id, `menu${index}`), options: group },
    ]),
  );
}

const literal = (text: string) => escapeMarkdown(text, { heading: true, maskedLink: true });

/**
 * A decision as a Discord message. The details are shortened as needed, so that the question and the answer
 * always fit.
 */
export function discordMessage(card: DecisionCard) {
  const title = `**${clip(literal(card.title), 700).replace(/\\…$/, '…')}**`;
  const outcome = clip(literal(card.outcome ?? ''), 600);
  const details = clip(literal(card.details), LIMITS.message - title.length - outcome.length - 2);
  return {
    content: [title, details, outcome].filter(Boolean).join('\n'),
    components: card.outcome ? [] : controls(card),
  };
}

export function answerForm(decision: string): APIModalInteractionResponseCallbackData {
  const input = {
    type: ComponentType.TextInput as const,
    custom_id: 'answer',
    label: 'Your answer',
    style: TextInputStyle.Paragraph,
  };
  return { custom_id: controlId(decision, 'form'), title: decision, components: [row([input])] };
}

/** A long reply as up to three messages, cut at line ends where it can be. */
export function inParts(text: string): string[] {
  const parts: string[] = [];
  let rest = text;
  while (rest.length > LIMITS.message && parts.length < 2) {
    const head = clip(rest, LIMITS.message).slice(0, -1);
    const end = head.lastIndexOf('\n') > LIMITS.message / 2 ? head.lastIndexOf('\n') : head.length;
    parts.push(rest.slice(0, end));
    rest = rest.slice(end).trimStart();
  }
  return [...parts, clip(rest, LIMITS.message)].filter((part) => part.trim() !== '');
}
