import type { Bead } from '../../domain/beads/state.js';
import { describeAction, describeExpectation } from '../../domain/checks/index.js';
import { code, oneLine } from '../../domain/text.js';
import type { ExportInput } from './carry.js';

const flat = (text: string) => oneLine(text.replace(/\p{Cc}/gu, ' '), Infinity);
const checksOf = (bead: Bead) =>
  bead.checks.map((check) => `${describeAction(check)} ${describeExpectation(check)}`);

/** Escapes a text as one line that Markdown shows literally, with no HTML, links or emphasis. */
const literal = (text: string) => flat(text).replace(/[\\`*_[\]<>&~|]/g, '\\$&');

export function toMarkdown({ spec, beads }: ExportInput): string {
  const entries = beads.flatMap((bead) => {
    const facts = [
      ...(bead.what === bead.title ? [] : [`What: ${literal(bead.what)}`]),
      ...(bead.requires.length > 0 ? [`Requires: ${bead.requires.join(', ')}`] : []),
      ...(bead.files.length > 0 ? [`Files: ${bead.files.map((file) => code(flat(file))).join(', ')}`] : []),
      ...bead.done_when.map((text) => `Done when: ${literal(text)}`),
      ...bead.checks.map(
        (check) => `Check: ${code(flat(describeAction(check)))} ${literal(describeExpectation(check))}`,
      ),
      ...bead.edge_cases.map((text) => `Edge case: ${literal(text)}`),
      ...bead.must_not.map((text) => `Must not: ${literal(text)}`),
    ];
    const status = ['pending', 'completed'].includes(bead.status) ? '' : ` (${bead.status})`;
    const head = `- [${bead.status === 'completed' ? 'x' : ' '}] **${bead.id}** ${literal(bead.title)}${status}`;
    return [head, ...facts.map((fact) => `  - ${fact}`)];
  });
  return `# ${literal(spec.goal)}\n\n${entries.join('\n')}\n`;
}

export function toJson({ session, spec, beads }: ExportInput): string {
  return `${JSON.stringify({ version: 1, session, goal: spec.goal, beads }, null, 2)}\n`;
}

/**
 * Replaces control characters, which could drive the terminal that shows the file. Tabs and line breaks are
 * ordinary cell content, and stay.
 */
const withoutControls = (cell: string) => cell.replace(/[^\P{Cc}\t\n\r]/gu, ' ');

export async function toCsv({ beads }: ExportInput): Promise<string> {
  const { stringify } = await import('csv-stringify/sync');
  const rows = beads.map((bead) => ({
    id: bead.id,
    title: bead.title,
    status: bead.status,
    verified: String(bead.verified),
    quality: bead.quality.overall,
    priority: bead.priority,
    requires: bead.requires.join(' '),
    what: bead.what,
    files: bead.files.join('\n'),
    done_when: bead.done_when.join('\n'),
    checks: checksOf(bead).join('\n'),
  }));
  return stringify(rows, {
    header: true,
    cast: { string: withoutControls },
    escape_formulas: true,
    record_delimiter: 'windows',
    quoted_match: /[\r\n;]/,
  });
}

/** A flowchart. In a label, Mermaid reads `#35;` as the character with that code. */
export function toMermaid({ beads }: ExportInput): string {
  const nodes = new Map(beads.map(({ id }, index) => [id, `b${index + 1}`]));
  const label = (text: string) =>
    oneLine(flat(text), 80).replace(/[^\p{L}\p{N} .,…-]/gu, (char) => `#${char.codePointAt(0)};`);
  const lines = [
    ...beads.map(({ id, title, status }) => `${nodes.get(id)}["${label(`${id} ${title}`)}"]:::${status}`),
    ...beads.flatMap(({ id, requires }) =>
      requires.filter((first) => nodes.has(first)).map((first) => `${nodes.get(first)} --> ${nodes.get(id)}`),
    ),
    'classDef completed stroke:#2a7,stroke-width:3px',
    'classDef failed stroke:#d33,stroke-width:3px',
    'classDef blocked stroke:#d80,stroke-width:3px',
    'classDef skipped stroke-dasharray:4',
  ];
  return `flowchart TD\n${lines.map((line) => `  ${line}\n`).join('')}`;
}
