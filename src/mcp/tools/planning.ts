import { z } from 'zod';
import { syncBeads } from '../../app/beads/sync.js';
import { importPlan } from '../../app/import/index.js';
import { interview, interviewQuestions } from '../../app/interview/index.js';
import { fixQuality } from '../../app/quality/fix.js';
import { scoreSession } from '../../app/quality/score.js';
import { type Bead, isOpen } from '../../domain/beads/state.js';
import { PROFILES } from '../../domain/shapes/spec.js';
import { flag, offset, optional, page, record, records, summary, text, texts, tool } from '../tool.js';

const profile = optional(PROFILES.join('|'));
const planned = {
  session: text,
  beads: records,
  more: z.number(),
  gated: z.number(),
  proposed_guards: texts,
  warnings: texts,
};

/**
 * Copies an object, since TypeScript accepts the copy of an interface as a record, but not the interface
 * itself.
 */
const plain = (value: object) => ({ ...value });

function listed(beads: Bead[]) {
  const { shown, more } = page(beads);
  return { beads: shown.map(summary), more, gated: beads.filter(({ gated }) => gated).length };
}

export const planningTools = [
  tool({
    name: 'questions',
    description: 'The questions to ask your user about new work. Pass their answers to `interview`.',
    effect: 'reads',
    input: { profile, full: flag('25 or more questions rather than 5') },
    output: { profile: text, questions: records },
    run: (ctx, { profile, full }) =>
      interviewQuestions(ctx, { profile, light: !full }).then(({ questions, ...rest }) => ({
        ...rest,
        questions: questions.map(({ round, ...question }) => question),
      })),
  }),
  tool({
    name: 'interview',
    description: "Make a session's spec and beads (small checked tasks) from the user's answers.",
    effect: 'replaces',
    input: {
      answers: record.describe('By question key. Give each behaviour as "name: input -> output"'),
      session: optional(),
      profile,
      force: flag("Replace an existing session's spec"),
    },
    output: planned,
    async run(ctx, args) {
      const { session, proposed_guards, warnings } = await interview(ctx, { ...args, from_agent: true });
      const synced = await syncBeads(ctx, session);
      return {
        session,
        ...listed(synced.beads),
        proposed_guards,
        warnings: [...new Set([...warnings, ...synced.warnings])],
      };
    },
  }),
  tool({
    name: 'import',
    description:
      'Make or update beads from a plan: Spec Kit, Kiro, OpenSpec, Task Master, Ralph, Beads, Gherkin, a checklist or prose.',
    effect: 'appends',
    input: {
      path: text.describe('A file or folder'),
      text: optional('The plan itself, if it is in no file. `path` then only names it'),
      behaviors: records
        .optional()
        .describe(
          'Your cut of a page with no steps: {name, description, kind, files, input, output, requires}',
        ),
      session: optional(),
      format: optional(),
    },
    output: { ...planned, counts: record, not_understood: records },
    async run(ctx, args) {
      const { session, format, beads, counts, not_understood, proposed_guards, warnings } = await importPlan(
        ctx,
        { ...args, from_agent: true },
      );
      return {
        session,
        format,
        counts,
        ...listed(beads),
        not_understood: not_understood.map(plain),
        proposed_guards,
        warnings,
      };
    },
  }),
  tool({
    name: 'quality',
    description:
      'Scores and findings of the open beads, lowest first. A gated bead cannot be started. With `fix`, gives gated beads checks and returns `questions` for the rest.',
    effect: 'appends',
    input: {
      session: text,
      fix: flag('Revise the gated beads'),
      answers: record.optional().describe('By the key of each question. Implies fix'),
      dry_run: flag('With fix: write nothing'),
      offset,
    },
    output: {
      threshold: z.number(),
      gated: z.number(),
      more: z.number(),
      beads: records.optional(),
      fixed: records.optional(),
      questions: records.optional(),
      warnings: texts.optional(),
    },
    async run(ctx, { fix, offset, ...request }) {
      if (fix || request.answers) {
        const { threshold, gated, fixed, questions, warnings } = await fixQuality(ctx, {
          ...request,
          from_agent: true,
        });
        const { shown, more } = page(questions, offset);
        const lists = { fixed: page(fixed).shown.map(plain), questions: shown.map(plain) };
        return { threshold, gated: gated.length, revised: fixed.length, ...lists, more, warnings };
      }
      const { threshold, beads, gated } = await scoreSession(ctx, request.session);
      const open = beads.filter(({ status }) => isOpen(status));
      const { shown, more } = page(
        open.sort((a, b) => a.quality.overall - b.quality.overall),
        offset,
      );
      const scored = shown.map((bead) => ({ ...summary(bead), findings: bead.quality.findings }));
      return { threshold, gated: gated.length, beads: scored, more };
    },
  }),
];
