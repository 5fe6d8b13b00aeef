import * as v from 'valibot';
import { objectIn } from '../../domain/agents/json-reply.js';
import type { Context } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import { maskSecrets } from '../../domain/secrets.js';
import type { Lesson, Revision } from '../../domain/shapes/bead.js';
import { listOf, Text } from '../../domain/shapes/common.js';
import { oneLine } from '../../domain/text.js';
import { type AgentChoice, askAgent } from '../agents/ask.js';

const MOST_ITEMS = 4;
const HEADINGS = {
  causes: 'Causes that an agent suspects',
  steps: 'Steps that an agent proposes',
  must_not: 'Mistakes that an agent warns of',
  edge_cases: 'Edge cases that an agent proposes',
};

const Opinion = v.object({
  causes: listOf(Text),
  steps: listOf(Text),
  must_not: listOf(Text),
  edge_cases: listOf(Text),
});

const REQUEST = `The task above has failed. Read the project, change nothing, and find out why.
Reply with one JSON object. Each of "causes", "steps", "must_not" and "edge_cases" is a list of up to ${MOST_ITEMS} sentences that name files, functions and values. Leave out whatever would fit any failure.`;

/**
 * What an agent adds to the lessons of regenerated beads, by bead id. It is only ever advice: it cannot
 * touch a check or the score, and the next regeneration replaces it.
 */
export async function secondOpinions(
  ctx: Context,
  choice: AgentChoice,
  beads: { bead: Revision; brief: string }[],
) {
  const sections = new Map<string, Lesson['sections']>();
  const warnings = [] as string[];
  for (const { bead, brief } of beads) {
    ctx.progress(`Asking the agent about ${bead.id}.`);
    try {
      const { answer } = await askAgent(ctx, { ...choice, prompt: `${brief}\n---\n\n${REQUEST}\n` });
      const opinion = v.safeParse(Opinion, objectIn(maskSecrets(answer, ctx.env)));
      if (!opinion.success)
        warnings.push(`The agent's answer about ${bead.id} is not the JSON that was asked for.`);
      else sections.set(bead.id, sectionsOf(opinion.output));
    } catch (error) {
      if (!(error instanceof IntentError) || error.code === 'agent_not_found' || ctx.signal?.aborted)
        throw error;
      return { sections, warnings: [...warnings, `${error.message} Regeneration went on without it.`] };
    }
  }
  return { sections, warnings };
}

function sectionsOf(opinion: v.InferOutput<typeof Opinion>): Lesson['sections'] {
  return Object.entries(HEADINGS).flatMap(([field, heading]) => {
    const items = opinion[field as keyof typeof HEADINGS]
      .slice(0, MOST_ITEMS)
      .map((item) => oneLine(item, 300));
    return items.length > 0 ? { heading, items } : [];
  });
}
