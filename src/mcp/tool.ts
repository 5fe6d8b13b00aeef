import { z } from 'zod';
import type { Bead } from '../domain/beads/state.js';
import type { Context } from '../domain/context.js';
import { IntentError } from '../domain/errors.js';
import { oneLine } from '../domain/text.js';

/** `reads` changes nothing, `appends` only adds to a log, and `runs` also runs the project's commands. */
export type Effect = 'reads' | 'appends' | 'replaces' | 'runs';

export interface ToolContext extends Context {
  /** The name that the client gave when it connected. */
  client?: string | undefined;
}

interface Definition<I extends z.ZodRawShape, O extends z.ZodRawShape> {
  name: string;
  description: string;
  effect: Effect;
  input: I;
  output: O;
  run(ctx: ToolContext, args: z.output<z.ZodObject<I>>): Promise<z.input<z.ZodObject<O>>>;
}

/** A tool's input schema, cut to what an agent needs. Agents pay for the tool list on every turn. */
function jsonSchema(shape: z.ZodType, side: 'input' | 'output') {
  const { $schema, ...schema } = z.toJSONSchema(shape, {
    io: 'input',
    override({ jsonSchema: part }) {
      if (!part.additionalProperties) return;
      // An object allows other properties by default. The schema states that only for inputs, which a model
      // must write.
      part.additionalProperties = side === 'input' ? true : undefined;
      delete part.properties;
    },
  });
  return { ...schema, type: 'object' as const };
}

export function tool<I extends z.ZodRawShape, O extends z.ZodRawShape>(definition: Definition<I, O>) {
  const { name, description, effect, run } = definition;
  const input = z.strictObject(definition.input);
  const hints = { destructiveHint: effect === 'replaces', openWorldHint: effect === 'runs' };
  return {
    listing: {
      name,
      description,
      inputSchema: jsonSchema(input, 'input'),
      outputSchema: jsonSchema(z.object(definition.output), 'output'),
      annotations: effect === 'reads' ? { readOnlyHint: true } : { readOnlyHint: false, ...hints },
    },
    call(ctx: ToolContext, args: unknown): Promise<Record<string, unknown>> {
      const { success, data, error } = input.safeParse(args ?? {});
      if (success) return run(ctx, data);
      const fix = `${name} takes: ${Object.keys(definition.input).join(', ')}.`;
      throw new IntentError('usage', oneLine(z.prettifyError(error).replaceAll('✖', ''), 1000), fix);
    },
  };
}

export const text = z.string();
export const texts = z.array(text);
export const optional = (description?: string) =>
  description ? text.optional().describe(description) : text.optional();
export const flag = (description: string) => z.boolean().optional().describe(description);
export const record = z.looseObject({});
export const records = z.array(record);
export const beadRef = { id: text, session: optional() };

/** The main fields of a bead. Its brief holds the others. */
export function summary(bead: Bead) {
  const { id, session, status, revision, gated, verified, proof, waiting_on, claim, warnings } = bead;
  return {
    id,
    session,
    title: oneLine(bead.title),
    status,
    revision,
    score: bead.quality.overall,
    ...(gated && { gated }),
    ...(status === 'completed' && { verified }),
    // The findings and the files would crowd a list, so only `check`, `report` and `show` give them.
    ...(proof && { proof: { level: proof.level } }),
    ...(waiting_on.length > 0 && { waiting_on: waiting_on.slice(0, 10) }),
    ...(claim && { claimed_by: claim.actor }),
    ...(warnings.length > 0 && { warnings }),
  };
}

const PAGE = 30;

export const offset = z.number().min(0).optional().describe('Skip this many; `more` counts the rest');

export function page<T>(items: readonly T[], from = 0): { shown: T[]; more: number } {
  return { shown: items.slice(from, from + PAGE), more: Math.max(0, items.length - from - PAGE) };
}
