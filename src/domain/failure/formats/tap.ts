import { indentOf, type LogFormat, type LoggedFailure, sections } from './format.js';

const unquoted = (text: string) => text.replace(/^(['"])(.*)\1$/, '$2');

function field(body: readonly string[], name: string): string | undefined {
  const at = body.findIndex((line) => line.trimStart().startsWith(`${name}: `));
  const value = body[at]?.trim().slice(name.length + 2);
  return value && /^[|>][+-]?$/.test(value) ? body[at + 1]?.trim() : value && unquoted(value);
}

/** The titles of the subtests that are open at a line. */
function parentsOf(lines: readonly string[], at: number): string[] {
  let depth = indentOf(lines[at] ?? '');
  const parents: string[] = [];
  for (let above = at - 1; above >= 0 && depth > 0; above--) {
    const line = lines[above] ?? '';
    const opened =
      indentOf(line) < depth &&
      /^(?:# Subtest: (.+)|not ok \d+ - (.+?)(?: # time=.*)? \{)$/.exec(line.trim());
    if (!opened) continue;
    depth = indentOf(line);
    parents.unshift(opened[1] ?? opened[2] ?? '');
  }
  return parents;
}

/** What a test file printed before it died, which TAP holds as comments. */
function commentsBefore(lines: readonly string[], at: number): string[] {
  const above = lines.slice(Math.max(0, at - 100), at - 1);
  return above
    .slice(above.findLastIndex((line) => !line.startsWith('#')) + 1)
    .map((line) => line.slice(2).replaceAll('\\#', '#'));
}

/** tape reports assertions, and names their test in the comment above them. */
const tapeTest = (lines: readonly string[], at: number) =>
  lines.findLast((line, index) => index < at && line.startsWith('# '))?.slice(2) ?? [];

const isFile = (title: string) => /^\S+\.[cm]?[jt]sx?$/.test(title);

export const tap: LogFormat = (lines) =>
  sections(
    lines,
    /^ {0,40}not ok\b(?: \d+)?(?: -)? ?(.*)/,
    /^ {0,40}(?:ok \d|1\.\.\d|\.\.\.$|# Subtest)/,
  ).flatMap(({ head: [, said = ''], at, body }): LoggedFailure[] => {
    const type = field(body, 'failureType');
    if (/(?<!\\)# ?(?:TODO|SKIP)|\{$/i.test(said) || type === 'subtestsFailed') return [];
    const tool = type ? 'node:test' : 'tap';
    const parents = !type && field(body, 'operator') ? [tapeTest(lines, at)].flat() : parentsOf(lines, at);
    const titles = [...parents, said.replace(/ # time=.*/, '')].map((title) =>
      title.replace(/\\([#\\])/g, '$1'),
    );
    const declared = field(body, 'location') ?? '';
    const file = declared.replace(/:\d+:\d+$/, '') || titles.find(isFile);
    if (body.some((line) => /^ +exitCode: /.test(line))) {
      const signal = field(body, 'signal')?.replace('~', '');
      const ended = signal ? `ended by ${signal}` : `exited ${field(body, 'exitCode')}`;
      return [
        {
          tool,
          name: '',
          file,
          body: [...commentsBefore(lines, at), `${file} ${ended}`],
          otherwise: 'crash',
        },
      ];
    }
    const headline = [field(body, 'name'), field(body, 'message') ?? field(body, 'error')]
      .filter(Boolean)
      .join(': ');
    const details = body.filter(
      (line) => !/^ +(?:---|(?:duration_ms|location|failureType|type|name): .*)$/.test(line),
    );
    const name = titles.filter((title) => !isFile(title)).join(' > ');
    return [
      {
        tool,
        name,
        file,
        body: [headline, ...details, declared],
        otherwise: type ? undefined : 'wrong_value',
      },
    ];
  });
