// What passes between a browser check and its driver, which runs in a process of its own.
import type { BrowserExpect, BrowserStep } from '../../domain/shapes/browser.js';
import type { FailureKind } from '../../domain/shapes/evidence.js';

/** The driver reads this from stdin. */
export interface DriverRequest {
  /** The entry file of the project's Playwright. */
  playwright: string;
  /** The browsers to try, in order. One with neither field is the one that Playwright installs. */
  browsers: { executablePath?: string; channel?: string }[];
  /** Each `open` holds a whole address. */
  steps: BrowserStep[];
  expect: BrowserExpect;
  waitMs: number;
  timeoutMs: number;
}

export interface BrowserFailure {
  /** The index of the step that failed. Missing if it was the expectation. */
  step?: number;
  kind: FailureKind;
  /** What happened, as a phrase. */
  message: string;
  /** The path and query of the page. */
  path: string;
  /** The page as a screen reader gets it. */
  text: string;
  /** Console errors, uncaught exceptions and failed requests. */
  errors: string[];
  /** The values of the cookies, so that they can be masked. */
  cookies: string[];
  /** A PNG, in base64. */
  screenshot?: string;
}

/** The driver prints this as its last line. */
export type DriverReply =
  | { outcome: 'passed' }
  | { outcome: 'failed'; failure: BrowserFailure }
  | { outcome: 'no_browser'; why: string };
