import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readKnown } from '../../adapters/interview/known.js';
import { scanProject } from '../../adapters/scan/index.js';
import { readSpec, sessionExists, writeSpec } from '../../adapters/store/spec-file.js';
import { checkSessionName, findSession, locate, type Workspace } from '../../adapters/store/workspace.js';
import { wantedBeads } from '../../domain/beads/generate.js';
import type { Context } from '../../domain/context.js';
import type { Leftover } from '../../domain/import/plan.js';
import { planToSpec } from '../../domain/import/to-spec.js';
import { isSamePlan, retitled, updateSpec } from '../../domain/import/update.js';
import type { KnownFacts } from '../../domain/interview/questions.js';
import type { Spec } from '../../domain/shapes/spec.js';
import { slug, unique } from '../../domain/text.js';
import { type BeadList, syncBeads } from '../beads/sync.js';
import { assertAgentMayReplace } from '../replan/agent-edits.js';
import { assertMayAcceptGuards, type GuardsResult, offerGuards } from '../scan/guards.js';
import type { ImportInput } from './input.js';

export interface ImportResult extends BeadList, GuardsResult {
  format: string;
  path: string;
  /**
   * `read` counts the plan's tasks, and equals `beads` plus `groups`. `done` and `skipped` are included in
   * `beads`.
   */
  counts: { read: number; beads: number; groups: number; done: number; skipped: number };
  /** Tasks that only hold other tasks. */
  groups: string[];
  /** The topics of the plan's sections that are not tasks. Briefs include those sections as background. */
  background: string[];
  not_understood: Leftover[];
  /** What `acceptCommands` turns, or would turn, into checks. */
  commands: string[];
  warnings: string[];
}

/**
 * True when the session was imported from a different file that still exists. The new file is then a second
 * plan, and not the same plan after a move.
 */
function isStillBeside({ root }: Workspace, current: Spec, fresh: Spec): boolean {
  const [file] = current.documents ?? [];
  const { documents = [] } = fresh;
  return (
    file !== undefined && documents.length > 0 && !documents.includes(file) && existsSync(join(root, file))
  );
}

/**
 * Chooses the session to import a plan into: the one that already holds the plan, or else a new one. If
 * another plan has the name, a number is added to it, unless the user chose the name.
 */
async function destination(
  ctx: Context,
  workspace: Workspace,
  stem: string,
  fresh: Spec,
  input: ImportInput,
) {
  for (let count = 1; ; count++) {
    const name = checkSessionName(input.session ?? (count === 1 ? stem : `${stem}-${count}`));
    const session = findSession(workspace, name);
    if (session === undefined) return { session: name, spec: fresh, replace: false };
    if (input.force) return { session, spec: fresh, replace: true };
    const current = await readSpec(ctx, workspace, session);
    if (isSamePlan(current, fresh) && !isStillBeside(workspace, current, fresh)) {
      const spec = updateSpec(current, fresh);
      return { session, spec, replace: true, doubts: retitled(current, spec) };
    }
    if (input.session !== undefined) throw sessionExists(session);
  }
}

/**
 * Adds what the scan found about the project to an imported spec. The service, runner and imports let an
 * example that is added later, such as an HTTP request or a function call, run as a check.
 */
function inProject(spec: Spec, { codebase, service, runner, imports }: KnownFacts): Spec {
  if (codebase.language === 'unknown') return spec;
  const test_command = spec.test_command ?? codebase.test_command;
  return { service, runner, imports, ...spec, codebase, test_command };
}

/** Makes a spec and its beads from another tool's plan, or brings them up to date with it. */
export async function importPlan(ctx: Context, input: ImportInput): Promise<ImportResult> {
  if (input.acceptGuards) await assertMayAcceptGuards(ctx);
  const { planFor } = await import('./read-plan.js');
  const workspace = locate(ctx);
  const codebase = await scanProject(workspace.root);
  const { plan, commands: quoted } = await planFor(ctx, input, codebase);
  const { spec: read, groups, commands, warnings } = planToSpec(plan, plan.format, input.acceptCommands);
  const fresh = inProject(read, readKnown(workspace.root, codebase));
  const stem = slug(plan.name, 40) || 'plan';
  const { session, spec, replace, doubts = [] } = await destination(ctx, workspace, stem, fresh, input);
  // Called only for its errors. If no beads can be made from the new spec, the import must fail before it
  // overwrites a working spec.
  wantedBeads(spec);
  if (input.from_agent && replace) await assertAgentMayReplace(ctx, session, spec);
  const path = await writeSpec(workspace, session, spec, replace);
  const inState = (state: string) => read.behaviors.filter(({ source }) => source?.state === state).length;
  const beads = await syncBeads(ctx, session, { keepFinished: true });
  const guards = await offerGuards(ctx, spec, input, plan.guards);
  return {
    ...beads,
    ...guards,
    format: plan.format,
    path,
    counts: {
      read: plan.tasks.length,
      beads: read.behaviors.length,
      groups: groups.length,
      done: inState('done'),
      skipped: inState('skipped'),
    },
    groups,
    background: unique(read.notes.map(({ topic }) => topic)),
    not_understood: plan.leftovers,
    commands: unique([...commands, ...quoted]),
    warnings: [...warnings, ...doubts, ...beads.warnings, ...guards.warnings],
  };
}
