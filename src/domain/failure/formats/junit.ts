import { type LogFormat, sections } from './format.js';

/** JUnit XML reaches the readers as text: this line for each failed case, and then its failure's text. */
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
