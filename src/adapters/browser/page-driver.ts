import { setTimeout as sleep } from 'node:timers/promises';
import type { Dialog, Locator, Page } from 'playwright-core';
import { describeTarget } from '../../domain/checks/browser-wording.js';
import type { BrowserExpect, BrowserStep, Target } from '../../domain/shapes/browser.js';
import type { FailureKind } from '../../domain/shapes/evidence.js';
import { isErrorStatus, type PageMonitor } from './page-monitor.js';
import { whyNotRendered } from './readiness.js';
import { elementFor, isInMessage, isShown } from './targets.js';

const POLL_MS = 50;
/** `notSee` counts a target as having appeared once it has shown for this long on a rendered page. */
const GLANCE_MS = 400;
const SHORTEST_ACTION_MS = 5000;
const NAVIGATING = /context was destroyed|frame was detached|navigat/i;

/** The page is not as the check says. The message is a phrase, such as `did not show "Saved"`. */
export class UnmetExpectation extends Error {
  constructor(
    message: string,
    readonly kind: FailureKind = 'wrong_value',
  ) {
    super(message);
  }
}

/** Runs `look`, and returns undefined if it failed because the page navigated meanwhile. */
async function unlessNavigating<T>(look: () => Promise<T>): Promise<T | undefined> {
  try {
    return await look();
  } catch (error) {
    if (error instanceof Error && NAVIGATING.test(error.message)) return undefined;
    throw error;
  }
}

/** Converts a key as people write it (`enter`, `Ctrl+a`) to Playwright's spelling (`Enter`, `Control+a`). */
function keyNamed(key: string): string {
  const capitalised = key.replace(/\b[a-z](?=\w)/g, (letter) => letter.toUpperCase());
  return capitalised.replace(/\bCtrl\b/, 'Control').replace(/\bEsc\b/, 'Escape');
}

type PageAction = Exclude<BrowserStep, { action: 'see' | 'not_see' }>;

const clicks = (step: PageAction | undefined, label: RegExp) =>
  step?.action === 'click' && label.test(step.target.name ?? '');

/** Does on a page what a person would, and looks at it as they would. */
export class PageDriver {
  /** The messages of `alert`, `confirm` and `prompt` that the latest action brought up. */
  messages: string[] = [];
  private nextAction?: PageAction;
  /** True once something has been seen since the latest action, which shows that the page has rendered. */
  private hasSeen = false;
  /**
   * The targets of later steps that were already showing before the latest action, and may be slow to
   * disappear.
   */
  private leftOver = new Set<Target>();

  constructor(
    private readonly page: Page,
    private readonly watch: PageMonitor,
    private readonly waitMs: number,
  ) {
    page.on('dialog', (dialog) => this.answer(dialog));
  }

  /** `awaited` holds what later steps look for. */
  async act(step: PageAction, nextAction: PageAction | undefined, awaited: readonly Target[]): Promise<void> {
    // Wait first, since a page may ignore a click until its scripts and data have loaded.
    await this.settle();
    const answersDialog = this.messages.length > 0 && clicks(step, /^(?:OK|Cancel)$/i);
    this.leftOver = new Set(step.action === 'open' ? [] : await this.shownOf(awaited));
    this.messages = [];
    this.nextAction = nextAction;
    this.hasSeen = false;
    if (!answersDialog) await this.perform(step);
    // The request that a key or a click sets off starts a moment later.
    await sleep(POLL_MS);
  }

  async look({ status, see = [], not_see = [] }: BrowserExpect): Promise<void> {
    for (const target of see) await this.see(target, status);
    if (not_see.length > 0) await this.notSee(not_see, status);
    if (see.length + not_see.length > 0) return;
    await this.settle();
    this.assertStatus(status, isErrorStatus);
  }

  /**
   * Accepts or dismisses a dialog. The page is frozen until the dialog is answered, so the answer is chosen
   * by looking ahead to the next action.
   */
  private answer(dialog: Dialog): void {
    const isLeaving = dialog.type() === 'beforeunload';
    if (!isLeaving) this.messages.push(dialog.message());
    const answering = isLeaving || clicks(this.nextAction, /^OK$/i) ? dialog.accept() : dialog.dismiss();
    // The page may have closed since.
    answering.catch(() => {});
  }

