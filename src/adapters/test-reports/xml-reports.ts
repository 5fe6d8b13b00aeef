import { existsSync } from 'node:fs';
import { freshXmlFiles } from './fresh-xml.js';
import { compileErrors, jvmModuleOf } from './jvm.js';
import type { RunnerReport, TestRecord } from './records.js';

export interface EndedCommand {
  command: string;
  cwd: string;
  root: string;
  began: number;
  lines: readonly string[];
}

async function recordsIn(path: string, cwd: string): Promise<TestRecord[] | undefined> {
  const { junitRecords } = await import('./junit-records.js');
  // A file that cannot be read is no report.
  return junitRecords(path, cwd).catch(() => undefined);
}

/** Bun's XML names every test, and its hook adds what the XML lacks: why a test failed, and the files that did not load. */
export async function withOwnXml(report: RunnerReport): Promise<RunnerReport> {
  if (report.xml === undefined || !existsSync(report.xml)) return report;
  const key = ({ file, titles }: TestRecord) => [file, ...titles].join(' > ');
  const explained = new Map(report.records.map((record) => [key(record), record]));
  const listed = (await recordsIn(report.xml, report.cwd)) ?? [];
  const tests = listed.map((test) => (test.outcome === 'failed' && explained.get(key(test))) || test);
  const wholeFiles = report.records.filter(({ titles }) => titles.length === 0);
  return { ...report, records: [...tests, ...wholeFiles] };
}

/**
 * The JUnit XML that a command wrote. Set `onlyJvm` if a hook has already reported. Only Maven's and Gradle's
 * XML is then read, so that the hooked runner's tests do not count twice.
 */
export async function xmlReports(ended: EndedCommand, onlyJvm: boolean): Promise<RunnerReport[]> {
  const { command, cwd, root, began, lines } = ended;
  const reports: RunnerReport[] = [];
  const add = (records: TestRecord[]) => reports.push({ runner: 'junit', cwd, records, scripts: [] });
  if (onlyJvm && !lines.some((line) => /Tests run: |BUILD (?:SUCCESS|FAIL)/.test(line))) return [];
  for (const path of freshXmlFiles(command, cwd, root, began)) {
    if (onlyJvm && jvmModuleOf(path) === undefined) continue;
    const records = await recordsIn(path, cwd);
    if (records) add(records);
  }
  const errors = compileErrors(lines);
  if (errors.length > 0) add(errors);
  return reports;
}
