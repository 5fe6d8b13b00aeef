const LONGEST_LOG = 10_000_000;
/**
 * The size of the pieces in which secrets are masked. A piece ends at a line end, so that no secret is cut in
 * two.
 */
const PIECE = 200_000;

/** Collects everything that a program prints, in order, up to a size limit. */
export class WholeLog {
  private pieces: string[] = [];
  private open = '';
  private size = 0;

  add(chunk: string): void {
    this.size += chunk.length;
    if (this.size > LONGEST_LOG) {
      this.pieces = [];
      return;
    }
    const end = this.open.length < PIECE ? 0 : chunk.lastIndexOf('\n') + 1;
    if (end > 0) this.pieces.push(this.open + chunk.slice(0, end));
    this.open = end > 0 ? chunk.slice(end) : this.open + chunk;
  }

  /** The log in pieces. If it went over the size limit, `excerpt` is given instead, after a notice. */
  read(excerpt: readonly string[]): string[] {
    if (this.size <= LONGEST_LOG) return [...this.pieces, this.open];
    const notice = `[The log has ${this.size} characters. Its start, its end and the lines around its errors follow.]`;
    return [[notice, ...excerpt].join('\n')];
  }
}
