import { z } from 'zod';
import { awaitDecision, listDecisions, requestDecision, showDecision } from '../../app/decisions/index.js';
import { decisionTypes } from '../../domain/decisions/types.js';
import { offset, optional, page, record, records, text, texts, tool } from '../tool.js';

const needs = decisionTypes().map(({ name, required }) => `${name}(${Object.keys(required).join(',')})`);

export const decisionTools = [
  tool({
    name: 'request_decision',
    description: 'Ask a person a question that only they can answer. The bead is blocked until they do.',
    effect: 'runs',
    input: {
      prompt: text,
      options: texts.optional().describe('Each "Label" or "Label: description"'),
      type: optional(`With the context fields it needs: ${needs.join(' ')}`),
      context: record.optional(),
      bead: optional(),
      session: optional(),
    },
    output: { decision: record },
    run: async (ctx, args) => ({ decision: await requestDecision(ctx, args) }),
  }),
  tool({
    name: 'decisions',
    description: 'The open decisions, or one decision with its answer.',
    effect: 'reads',
    input: {
      id: optional(),
      wait_s: z.number().optional().describe('With id: wait this long for the answer'),
      offset,
    },
    output: { decisions: records, more: z.number() },
    async run(ctx, { id, wait_s, offset }) {
      if (id !== undefined)
        return {
          decisions: [wait_s ? await awaitDecision(ctx, id, wait_s) : showDecision(ctx, id)],
          more: 0,
        };
      const { shown, more } = page(listDecisions(ctx, { status: 'open' }), offset);
      return { decisions: shown, more };
    },
  }),
];
