import { readFileSync, writeFileSync } from 'node:fs';
import { decode, encode } from '@jridgewell/sourcemap-codec';

const NON_ASCII = /[\u0080-\uffff]/g;
const escape = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
const ADDED_COLUMNS = '\\u0000'.length - 1;

/** Moves each of a line's mappings to where its code stands once the line is escaped. */
function shiftColumns(line, segments) {
  const escapedColumns = [...line.matchAll(NON_ASCII)].map(({ index }) => index);
  let escapesBefore = 0;
  for (const segment of segments) {
    while (escapedColumns[escapesBefore] < segment[0]) escapesBefore += 1;
    segment[0] += escapesBefore * ADDED_COLUMNS;
  }
}

/**
 * The launcher reads the program as Latin-1, which spares V8 from decoding it, so it must hold only ASCII.
 * esbuild escapes such characters in strings, and leaves those in regular expressions. This escapes the rest,
 * and keeps the source map true.
 */
export function escapeToAscii(path) {
  const code = readFileSync(path, 'utf8');
  writeFileSync(path, code.replace(NON_ASCII, escape));

  const map = JSON.parse(readFileSync(`${path}.map`, 'utf8'));
  const lines = code.split('\n');
  const mappings = decode(map.mappings);
  for (const [index, segments] of mappings.entries()) shiftColumns(lines[index], segments);
  writeFileSync(`${path}.map`, JSON.stringify({ ...map, mappings: encode(mappings) }));
}
