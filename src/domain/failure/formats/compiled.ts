import { type LogFormat, sections } from './format.js';

export const go: LogFormat = (lines) => {
  const parts = sections(lines, /^ {0,40}(--- \w+:|=== \w+) +(\S+)/, /^(?:FAIL|PASS|ok)\b/);
  const failed = parts.filter(({ head }) => head[1] === '--- FAIL:');
  return failed
    .filter(({ head }) => !failed.some((other) => other.head[2]?.startsWith(`${head[2]}/`)))
    .map(({ head: [, , name = ''], at }) => {
      // Go prints only a file's name in a test's output. Take the folder from the package's path on the next
      // FAIL line, which ends with that folder.
      const folder = lines.find((line, index) => index > at && /^FAIL\s+\S/.test(line))?.split(/\s+/)[1];
      const body = parts
        .filter(({ head }) => head[2] === name)
        .flatMap((part) => part.body)
        .map((line) => (folder ? line.replace(/^ +(?=[\w.-]+\.go:\d)/, () => `/${folder}/`) : line));
      return { tool: 'go', name, body, otherwise: 'wrong_value' };
    });
};

export const cargo: LogFormat = (lines) =>
  sections(
    lines,
    /^---- (.+) stdout ----$/,
    /^(?:failures:|stack backtrace:|note: run with|test result:)/,
  ).map(({ head: [, name = ''], at, body }) => {
    const target = lines.slice(0, at).findLast((line) => /^ +Running /.test(line)) ?? '';
    return { tool: 'cargo', name, file: /Running (?:unittests )?(\S+\.rs)/.exec(target)?.[1], body };
  });

export const rustc: LogFormat = (lines) =>
  sections(lines, /^error(?:\[E\d+\])?: .+/, /^$|^warning/)
    .filter(({ body }) => body[0]?.includes('--> '))
    .map(({ head, body }) => ({
      tool: 'rustc',
      name: '',
      body: [head[0], ...body],
      otherwise: 'compile_error',
    }));

export const tsc: LogFormat = (lines) =>
  sections(lines, /^\s{0,8}\S.{0,300}?(?:\(\d+,\d+\):|:\d+:\d+ -) error TS\d+: .*/, /^(?! {2}\s*\w)/).map(
    ({ head, body }) => ({
      tool: 'tsc',
      name: '',
      body: [head[0], ...body],
    }),
  );

/**
 * Reads ESLint's default format, `stylish`. Warnings count as failures only if there is no error and they
 * exceeded --max-warnings.
 */
export const eslint: LogFormat = (lines) => {
  const problems = sections(lines, /^\S.*\.\w+$/, /^$/).flatMap(({ head: [file], body }) =>
    body.flatMap((line) => {
      const [, at, level, text] = /^ {1,8}(\d+:\d+) +(error|warning) +(.+)/.exec(line) ?? [];
      return text ? [{ level, line: `${file}:${at}: ${text.replace(/ {2,}(\S+)$/, ' ($1)')}` }] : [];
    }),
  );
  const errors = problems.filter(({ level }) => level === 'error');
  const tooMany = lines.some((line) => line.startsWith('ESLint found too many warnings'));
  return (errors.length === 0 && tooMany ? problems : errors).map(({ line }) => ({
    tool: 'eslint',
    name: '',
    body: [line],
    otherwise: 'compile_error',
  }));
};
