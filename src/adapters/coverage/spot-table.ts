import { isAbsolute, relative, sep } from 'node:path';
import type { Spot } from '../../domain/coverage/index.js';
import { MB, readIfPresent } from '../files/read.js';

const INSTALLED = new Set(['node_modules', 'site-packages', 'dist-packages', '.venv']);

/** A blank line, a comment, or brackets and separators with at most a comment after them. */
const NO_CODE = /^[\s()[\]{};,]*(?:$|\/\/|\/\*(?!.*\*\/\s*\S))/;

/** Python has no such comments, and its tracer reports only lines that run. */
const hasBlockComments = (file: string) => !file.endsWith('.py');

interface CoveredFile {
  file: string;
  /** Whether each line holds code, from the first line on. */
  holdsCode: boolean[];
}

export function readText(path: string): string | undefined {
  try {
    return readIfPresent(path, 50 * MB)?.toString();
  } catch {
    return undefined;
  }
}

function codeLines(text: string, file: string): boolean[] {
  let inComment = false;
  return text.split('\n').map((line) => {
    const wasInComment = inComment;
    if (hasBlockComments(file) && /^\s*\/\*/.test(line)) inComment = true;
    if (line.includes('*/')) inComment = false;
    return !wasInComment && !NO_CODE.test(line);
  });
}

/** Numbers the spots of one run, and leaves out those that are not the project's own code. */
export class SpotTable {
  readonly spots: Spot[] = [];
  private readonly indexes = new Map<string, number>();
  private readonly sources = new Map<string, CoveredFile | undefined>();

  constructor(private readonly root: string) {}

  indexOf(path: string, line: number, branch?: string): number | undefined {
    if (!this.sources.has(path)) this.sources.set(path, this.sourceAt(path));
    const source = this.sources.get(path);
    if (!source?.holdsCode[line - 1]) return undefined;
    const { file } = source;
    const key = `${file}:${line}:${branch ?? ''}`;
    if (!this.indexes.has(key)) {
      this.indexes.set(key, this.spots.length);
      this.spots.push(branch ? { file, line, branch } : { file, line });
    }
    return this.indexes.get(key);
  }

  private sourceAt(path: string): CoveredFile | undefined {
    const fromRoot = relative(this.root, path);
    const parts = fromRoot.split(sep);
    if (isAbsolute(fromRoot) || parts[0] === '..') return undefined;
    if (parts.some((part) => INSTALLED.has(part))) return undefined;
    const text = readText(path);
    const file = parts.join('/');
    return text === undefined ? undefined : { file, holdsCode: codeLines(text, file) };
  }
}
