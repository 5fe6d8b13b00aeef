import type { Suspect } from '../shapes/bead.js';
import type { Check, CheckResult } from '../shapes/check.js';
import type { Evidence, Frame } from '../shapes/evidence.js';
import type { Attempt } from '../shapes/feedback.js';

/** A suspect, with its line of code. */
export type QuotedSuspect = Suspect & Pick<Frame, 'code'>;

/** One hunk of an attempt, with its file and line as they were after the attempt. */
export interface PlacedHunk extends Frame {
  diff: string;
}

/** The hunks that have to be undone for some tests to pass again. */
export interface Culprit {
  /** The names of those tests, or the command of a check that has none. */
  mended: string[];
  edits: PlacedHunk[];
}

/** How often the failure recurred when its checks were run again. */
export interface Recurrence {
  runs: number;
  failures: number;
  /** False where the files may have changed since the report, so that a pass shows nothing of flakiness. */
  onSameFiles: boolean;
}

/** A piece of a bead that can be finished and checked alone. */
export interface SplitCandidate {
  /** What has to pass, for a title. */
  label: string;
  checks: Check[];
  /** The files that its failure is known to involve. */
  files: string[];
}

/** What the experiments on one failure found. A field is missing where its experiment was not made. */
export interface Investigation {
  /** How the bead's checks failed here, for a report that had not run them. */
  fresh?: { evidence: Evidence; trace: string; checks: CheckResult[] };
  recurrence?: Recurrence | undefined;
  /**
   * Set if the failure stays the same when the attempt's changes to the code are undone and its changes to
   * tests are kept.
   */
  withoutChange?: {
    /** True when the failing tests were there before the work. */
    isBase: boolean;
    /** False when there was nothing to undo. */
    hasChange: boolean;
  };
  /** The tests of a reported log that had failed before the work too. */
  failedBefore?: string[];
  /** The environment variables that the failed check mentions, and that are not set. */
  unset?: string[];
  suspects?: QuotedSuspect[];
  /** The passing test that runs most nearly the same code as the failing one. */
  nearest?: { name: string; file?: string | undefined; source?: string | undefined };
  culprits?: Culprit[];
  /** Who calls each function that the attempt changed. */
  callers?: { name: string; places: Frame[]; more: number }[];
  /** The functions that the attempt added or changed. */
  changedFunctions?: Frame[];
  /** The edits to tests for which the attempt was refused. */
  testEdits?: PlacedHunk[];
  /** By the key of its report: each attempt, with what it changed since the one before. */
  attempts?: Record<string, Attempt & { edits?: PlacedHunk[] }>;
  /** The files whose tests the bead's own checks run. */
  testedFiles?: string[];
  /**
   * New checks for the tests that were reported to fail and that no check of the bead runs. Each new check
   * was run, and failed in its test.
   */
  pins?: Check[];
  /** The failing tests in groups that fail for different reasons. Each check was seen to fail. */
  parts?: SplitCandidate[];
}
