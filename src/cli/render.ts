import type { Bead } from '../domain/beads/state.js';
import type { Status } from '../domain/shapes/bead.js';
import type { CheckResult } from '../domain/shapes/check.js';
import type { Proof, ProofLevel } from '../domain/shapes/proof.js';
import { oneLine } from '../domain/text.js';

export const MARKS: Record<Status, string> = {
  completed: '✓',
  failed: '✗',
  blocked: '!',
  in_progress: '›',
  pending: '·',
  skipped: '-',
  retired: '-',
};

/** Rows with every column but the last padded to one width. */
export function table(rows: string[][]): string {
  const widths: number[] = [];
  for (const row of rows)
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, cell.length);
  const pad = (row: string[]) =>
    row.map((cell, column) => (column === row.length - 1 ? cell : cell.padEnd(widths[column] ?? 0)));
  return rows.map((row) => pad(row).join('  ').trimEnd()).join('\n');
}

export const indent = (text: string, by = '  ') => text.replace(/^(?=.)/gm, by);

function standingOf({ verified, proof, approved_by }: Bead): string | undefined {
  if (approved_by) return `approved by ${oneLine(approved_by, 40)}`;
  if (verified) return proof?.level;
  return proof ? 'doubted, unverified' : 'unverified';
}

function notesOn(bead: Bead): string {
  const waiting = bead.waiting_on.length > 3 ? `${bead.waiting_on.length} beads` : bead.waiting_on.join(', ');
  const notes = [
    bead.gated && 'gated',
    bead.claim && `claimed by ${oneLine(bead.claim.actor, 40)}`,
    bead.status === 'pending' && waiting && `after ${waiting}`,
    bead.status === 'completed' && standingOf(bead),
    bead.kind === 'manual' && bead.status === 'pending' && 'for a person',
    bead.rejection &&
      `${bead.rejection.reverted ? 'reverted' : 'rejected'}: ${oneLine(bead.rejection.reason, 80)}`,
    bead.waiver && `waived: ${oneLine(bead.waiver.reason)}`,
  ].filter(Boolean);
  return notes.length > 0 ? `  (${notes.join('; ')})` : '';
}

export function beadTable(beads: Bead[]): string {
  return table(
    beads.map((bead) => [
      `${MARKS[bead.status]} ${bead.id}`,
      bead.status,
      String(bead.quality.overall).padStart(3),
      oneLine(bead.title, 100) + notesOn(bead),
    ]),
  );
}

export function checkLines(results: CheckResult[]): string {
  const describe = ({ passed, command, expected, actual, location, output, screenshot }: CheckResult) => {
    if (passed) return `✓ ${command}`;
    const facts = Object.entries({ expected, actual, at: location, picture: screenshot }).flatMap(
      ([name, value]) =>
        value === undefined
          ? []
          : `${`${name}:`.padEnd(10)}${value === '' ? '(nothing)' : value.replaceAll('\n', `\n${' '.repeat(10)}`)}`,
    );
    const more = output && output.trim() !== actual?.trim() ? [indent(output.trim(), '| ')] : [];
    return [`✗ ${command}`, ...[...facts, ...more].map((line) => indent(line, '    '))].join('\n');
  };
  return results.map(describe).join('\n');
}

const PROOF_HEADINGS: Record<ProofLevel, string> = {
  proven: '✓ Proven.',
  passed: '✓ Passed, but not proven.',
  doubted: '! Doubted: a person should look.',
  refused: '✗ Refused.',
};

/**
 * The verdict with its findings. A finding about a failed check is left out, since that check has been shown
 * already.
 */
export function proofLines(proof: Proof | undefined): string {
  if (!proof || proof.findings[0]?.code === 'check_failed') return '';
  return [PROOF_HEADINGS[proof.level], ...proof.findings.map(({ message }) => `    ${message}`)].join('\n');
}
