// Finds where each token of a script that V8 compiled stands in the original source.
import { SourceMap, type SourceMapPayload } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { readText } from './spot-table.js';

export interface Token {
  /** In the compiled script. */
  offset: number;
  path: string;
  /** The line and the column count from 1. */
  line: number;
  column: number;
}

type SourcePosition = Omit<Token, 'offset'>;

/** Takes a line and a column of the script, both from 0. */
type Locate = (line: number, column: number) => SourcePosition | undefined;

/**
 * The wrapper function's head that Vitest and Jest put before the first line. Their source maps leave it out.
 */
const WRAPPER = /^(?:'use strict';async \([^)]*\)=>\{\{?|\(\{"Object\.<anonymous>":function\([^)]*\)\{)/;

/** A comment that ends a line is matched whole, so that its words are passed over. */
const TOKEN = /\s\/\/\s.*|[\p{L}\p{N}_$]+|["'`([]|\{\}/gu;

const MAP_COMMENT = /\/\/[#@] sourceMappingURL=(\S+)\s*$/gm;

function throughMap(address: string, path: string): Locate {
  const isInline = address.startsWith('data:');
  const script = pathToFileURL(path);
  const base = isInline ? script : new URL(address, script);
  const encoded = address.slice(address.indexOf(',') + 1);
  const text = isInline ? Buffer.from(encoded, 'base64').toString() : readText(fileURLToPath(base));
  const payload = JSON.parse(text ?? '') as SourceMapPayload;
  const map = new SourceMap(payload);
  const folder = payload.sourceRoot ? payload.sourceRoot.replace(/\/?$/, '/') : '';
  const urls = payload.sources.map((source) => [source, new URL(folder + source, base)] as const);
  const files = urls.filter(([, url]) => url.protocol === 'file:');
  const paths = new Map(files.map(([source, url]) => [source, fileURLToPath(url)]));
  return (line, column) => {
    const entry = map.findEntry(line, column);
    // A token with no entry of its own is one that the compiler added.
    if (!('generatedLine' in entry) || entry.generatedLine !== line || entry.generatedColumn !== column)
      return;
    const original = paths.get(entry.originalSource);
    if (original === undefined) return;
    return { path: original, line: entry.originalLine + 1, column: entry.originalColumn + 1 };
  };
}

/**
 * Maps a script's lines straight to the file's. That is safe only if the script has at most three extra
 * lines, which is enough for the end of a wrapper.
 */
function withoutMap(code: string, path: string): Locate | undefined {
  const added = code.split('\n').length - (readText(path)?.split('\n').length ?? 0);
  if (added < 0 || added > 3) return undefined;
  return (line, column) => ({ path, line: line + 1, column: column + 1 });
}

function locator(code: string, path: string): Locate | undefined {
  const address = [...code.matchAll(MAP_COMMENT)].at(-1)?.[1];
  try {
    if (address) return throughMap(address, path);
  } catch {
    // The map is missing or broken, so the script is taken to be its own source.
  }
  return withoutMap(code, path);
}

/** The tokens whose origin is known, in the script's order. */
export function tokensOf(compiled: string, path: string): Token[] {
  let lineStart = WRAPPER.exec(compiled)?.[0].length ?? 0;
  const code = compiled.slice(lineStart);
  const locate = locator(code, path);
  const tokens: Token[] = [];
  if (!locate) return tokens;
  for (const [line, text] of code.split('\n').entries()) {
    const matches = text.startsWith('//') ? [] : text.matchAll(TOKEN);
    for (const { 0: token, index } of matches) {
      const place = /^\s/.test(token) ? undefined : locate(line, index);
      if (place) tokens.push({ offset: lineStart + index, ...place });
    }
    lineStart += text.length + 1;
  }
  return tokens;
}
