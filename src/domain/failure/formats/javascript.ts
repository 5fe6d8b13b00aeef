import { indentOf, type LogFormat, sections } from './format.js';

export const vitest: LogFormat = (lines) => {
  const found = sections(
    lines,
    // The name of a Vitest project may come before the file. It stands between `|` marks, or between spaces
    // if the output was coloured.
    /^ FAIL {2}(?:\|[^|]+\| | \S.{0,80}? {2})?(\S.*?)(?: > (.+)| \[ .+ \])$/,
    /^⎯{3}|^ Test Files /,
  );
  return found.map(({ head }, at) => ({
    tool: 'vitest',
    name: head[2] ?? '',
    file: head[1],
    // Vitest lists tests that fail alike together, above one error. So take the next body that is not empty.
    body: found.slice(at).find(({ body }) => body.length > 0)?.body ?? [],
  }));
};

export const jest: LogFormat = (lines) =>
  sections(
    lines,
    /^ ?FAIL +(?:\S.{0,80}? {2})?(.+?)(?: \(.*\))?$/,
    /^ ?PASS |^Test Suites:|^Summary of all failing/,
  ).flatMap((file) =>
    sections(file.body, /^ {2}● (.+)/, /^\S/)
      .filter(({ head }) => head[1] !== 'Console')
      .map(({ head: [, title = ''], body }) => ({
        tool: 'jest',
        name: title === 'Test suite failed to run' ? '' : title.replaceAll(' › ', ' > '),
        file: file.head[1],
        // For a syntax error, skip the page of general advice that Jest prints before "Details:".
        body: body.slice(body.indexOf('    Details:') + 1),
      })),
  );

export const mocha: LogFormat = (lines) =>
  sections(lines, /^ {2}\d+ failing$/, /^ {2}\d+ passing/).flatMap((summary) =>
    sections(summary.body, /^ {2}\d+\) (.+)/, /^(?:npm|ELIFECYCLE|error Command) /).map(({ head, body }) => {
      const all = [head[1] ?? '', ...body];
      const titles = all.slice(0, all.findIndex((line) => line.endsWith(':')) + 1 || 1);
      const name = titles.map((title) => title.trim()).join(' > ');
      const isHook = /"(?:before|after) (?:all|each)" hook|^Uncaught error outside/.test(name);
      return { tool: 'mocha', name: isHook ? '' : name.replace(/:$/, ''), body: all.slice(titles.length) };
    }),
  );

/** The titles of the `▶` suites around the first line that reports this test. */
function suitesOf(lines: readonly string[], report: string): string[] {
  const at = lines.findIndex((line) => line.trimStart() === report);
  let depth = indentOf(lines[at] ?? '');
  const suites: string[] = [];
  for (const line of lines.slice(0, at).reverse()) {
    if (indentOf(line) >= depth || !line.trimStart().startsWith('▶ ')) continue;
    depth = indentOf(line);
    suites.unshift(line.trim().slice(2));
  }
  return suites;
}

/** The `spec` reporter. */
export const nodeTest: LogFormat = (lines) => {
  const summary = lines.indexOf('✖ failing tests:');
  if (summary < 0) return [];
  const listed = lines.slice(summary + 1);
  return sections(listed, /^✖ (.+?)(?: \([\d.]+ms\))?$/, /^\S/).map(
    ({ head: [report, title = ''], at, body }) => {
      const file = /^test at (.+):\d+:\d+$/.exec(listed[at - 1] ?? '')?.[1];
      // A file that fails to load is reported as a test, and its error comes earlier.
      if (body[0]?.trim() === "'test failed'")
        return { tool: 'node:test', name: '', file, body: lines.slice(0, lines.indexOf(report)).slice(-80) };
      const name = [...suitesOf(lines, report), title].join(' > ');
      return { tool: 'node:test', name, file, body: [...body, listed[at - 1] ?? ''] };
    },
  );
};
