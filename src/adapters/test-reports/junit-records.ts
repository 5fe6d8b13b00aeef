import { createReadStream, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { type ParsedJunitCase, readJunit } from '../failure/junit.js';
import { classFile, framesWithPaths, jvmModuleOf } from './jvm.js';
import type { TestRecord } from './records.js';

const LONGEST_TEXT = 8000;
const OPENING = 4096;

/** The root element is a suite, after any declaration and comment. */
const IS_JUNIT = /^[^<]*(?:<[?!][^<]*)*<testsuites?[\s>/]/;

type TestLocation = Pick<TestRecord, 'file' | 'titles'>;

interface JunitFailure {
  summary: string;
  text: string;
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Gives a function that finds the file behind a class name: a path, a JVM's class or a Python module. */
function fileFinder(cwd: string, module: string): (className: string) => string | undefined {
  const known = new Map<string, string | undefined>();
  function find(className: string) {
    const path = className.replaceAll('.', '/');
    const candidates = [className, `${path}.py`, `${path.replace(/\/[^/]*$/, '')}.py`];
    return candidates.find((candidate) => isFile(resolve(cwd, candidate))) ?? classFile(module, className);
  }
  return (className) => {
    if (!known.has(className)) known.set(className, find(className));
    return known.get(className);
  };
}

function placeOf(
  { attributes, suites }: ParsedJunitCase,
  fileOf: ReturnType<typeof fileFinder>,
): TestLocation {
  const { name = '', classname = '' } = attributes;
  const file = attributes.file ?? suites.findLast((suite) => suite.file)?.file ?? fileOf(classname);
  // A runner that nests its suites gives their titles there. The others put them in the class name.
  const groups = suites.length > 1 ? suites.map((suite) => suite.name ?? '') : [classname];
  const titles = groups.filter((title) => title !== '' && title !== file && title !== name);
  return { file, titles: [...titles, name] };
}

function failureOf({ summary, text }: JunitFailure, module: string): Partial<TestRecord> {
  const said = summary.includes(': ') ? summary : text.trim().split(/\n\s+at /)[0] || summary;
  // The JVM's runners give a type with its package.
  const message = said.replace(/^(?:[a-z]\w*\.)+(?=[A-Z])/, '').slice(0, LONGEST_TEXT);
  const [, expected, actual] = /expected: ?<(.{0,1000}?)> but was: ?<(.*)>/.exec(message) ?? [];
  return { message, expected, actual, stack: framesWithPaths(module, text) || text };
}

/** The tests in a file of JUnit XML, or undefined if the file is something else. */
export async function junitRecords(path: string, cwd: string): Promise<TestRecord[] | undefined> {
  const module = jvmModuleOf(path) ?? cwd;
  const fileOf = fileFinder(cwd, module);
  const records: TestRecord[] = [];
  const failures = new WeakMap<ParsedJunitCase, JunitFailure>();
  let latest: JunitFailure = { summary: '', text: '' };
  const feed = readJunit({
    failureStarts(testcase, summary) {
      latest = { summary, text: '' };
      if (!failures.has(testcase)) failures.set(testcase, latest);
    },
    failureText(text) {
      latest.text += text.slice(0, LONGEST_TEXT - latest.text.length);
    },
    caseEnds(testcase) {
      const place = placeOf(testcase, fileOf);
      const failure = failures.get(testcase);
      if (testcase.skipped) records.push({ ...place, outcome: 'skipped' });
      else if (failure) records.push({ ...place, outcome: 'failed', ...failureOf(failure, module) });
      else records.push({ ...place, outcome: 'passed' });
    },
  });
  let isJunit = false;
  for await (const chunk of createReadStream(path, 'utf8') as AsyncIterable<string>) {
    isJunit ||= IS_JUNIT.test(chunk.slice(0, OPENING));
    if (!isJunit) break;
    feed(chunk);
  }
  return isJunit ? records : undefined;
}
