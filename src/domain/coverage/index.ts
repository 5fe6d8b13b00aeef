/** A piece of the project's own code that ran: a line, or one way through a line that branches. */
export interface Spot {
  /** From the project's root, with `/`. */
  file: string;
  /** Counted from 1, in the original source. */
  line: number;
  /** Describes which branch of the line this is, in words that can follow its file and line number. */
  branch?: string;
}

export interface TestCoverage {
  /**
   * The id of its TestResult. Missing for a command that reports no tests, whose whole run is then one entry.
   */
  test?: string;
  /** Indexes into Coverage.spots. */
  ran: number[];
}

export interface Coverage {
  spots: Spot[];
  tests: TestCoverage[];
}
