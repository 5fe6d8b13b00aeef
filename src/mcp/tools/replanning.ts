import { z } from 'zod';
import { addToBead, fileBead, releaseOwnClaim } from '../../app/replan/agent-edits.js';
import { splitBead } from '../../app/replan/split.js';
import { beadRef, optional, record, records, summary, text, texts, tool } from '../tool.js';

const actor = optional();
const additions = {
  examples: texts.optional().describe('Each "input -> output"'),
  checks: texts.optional().describe('Commands that must exit 0'),
  files: texts.optional(),
  requires: texts.optional(),
  actor,
};

export const replanningTools = [
  tool({
    name: 'add_bead',
    description: 'File work that you came across as a new bead, instead of doing it now.',
    effect: 'appends',
    input: { session: text, title: text, what: optional(), done_when: texts.optional(), ...additions },
    output: { bead: record, warnings: texts },
    async run(ctx, args) {
      const { bead, warnings } = await fileBead(ctx, args);
      return { bead: summary(bead), warnings };
    },
  }),
  tool({
    name: 'edit_bead',
    description: 'Add to your bead. Only a person can take anything away.',
    effect: 'appends',
    input: { ...beadRef, note: optional(), must_not: texts.optional(), ...additions },
    output: { bead: record, warnings: texts },
    async run(ctx, args) {
      const { bead, changed, warnings } = await addToBead(ctx, args);
      return { bead: summary(bead), changed, warnings };
    },
  }),
  tool({
    name: 'split_bead',
    description:
      'Cut your bead into parts, then call `next`. It keeps its checks, and is judged after the last.',
    effect: 'appends',
    input: {
      ...beadRef,
      parts: z.array(record).describe('In order, each {title, what?, examples?, checks?, files?}'),
      actor,
    },
    output: { bead: record, parts: records, warnings: texts },
    async run(ctx, args) {
      const { bead, parts, warnings } = await splitBead(ctx, { ...args, from_agent: true });
      return { bead: summary(bead), parts: parts.map(summary), warnings };
    },
  }),
  tool({
    name: 'release_bead',
    description: 'Give up your claim.',
    effect: 'appends',
    input: { ...beadRef, reason: optional(), actor },
    output: { bead: record },
    run: async (ctx, args) => ({ bead: summary((await releaseOwnClaim(ctx, args)).bead) }),
  }),
];
