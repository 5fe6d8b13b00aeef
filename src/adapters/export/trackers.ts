import type { Bead } from '../../domain/beads/state.js';
import { describeAction, describeExpectation } from '../../domain/checks/index.js';
import type { Status } from '../../domain/shapes/bead.js';
import { code } from '../../domain/text.js';
import { beadsPriority, criteriaText, type ExportInput, metadataFor, taskMasterPriority } from './carry.js';

/** Formats as notes the bead's fields that the other tracker has no column for, so they can be read there. */
function notesOn(bead: Bead): string {
  const lists = {
    Files: bead.files,
    Checks: bead.checks.map((check) => `${code(describeAction(check))} ${describeExpectation(check)}`),
    'Edge cases': bead.edge_cases,
    'Must not': bead.must_not,
  };
  const parts = Object.entries(lists).flatMap(([name, items]) =>
    items.length > 0 ? `${name}:\n${criteriaText(items)}` : [],
  );
  return [`Why: ${bead.why}`, ...parts].join('\n\n');
}

const BEADS_STATUS: Partial<Record<Status, string>> = {
  completed: 'closed',
  skipped: 'closed',
  in_progress: 'in_progress',
  blocked: 'blocked',
};

/**
 * The `issues.jsonl` of the Beads tracker, which requires `closed_at` on a closed issue. Its import
 * overwrites an existing issue if the row's `updated_at` is later, so that field is set to when the bead last
 * changed.
 */
export function toBeads(exported: ExportInput): string {
  const times = exported.times();
  const now = exported.now.toISOString();
  const listed = new Set(exported.beads.map(({ id }) => id));
  const lines = exported.beads.map((bead) => {
    const { created = now, updated = now } = times.get(bead.id) ?? {};
    const status = BEADS_STATUS[bead.status] ?? 'open';
    return JSON.stringify({
      id: bead.id,
      title: bead.title,
      description: bead.what,
      design: notesOn(bead),
      acceptance_criteria: criteriaText(bead.done_when),
      status,
      priority: beadsPriority(bead.priority),
      issue_type: 'task',
      created_at: created,
      updated_at: updated,
      ...(status === 'closed' && { closed_at: updated, close_reason: bead.status }),
      labels: bead.source?.labels,
      dependencies: bead.requires
        .filter((id) => listed.has(id))
        .map((id) => ({
          issue_id: bead.id,
          depends_on_id: id,
          type: 'blocks',
          created_at: created,
        })),
      metadata: metadataFor(bead, exported),
    });
  });
  return lines.map((line) => `${line}\n`).join('');
}

const TASK_MASTER_STATUS: Partial<Record<Status, string>> = {
  completed: 'done',
  skipped: 'cancelled',
  in_progress: 'in-progress',
  blocked: 'blocked',
};

/** The tagged `tasks.json` of Task Master, whose commands take only numbers for ids. */
export function toTaskMaster(exported: ExportInput): string {
  const at = exported.now.toISOString();
  const numbers = new Map(exported.beads.map(({ id }, index) => [id, index + 1]));
  const tasks = exported.beads.map((bead) => ({
    id: numbers.get(bead.id),
    title: bead.title,
    description: bead.what,
    details: notesOn(bead),
    testStrategy: criteriaText(bead.done_when),
    status: TASK_MASTER_STATUS[bead.status] ?? 'pending',
    priority: taskMasterPriority(bead.priority),
    dependencies: bead.requires.flatMap((id) => numbers.get(id) ?? []),
    subtasks: [],
    metadata: metadataFor(bead, exported),
  }));
  const metadata = { created: at, updated: at, description: exported.spec.goal };
  return `${JSON.stringify({ master: { tasks, metadata } }, null, 2)}\n`;
}
