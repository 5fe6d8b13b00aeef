import { type LogFormat, type LogSection, sections } from './format.js';

const SOURCE_LINES = 8;

/**
 * pytest prints each frame's function from its start. Only the lines that lead to the failing one are kept.
 */
function withShortSource(body: readonly string[]): string[] {
  const isSource = (line: string) => line.startsWith('    ');
  return body.filter((line, at) => {
    const later = body.slice(at + 1, at + 1 + SOURCE_LINES);
    return !isSource(line) || /^ +(?:async )?def /.test(line) || later.some((next) => /^[>E] /.test(next));
  });
}

export const pytest: LogFormat = (lines) => {
  const usage = lines.findIndex((line) => /^ERROR: usage: .*\[file_or_dir\]/.test(line));
  if (usage >= 0)
    return [{ tool: 'pytest', name: '', body: lines.slice(usage + 1, usage + 2), otherwise: 'broken_check' }];
  const summaries = lines.flatMap((line) => {
    const [, file = '', id = '', why = ''] =
      /^(?:FAILED|ERROR) (\S+\.py)(?:::(.+?))?(?: - (.*))?$/.exec(line) ?? [];
    return file ? [{ tool: 'pytest', name: id.replaceAll('::', ' > '), file, body: [`E   ${why}`] }] : [];
  });
  const printed = sections(lines, /^=+ (?:FAILURES|ERRORS) =+$/, /^=+ .+ =+$/).flatMap((part) =>
    sections(part.body, /^_+ (?!_ )(?:ERROR at \w+ of )?(.+) _+$/, /^-+ Captured /),
  );
  // Move errors in teardown to the end, since pytest prints them before the failure that led to them.
  const inTeardown = ({ head }: LogSection) => Number(head[0].includes(' ERROR at teardown of '));
  const blocks = printed.toSorted((a, b) => inTeardown(a) - inTeardown(b));
  if (blocks.length === 0) return summaries;
  return blocks.map(({ head: [, title = ''], body }) => {
    const collected = /^ERROR collecting (.+)/.exec(title)?.[1];
    const name = collected ? '' : title.replace(/^[\w.]+/, (path) => path.replaceAll('.', ' > '));
    const file = collected ?? summaries.find((summary) => summary.name === name)?.file;
    // Diagnose only from the error lines, the failing line and the locations. The other lines are the source
    // of each frame, which may name any error.
    const telling = body.filter((line) => /^(?:E |> |\S+\.py:\d+)/.test(line));
    return {
      tool: 'pytest',
      name,
      file,
      body: telling.length > 0 ? telling : body,
      shown: withShortSource(body),
    };
  });
};

export const unittest: LogFormat = (lines) =>
  sections(lines, /^(?:FAIL|ERROR): (\S+) \(([\w.]+)\)/, /^={20}|^Ran \d+ tests? in/).map(
    ({ head: [, method = '', path = ''], body }) => {
      // Before Python 3.11 the path stops at the class.
      const owner = path.replace(`.${method}`, '').split('.').at(-1);
      const isTest = !path.startsWith('unittest.loader') && !/^(?:setUp|tearDown)/.test(method);
      return {
        tool: 'unittest',
        name: isTest ? `${owner}.${method}` : '',
        body: body.filter((line) => !/^-{20}/.test(line)),
      };
    },
  );
