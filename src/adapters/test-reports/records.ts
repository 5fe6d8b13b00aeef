import * as v from 'valibot';
import { TestResult } from '../../domain/shapes/test-result.js';
import { recordFiles, recordsIn } from './json-lines.js';

const Heading = v.object({ runner: v.string(), cwd: v.string(), xml: v.optional(v.string()) });

/** A file that node:test ran to its end, and that declares no test. */
const Script = v.object({ script: v.string() });

const TestRecord = v.object({
  ...v.pick(TestResult, ['outcome', 'load_error']).entries,
  /** Absolute, or from the runner's folder. */
  file: v.optional(v.string()),
  /** What tells apart the runs of one file, such as a Playwright project. */
  scope: v.optional(v.string()),
  /** Empty for a result that stands for the whole file. */
  titles: v.array(v.string()),
  message: v.optional(v.string()),
  expected: v.optional(v.string()),
  actual: v.optional(v.string()),
  calls: v.optional(v.string()),
  printed: v.optional(v.string()),
  stack: v.optional(v.string()),
});

export type TestRecord = v.InferOutput<typeof TestRecord>;

/** What one process of one runner reported. */
export interface RunnerReport {
  runner: string;
  cwd: string;
  /** The JUnit XML that the hook asked its runner for. */
  xml?: string;
  records: TestRecord[];
  scripts: string[];
}

async function readReport(path: string): Promise<RunnerReport | undefined> {
  let report: RunnerReport | undefined;
  for await (const entry of recordsIn(path)) {
    if (v.is(TestRecord, entry)) report?.records.push(entry);
    else if (v.is(Script, entry)) report?.scripts.push(entry.script);
    else if (v.is(Heading, entry)) report ??= { ...entry, records: [], scripts: [] };
  }
  return report;
}

/** Reads what the hooks wrote to a folder, in the order in which the runners started. */
export async function readReports(folder: string): Promise<RunnerReport[]> {
  const reports: RunnerReport[] = [];
  for (const path of recordFiles(folder)) {
    const report = await readReport(path);
    if (report) reports.push(report);
  }
  return reports;
}
