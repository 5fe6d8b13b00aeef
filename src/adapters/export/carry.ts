import type { Bead } from '../../domain/beads/state.js';
import type { Carried } from '../../domain/import/plan.js';
import type { Check } from '../../domain/shapes/check.js';
import type { Spec } from '../../domain/shapes/spec.js';

/** What every exporter is given. Retired beads are not among `beads`. */
export interface ExportInput {
  session: string;
  spec: Spec;
  beads: Bead[];
  now: Date;
  /** Reads from the logs when each bead was made and last changed, by its id. */
  times(): ReadonlyMap<string, { created: string; updated: string }>;
}

export const criteriaText = (criteria: readonly string[]) => criteria.map((text) => `- ${text}`).join('\n');
export const beadsPriority = (priority: number) => Math.min(priority, 4);
export function taskMasterPriority(priority: number) {
  if (priority <= 1) return 'high';
  return priority === 2 ? 'medium' : 'low';
}

/** Names the beads of a `tests` check by their keys, since another session gives them other ids. */
function withKeys(check: Check, beads: readonly Bead[]): Check {
  if (check.kind !== 'tests' || !check.of) return check;
  return { ...check, of: check.of.map((id) => beads.find((bead) => bead.id === id)?.key ?? id) };
}

/** The metadata that lets an import restore the bead. The first bead's also holds the spec's settings. */
export function metadataFor(bead: Bead, { session, spec, beads }: ExportInput): { intent: Carried } {
  const {
    title,
    why,
    checks,
    done_when,
    files,
    edge_cases,
    must_return,
    must_not,
    effort,
    priority,
    suggested_commands,
  } = bead;
  const behavior = {
    key: bead.key ?? bead.id,
    name: title,
    why,
    checks: checks.map((check) => withKeys(check, beads)),
    done_when,
    files,
    edge_cases,
    kind: bead.kind,
    checkpoint: bead.checkpoint,
    must_return,
    must_not,
    effort,
    priority,
    suggested_commands,
    ...(bead.input_example && { input: bead.input_example }),
    ...(bead.output_example && { output: bead.output_example }),
  };
  // Each bead already holds the shared prohibitions and edge cases.
  const settings = { ...spec, behaviors: [], must_not: [], edge_cases: [] };
  return { intent: { id: bead.id, behavior, ...(bead === beads[0] && { session, spec: settings }) } };
}
