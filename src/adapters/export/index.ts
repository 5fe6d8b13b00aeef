import type { ExportInput } from './carry.js';
import { toCsv, toJson, toMarkdown, toMermaid } from './documents.js';
import { toBeads, toTaskMaster } from './trackers.js';

export const EXPORTERS = {
  beads: toBeads,
  taskmaster: toTaskMaster,
  markdown: toMarkdown,
  json: toJson,
  csv: toCsv,
  mermaid: toMermaid,
} satisfies Record<string, (exported: ExportInput) => string | Promise<string>>;

export type ExportFormat = keyof typeof EXPORTERS;
export const EXPORT_FORMATS = Object.keys(EXPORTERS) as ExportFormat[];
