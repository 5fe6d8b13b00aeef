import type { Page, Request, Response } from 'playwright-core';

const MOST_ERRORS = 30;
/** A request that is open for longer is taken for a standing connection, such as a long poll. */
const LONGEST_REQUEST_MS = 15_000;
/** The page needs this long to show what a reply brought. */
const RENDER_MS = 150;
/** The requests that decide what a page shows. */
const CONTENT = ['document', 'script', 'stylesheet', 'fetch', 'xhr'];

/**
 * The statuses that mark an error page. A form that is refused with 401 or 422 counts as an ordinary page.
 */
export const isErrorStatus = (status: number) => status === 404 || status >= 500;

/** Follows what a page loads and what goes wrong in it. */
export class PageMonitor {
  /** Console errors, uncaught exceptions and failed requests, in order. */
  readonly errors: string[] = [];
  /** The HTTP status of the present page. */
  status = 200;
  /** The first thing that may have kept the present page from rendering. */
  pageProblem?: string;
  private readonly requests = new Map<Request, { began: number; ended?: number }>();

  constructor(private readonly page: Page) {
    page.on('request', (request) => this.onRequest(request));
    page.on('response', (response) => this.onResponse(response));
    page.on('requestfinished', (request) => this.onEnd(request));
    page.on('requestfailed', (request) => this.onFailure(request));
    page.on('pageerror', (error) => {
      this.note(`Uncaught ${error.stack || error.message}`);
      this.pageProblem ??= `threw ${error.name}: ${error.message}`;
    });
    page.on('console', (message) => {
      // Skip the browser's own line for a failed request, which does not name it. `onResponse` reports those.
      if (message.type() === 'error' && !message.text().startsWith('Failed to load resource'))
        this.note(`Console error: ${message.text()}`);
    });
  }

  /** True while the page waits for, or has only just got, the reply to a request made before `moment`. */
  awaitsReply(moment = Infinity): boolean {
    const now = performance.now();
    return [...this.requests.values()].some(({ began, ended }) => {
      if (began > moment) return false;
      return ended === undefined ? now - began < LONGEST_REQUEST_MS : now - ended < RENDER_MS;
    });
  }

  /** True while the page is navigating to another. */
  get isNavigating(): boolean {
    return [...this.requests].some(
      ([request, { ended }]) => ended === undefined && this.replacesPage(request),
    );
  }

  private replacesPage(request: Request): boolean {
    return request.isNavigationRequest() && request.frame() === this.page.mainFrame();
  }

  private note(line: string): void {
    if (this.errors.length < MOST_ERRORS && !this.errors.includes(line)) this.errors.push(line);
  }

  private onRequest(request: Request): void {
    if (CONTENT.includes(request.resourceType())) this.requests.set(request, { began: performance.now() });
  }

  private onEnd(request: Request): void {
    const times = this.requests.get(request);
    if (times) times.ended = performance.now();
  }

  private onResponse(response: Response): void {
    const request = response.request();
    const status = response.status();
    if (this.replacesPage(request)) {
      this.status = status;
      this.pageProblem = undefined;
      // Forget the previous page's requests, which will never finish.
      for (const earlier of this.requests.keys()) if (earlier !== request) this.requests.delete(earlier);
    } else if (status >= 400) this.noteRequest(request, `answered ${status}`, isErrorStatus(status));
  }

  private onFailure(request: Request): void {
    this.onEnd(request);
    const why = request.failure()?.errorText ?? '';
    if (!why.includes('ERR_ABORTED')) this.noteRequest(request, `failed with ${why}`, true);
  }

  /**
   * Records a failed request. A missing icon, or another site's fonts or analytics, does not count as a
   * broken page.
   */
  private noteRequest(request: Request, what: string, isGrave: boolean): void {
    if (!CONTENT.includes(request.resourceType())) return;
    const url = new URL(request.url());
    const here = new URL(this.page.url());
    const address = url.origin === here.origin ? url.pathname : url.origin + url.pathname;
    const line = `${request.method()} ${address} ${what}`;
    this.note(line);
    if (isGrave && url.hostname === here.hostname) this.pageProblem ??= `had a request that failed: ${line}`;
  }
}
