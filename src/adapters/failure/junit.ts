import { SaxesParser } from 'saxes';
import { junitHeading } from '../../domain/failure/formats/junit.js';

type Attributes = Record<string, string | undefined>;

export interface ParsedJunitCase {
  attributes: Attributes;
  /** The suites around it, the outermost first. */
  suites: Attributes[];
  skipped: boolean;
}

export interface JunitListener {
  /** `summary` is the error's type and message. */
  failureStarts(testcase: ParsedJunitCase, summary: string): void;
  failureText(text: string): void;
  failureEnds?(): void;
  caseEnds?(testcase: ParsedJunitCase): void;
}

function summaryOf(tag: string, { type, message }: Attributes): string {
  return [type ?? (tag === 'failure' ? 'AssertionError' : 'Error'), message].filter(Boolean).join(': ');
}

/** Reads JUnit XML as it streams in. Returns the function to feed. */
export function readJunit(listener: JunitListener): (chunk: string) => void {
  const parser = new SaxesParser<{ fragment: true; xmlns: false }>({ fragment: true, xmlns: false });
  const suites: Attributes[] = [];
  let testcase: ParsedJunitCase = { attributes: {}, suites, skipped: false };
  // Ignore XML errors, so that the failures are still read. A CI log has other text around the XML, and a
  // killed run cuts it short.
  parser.on('error', () => {});
  parser.on('opentag', ({ name, attributes }) => {
    if (name === 'testsuite') suites.push(attributes);
    if (name === 'testcase') {
      const skipped = /^(?:notrun|disabled|skipped)$/.test(attributes.status ?? '');
      testcase = { attributes, suites: [...suites], skipped };
    }
    if (name === 'skipped') testcase.skipped = true;
    if (name !== 'failure' && name !== 'error') return;
    listener.failureStarts(testcase, summaryOf(name, attributes));
    parser.on('text', listener.failureText);
    parser.on('cdata', listener.failureText);
  });
  parser.on('closetag', ({ name }) => {
    if (name === 'testsuite') suites.pop();
    if (name === 'testcase') listener.caseEnds?.(testcase);
    if (name !== 'failure' && name !== 'error') return;
    listener.failureEnds?.();
    parser.off('text');
    parser.off('cdata');
  });
  return (chunk) => void parser.write(chunk);
}

/** Turns the failed cases of JUnit XML into text as it streams in. Returns the function to feed. */
export function junitAsText(emit: (text: string) => void): (chunk: string) => void {
  let unsaid = '';
  return readJunit({
    failureStarts({ attributes }, summary) {
      emit(junitHeading(attributes.name ?? '', attributes.file ?? attributes.classname ?? ''));
      unsaid = summary;
    },
    failureText(text) {
      if (text.trim()) unsaid = '';
      emit(text);
    },
    failureEnds: () => emit(`\n${unsaid}\n`),
  });
}
