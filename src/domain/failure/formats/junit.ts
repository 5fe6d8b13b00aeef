import { type LogFormat, sections } from './format.js';

/**
 * JUnit XML is converted to text before it is read as a log. Each failed case becomes this heading, followed
 * by the text of its failure.
 */
export const junitHeading = (name: string, file: string) =>
  `\nFAIL (JUnit)\t${name.replace(/\s+/g, ' ')}\t${file.replace(/\s+/g, ' ')}\n`;

export const junit: LogFormat = (lines) =>
  sections(lines, /^FAIL \(JUnit\)\t([^\t]*)\t?(.*)/, /^FAIL \(JUnit\)/).map(
    ({ head: [, name = '', file], body }) => ({
      tool: 'junit',
      name,
      file,
      body,
    }),
  );
