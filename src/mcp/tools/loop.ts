import { Readable } from 'node:stream';
import { z } from 'zod';
import { nextBead } from '../../app/beads/next.js';
import { REPORT_STATUSES, reportStatus } from '../../app/beads/report.js';
import { showBead } from '../../app/beads/show.js';
import { getStatus } from '../../app/beads/status.js';
import { checkBead } from '../../app/proof/check-bead.js';
import { regenerateBeads } from '../../app/regenerate/index.js';
import { nextAfter, nextStep, onlyGated, refutedSuccess } from '../../domain/beads/next-step.js';
import { IntentError, oneOf } from '../../domain/errors.js';
import { STATUSES } from '../../domain/shapes/bead.js';
import { assertNoEnvironmentDoubt, environmentDoubt } from '../hidden-environment.js';
import {
  beadRef,
  flag,
  offset,
  optional,
  page,
  record,
  records,
  summary,
  text,
  texts,
  tool,
} from '../tool.js';

const actor = optional('Your name, when agents share the project');

const changed_tests = texts
  .optional()
  .describe('Old tests whose expectation the task changes. Give a reason');

const refuse = ({ code, message, fix, exit }: ReturnType<typeof onlyGated>, data: object) =>
  new IntentError(code, message, fix, exit, data);

export const loopTools = [
  tool({
    name: 'status',
    description: 'Where the work stands, and what to do next.',
    effect: 'reads',
    input: { session: optional(), status: optional(`Only these beads: ${STATUSES.join('|')}`), offset },
    output: { sessions: records, beads: records, more: z.number(), open_decisions: texts, next: optional() },
    async run(ctx, args) {
      const only = args.status && oneOf('status', args.status, STATUSES);
      const report = await getStatus(ctx, args.session);
      const { shown, more } = page(
        report.beads.filter(({ status }) => !only || status === only),
        args.offset,
      );
      return {
        sessions: report.sessions.map((session) => ({ ...session })),
        beads: shown.map(summary),
        more,
        open_decisions: report.decisions.map(({ id }) => id),
        next: nextStep(report),
      };
    },
  }),
  tool({
    name: 'next',
    description: 'The next ready bead, with the brief to work from. Claim it before you start.',
    effect: 'runs',
    input: { session: optional(), claim: flag('Hold it, and try its checks first'), actor },
    output: {
      state: z.enum(['ready', 'done', 'waiting', 'no_sessions']),
      bead: record.nullable(),
      brief: text,
      warnings: texts,
    },
    async run(ctx, args) {
      const { state, bead, brief, session = '', warnings } = await nextBead(ctx, args);
      if (state === 'gated') throw refuse(onlyGated(session), { state });
      return { state, bead: bead && summary(bead), brief, warnings };
    },
  }),
  tool({
    name: 'show',
    description: "One bead's brief, with its checks and what went wrong before.",
    effect: 'reads',
    input: beadRef,
    output: { bead: record, brief: text },
    run: (ctx, args) =>
      showBead(ctx, args).then(({ bead, brief }) => ({
        bead: { ...summary(bead), proof: bead.proof },
        brief,
      })),
  }),
  tool({
    name: 'check',
    description: "Judge a bead's work, and record nothing.",
    effect: 'runs',
    input: { ...beadRef, changed_tests: texts.optional(), reason: optional() },
    output: { passed: z.boolean(), checks: records, proof: record, warnings: texts.optional() },
    async run(ctx, args) {
      const { bead, passed, checks, proof } = await checkBead(ctx, args);
      const doubt = await environmentDoubt(ctx, bead.checks, checks);
      return { passed, checks, proof, ...(doubt && { warnings: [doubt] }) };
    },
  }),
  tool({
    name: 'report',
    description: 'Report on a bead. `success` judges the work, and is recorded as failed if that is refused.',
    effect: 'runs',
    input: {
      ...beadRef,
      status: text.describe(REPORT_STATUSES.join('|')),
      reason: optional(),
      changed_tests,
      error_type: optional(),
      error_message: optional(),
      output: optional('The text of a test or build log'),
      duration_ms: z.number().optional(),
      blocked_by: optional('A bead id'),
      actor,
    },
    output: { bead: record, checks: records, proof: record.optional(), warnings: texts, next: text },
    async run(ctx, args) {
      const output = args.output === undefined ? undefined : Readable.from([args.output]);
      const { bead, feedback, refuted, warnings } = await reportStatus(
        ctx,
        { ...args, output },
        (checks, results) => assertNoEnvironmentDoubt(ctx, checks, results),
      );
      const data = { bead: summary(bead), checks: feedback?.checks ?? [], proof: feedback?.proof, warnings };
      if (refuted) throw refuse(refutedSuccess(bead), data);
      return { ...data, next: nextAfter(bead) };
    },
  }),
  tool({
    name: 'regenerate',
    description: 'Improve the failed and blocked beads by experiment. Then call `next`.',
    effect: 'runs',
    input: {
      session: text,
      ids: texts.optional(),
      strategy: optional('auto|inversion|second-order|pre-mortem|hybrid'),
      dry_run: flag('Write nothing'),
    },
    output: { regenerated: records, more: z.number(), created: records, for_a_person: records },
    async run(ctx, args) {
      const { regenerated, created, stuck, waiting } = await regenerateBeads(ctx, args);
      const { shown, more } = page(regenerated);
      const asked = stuck.map(({ bead_id, decision }) => ({ bead_id, decision_id: decision?.id }));
      return {
        regenerated: shown.map(({ bead, ...entry }) => ({ ...entry, bead: summary(bead) })),
        more,
        created: created.map(summary),
        for_a_person: [...asked, ...waiting],
      };
    },
  }),
];
