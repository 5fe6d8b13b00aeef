import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { scratch } from './project.js';

/**
 * A program with a preset's name. It notes how it was started, prints the lines of `script`, and then exits or
 * hangs. A line that is an object goes to stdout as JSON, and a text to stderr.
 */
export function standIn(name, { lines = [], exit = 1, hang = false }) {
  const folder = scratch();
  const quoted = (text) => `'${text.replaceAll("'", `'\\''`)}'`;
  const print = (line) =>
    typeof line === 'string'
      ? `printf '%s\\n' ${quoted(line)} >&2`
      : `printf '%s\\n' ${quoted(JSON.stringify(line))}`;
  const record = join(folder, 'env');
  const script = [
    '#!/bin/sh',
    `env > ${quoted(record)}`,
    `for word; do [ ! -f "$word" ] || cat "$word"; done > ${quoted(join(folder, 'files'))}`,
    ...lines.map(print),
    hang ? 'exec sleep 1000' : `exit ${exit}`,
  ];
  writeFileSync(join(folder, name), `${script.join('\n')}\n`);
  chmodSync(join(folder, name), 0o755);
  return {
    PATH: folder + delimiter + process.env.PATH,
    /** Its environment, as lines of NAME=VALUE. */
    env: () => readFileSync(record, 'utf8'),
    /** The text of the files that its arguments named. */
    files: () => readFileSync(join(folder, 'files'), 'utf8'),
  };
}
