import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { TestRecord } from './records.js';

const LANGUAGES = { java: 'java', kotlin: 'kt', groovy: 'groovy', scala: 'scala' };

/** The module's folder, if this is where Maven or Gradle puts a report. */
export function jvmModuleOf(report: string): string | undefined {
  return /^(.*)[\\/](?:target[\\/](?:surefire|failsafe)-reports|build[\\/]test-results)[\\/]/.exec(
    report,
  )?.[1];
}

/** The source of a class, in the usual layout of a module. */
export function classFile(module: string, className: string): string | undefined {
  const path = className.replace(/\$.*/, '').replaceAll('.', '/');
  const candidates = ['test', 'main'].flatMap((set) =>
    Object.entries(LANGUAGES).map(([folder, ending]) =>
      join(module, 'src', set, folder, `${path}.${ending}`),
    ),
  );
  return candidates.find((candidate) => existsSync(candidate));
}

/**
 * Rewrites the stack frames of the module's own classes as `path:line`. A JVM frame names a class, not a
 * path.
 */
export function framesWithPaths(module: string, stack: string): string {
  const frames = [...stack.matchAll(/^\s*at (?:\S*\/)?([\w.$]+)\.[^.(]+\(\w+\.\w+:(\d+)\)/gm)];
  const own = frames.flatMap(([, className = '', line]) => {
    const file = /^(?:java|jdk|org\.junit)\./.test(className) ? undefined : classFile(module, className);
    return file ? [`${file}:${line}`] : [];
  });
  return own.join('\n');
}

const BUILD_FAILED = /^\[ERROR\] COMPILATION ERROR|^> Task \S*:compile\w*Java FAILED/;
const COMPILER_ERROR = /^(?:\[ERROR\] )?(.+\.java):(?:\[(\d+),\d+\]|(\d+): error:) (.*)/;

/**
 * Reads each file's first compile error from the output, since Maven and Gradle write no report in that case.
 */
export function compileErrors(lines: readonly string[]): TestRecord[] {
  if (!lines.some((line) => BUILD_FAILED.test(line))) return [];
  const records = new Map<string, TestRecord>();
  for (const [at, text] of lines.entries()) {
    const [, file, mavenLine, javacLine, error] = COMPILER_ERROR.exec(text.trim()) ?? [];
    if (!file || records.has(file)) continue;
    const symbol = lines.slice(at + 1, at + 4).flatMap((line) => /\bsymbol: +(.*)/.exec(line)?.[1] ?? []);
    const message = ['error', error, ...symbol.slice(0, 1)].join(': ');
    const stack = `${file}:${mavenLine ?? javacLine}`;
    records.set(file, { file, titles: [], outcome: 'failed', load_error: true, message, stack });
  }
  return [...records.values()];
}
