// Turns V8's counts for the functions of one script into spots.
import { type Branch, branchesAt } from './branches.js';
import { readText, type SpotTable } from './spot-table.js';
import { type Token, tokensOf } from './tokens.js';

/**
 * A flat list of triples (start, end, count): one for the function, then one for each block, outer blocks
 * first.
 */
type FunctionCounts = readonly number[];

interface ScriptFunction {
  start: number;
  end: number;
  /** V8 leaves out a block that ran as often as the code around it, so these are gathered from every call. */
  blockStarts: Set<number>;
  /** The function's own tokens, without those of the functions inside it. */
  tokens: Token[];
  branches?: Branch[];
}

function countAt(call: FunctionCounts, offset: number): number {
  for (let at = call.length - 3; at >= 0; at -= 3)
    if ((call[at] ?? 0) <= offset && offset < (call[at + 1] ?? 0)) return call[at + 2] ?? 0;
  return 0;
}

/** Gives each token to the innermost function that holds it. */
function shareOut(tokens: readonly Token[], functions: readonly ScriptFunction[]): void {
  const waiting = functions.toSorted((a, b) => b.start - a.start || a.end - b.end);
  const open: ScriptFunction[] = [];
  for (const token of tokens) {
    while ((waiting.at(-1)?.start ?? Infinity) <= token.offset) open.push(...waiting.splice(-1));
    while ((open.at(-1)?.end ?? Infinity) <= token.offset) open.pop();
    open.at(-1)?.tokens.push(token);
  }
}

export class Script {
  private readonly functions = new Map<string, ScriptFunction>();
  private readonly pieces = new Map<string, () => number[]>();
  private code?: string;

  /** `copy` holds the text that V8 compiled for the file at `path`. */
  constructor(
    private readonly copy: string,
    private readonly path: string,
    private readonly table: SpotTable,
  ) {}

  /**
   * Adds a call. Returns a function that finds the call's spots, to be used only after every call is added.
   */
  add(call: FunctionCounts): () => number[] {
    const key = call.join();
    const known = this.pieces.get(key);
    if (known) return known;
    const called = this.functionOf(call);
    for (let at = 3; at < call.length; at += 3) called.blockStarts.add(call[at] ?? 0);
    let spots: number[] | undefined;
    const piece = () => {
      spots ??= this.spotsOf(call, called);
      return spots;
    };
    this.pieces.set(key, piece);
    return piece;
  }

  private functionOf([start = 0, end = 0]: FunctionCounts): ScriptFunction {
    const key = `${start}-${end}`;
    const found = this.functions.get(key) ?? { start, end, blockStarts: new Set(), tokens: [] };
    this.functions.set(key, found);
    return found;
  }

  private load(): string {
    const code = readText(this.copy) ?? '';
    shareOut(tokensOf(code, this.path), [...this.functions.values()]);
    return code;
  }

  private spotsOf(call: FunctionCounts, called: ScriptFunction): number[] {
    this.code ??= this.load();
    const { code } = this;
    called.branches ??= [...called.blockStarts].flatMap((start) => branchesAt(start, code, called.tokens));
    const spots = new Set<number | undefined>();
    let last: Token | undefined;
    for (const token of called.tokens) {
      const isCounted = token.line === last?.line && token.path === last.path;
      if (isCounted || countAt(call, token.offset) === 0) continue;
      spots.add(this.table.indexOf(token.path, token.line));
      last = token;
    }
    for (const { token, name, offset, unless } of called.branches) {
      const least = unless === undefined ? 0 : countAt(call, unless);
      if (countAt(call, offset) > least) spots.add(this.table.indexOf(token.path, token.line, name));
    }
    return [...spots].filter((index) => index !== undefined);
  }
}