  private async perform(step: PageAction): Promise<void> {
    const timeout = Math.max(this.waitMs, SHORTEST_ACTION_MS);
    switch (step.action) {
      case 'open':
        await this.page.goto(step.path, { waitUntil: 'domcontentloaded', timeout: 0 });
        return;
      case 'press':
        return this.page.keyboard.press(keyNamed(step.key));
      case 'click': {
        const element = await this.find('click', step.target);
        return element.click({ timeout, noWaitAfter: true });
      }
      case 'fill': {
        const element = await this.find('fill', step.target);
        const isList = await element.evaluate((field) => field instanceof HTMLSelectElement);
        if (isList) await element.selectOption(step.value, { timeout });
        else await element.fill(step.value, { timeout });
      }
    }
  }

  private async find(action: 'click' | 'fill', target: Target): Promise<Locator> {
    const element = await this.waitFor(() => elementFor(action, this.page, target));
    if (element) return element;
    this.assertStatus(undefined, isErrorStatus);
    throw new UnmetExpectation(`had no ${describeTarget(target)} to ${action}`);
  }

  private async shows(target: Target): Promise<boolean> {
    return this.messages.some((message) => isInMessage(message, target)) || isShown(this.page, target);
  }

  private async shownOf(targets: readonly Target[]): Promise<Target[]> {
    const shown = await unlessNavigating(() => Promise.all(targets.map((target) => this.shows(target))));
    return targets.filter((_target, index) => shown?.[index]);
  }

  private async see(target: Target, status: number | undefined): Promise<void> {
    if (this.leftOver.has(target)) await this.settle();
    // Ignore the page during a navigation, since the one being replaced may show the same words.
    const isSeen = await this.waitFor(async () => !this.watch.isNavigating && this.shows(target));
    this.assertStatus(status, isErrorStatus);
    if (!isSeen) throw new UnmetExpectation(`did not show ${describeTarget(target)}`);
    this.hasSeen = true;
  }

  /**
   * Checks that something does not appear. An empty page shows nothing either, so this watches for as long as
   * `see` would wait, and then requires a rendered page.
   */
  private async notSee(targets: readonly Target[], status: number | undefined): Promise<void> {
    const coming = targets.filter((target) => !this.leftOver.has(target));
    let absentAt = performance.now();
    const appeared = await this.waitFor(async () => {
      const [shown] = await this.shownOf(coming);
      if (!shown || (await whyNotRendered(this.page))) absentAt = performance.now();
      return performance.now() - absentAt > GLANCE_MS ? shown : undefined;
    });
    this.assertStatus(status, (code) => code >= 400);
    const [shown] = appeared ? [appeared] : await this.shownOf(targets);
    if (shown) throw new UnmetExpectation(`showed ${describeTarget(shown)}`);
    const why = this.hasSeen ? undefined : (this.watch.pageProblem ?? (await whyNotRendered(this.page)));
    if (why) throw new UnmetExpectation(`could not confirm the absence, since the page ${why}`);
  }

  private assertStatus(wanted: number | undefined, isError: (status: number) => boolean): void {
    const { status } = this.watch;
    if (this.page.url().startsWith('chrome-error:'))
      throw new UnmetExpectation("got the browser's own error page", 'crash');
    if (wanted === undefined ? !isError(status) : status === wanted) return;
    throw new UnmetExpectation(`got a page with status ${status}`, status >= 500 ? 'crash' : 'wrong_value');
  }

  private async settle(): Promise<void> {
    await this.waitFor(async () => !this.watch.awaitsReply());
  }

  /**
   * Polls `look` until it finds something or `waitMs` is up. The wait is extended while the page awaits a
   * slow reply.
   */
  private async waitFor<T>(look: () => Promise<T | undefined | false>): Promise<T | undefined> {
    const until = performance.now() + this.waitMs;
    for (;;) {
      const isLastLook = performance.now() > until && !this.watch.awaitsReply(until);
      const found = await unlessNavigating(look);
      if (found) return found;
      if (isLastLook) return undefined;
      await sleep(POLL_MS);
    }
  }
}
