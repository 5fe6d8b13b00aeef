import type { types } from '@slack/bolt';
import { controlId, type DecisionCard } from '../domain/chat/card.js';
import { clip } from '../domain/text.js';

const LIMITS = { header: 150, section: 3000, label: 75, buttons: 25 };

/** Plain text is never read as a mention, a link or formatting. */
const plain = (text: string, max: number) =>
  ({ type: 'plain_text', text: clip(text, max), emoji: false }) as const;
const section = (text: string) => ({ type: 'section', text: plain(text, LIMITS.section) }) as const;

/** Escapes text for a message's `text` field, which Slack always reads as markup. */
export const escaped = (text: string) =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

function controls({ id, options }: DecisionCard): types.ActionsBlockElement[] {
  if (options.length === 0)
    return [{ type: 'button', action_id: controlId(id, 'type'), text: plain('Answer…', LIMITS.label) }];
  const entries = options.map((label, index) => ({ text: plain(label, LIMITS.label), value: String(index) }));
  if (entries.length > LIMITS.buttons) {
    return [
      {
        type: 'static_select',
        action_id: controlId(id, 'menu'),
        placeholder: plain('Choose', LIMITS.label),
        options: entries,
      },
    ];
  }
  return entries.map((entry) => ({ type: 'button', action_id: controlId(id, entry.value), ...entry }));
}

export function slackMessage(card: DecisionCard) {
  const { id, title, details, outcome } = card;
  const blocks: types.KnownBlock[] = [
    title.length <= LIMITS.header ? { type: 'header', text: plain(title, LIMITS.header) } : section(title),
    section(details),
    outcome
      ? section(outcome)
      : { type: 'actions', block_id: controlId(id, 'open'), elements: controls(card) },
  ];
  return { text: escaped(clip(title, 500)), blocks, parse: 'none' as const };
}

export function answerForm(decision: string): types.ModalView {
  return {
    type: 'modal',
    callback_id: controlId(decision, 'form'),
    title: plain(decision, 24),
    submit: plain('Answer', 24),
    blocks: [
      {
        type: 'input',
        block_id: 'answer',
        label: plain('Your answer', LIMITS.label),
        element: { type: 'plain_text_input', action_id: 'text' },
      },
    ],
  };
}
