// Takes a page through the steps of a check, and gathers the evidence of a failure.
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import type { Page } from 'playwright-core';
import { isLook } from '../../domain/shapes/browser.js';
import { PageDriver, UnmetExpectation } from './page-driver.js';
import { PageMonitor } from './page-monitor.js';
import type { BrowserFailure, DriverRequest } from './protocol.js';

const EVIDENCE_MS = 5000;
const LONGEST_TEXT = 200_000;
const UNREACHABLE = /net::ERR_(?:CONNECTION_REFUSED|NAME_NOT_RESOLVED|ADDRESS_UNREACHABLE)/;
/** The lines of Playwright's call log that say why an element could not be used. */
const OBSTACLE = /element is not \w+|intercepts pointer events|did not find some options/;

async function follow(
  visitor: PageDriver,
  { steps, expect }: DriverRequest,
  onStep: (index?: number) => void,
) {
  const { see = [], not_see = [] } = expect;
  for (const [index, step] of steps.entries()) {
    onStep(index);
    if (isLook(step)) {
      await visitor.look({ [step.action]: [step.target] });
      continue;
    }
    const later = steps.slice(index + 1);
    const nextAction = later.find((each) => !isLook(each));
    const awaited = later.filter(isLook).map(({ target }) => target);
    await visitor.act(step, nextAction, [...awaited, ...see, ...not_see]);
  }
  onStep(undefined);
  await visitor.look(expect);
}

function asUnmet(error: unknown): UnmetExpectation {
  if (error instanceof UnmetExpectation) return error;
  const said = stripVTControlCharacters((error as Error).message);
  const [headline = ''] = said.replace(/^[\w.]+: (?:Error: )?/, '').split('\n');
  const networkError = /net::\w+/.exec(headline)?.[0];
  if (networkError)
    return new UnmetExpectation(
      `got no page: ${networkError}`,
      UNREACHABLE.test(said) ? 'connection_refused' : 'crash',
    );
  if (/^Unknown key|invalid URL/.test(headline))
    return new UnmetExpectation(`cannot be done: ${headline}`, 'broken_check');
  const obstacle = said.split('\n').findLast((line) => OBSTACLE.test(line));
  return new UnmetExpectation(`could not be done: ${obstacle?.replace(/^[\s-]+/, '') ?? headline}`);
}

/**
 * Waits briefly for a piece of evidence. A hung or crashed page gives none, and its failure is still
 * reported.
 */
function ifPossible<T>(evidence: Promise<T>): Promise<T | undefined> {
  return Promise.race([evidence.catch(() => undefined), sleep(EVIDENCE_MS, undefined)]);
}

/** Playwright has `ariaSnapshot` from version 1.49. */
function accessibleText(page: Page): Promise<string> {
  const body = page.locator('body');
  return typeof body.ariaSnapshot === 'function' ? body.ariaSnapshot() : body.innerText();
}

/** Runs the check on the page. Returns the failure with its evidence, or undefined if the check passes. */
export async function visit(page: Page, order: DriverRequest): Promise<BrowserFailure | undefined> {
  const watch = new PageMonitor(page);
  const visitor = new PageDriver(page, watch, order.waitMs);
  let reached: number | undefined;
  const following = follow(visitor, order, (index) => {
    reached = index;
  });
  const tooLate = new UnmetExpectation(`did not finish within ${order.timeoutMs / 1000} s`, 'timeout');
  const unmet = await Promise.race([following.catch(asUnmet), sleep(order.timeoutMs, tooLate)]);
  if (!unmet) return undefined;

  const step = reached;
  const [text = '', screenshot, cookies = []] = await Promise.all([
    ifPossible(accessibleText(page)),
    ifPossible(page.screenshot()),
    ifPossible(page.context().cookies()),
  ]);
  const dialogs = visitor.messages.map((message) => `- dialog ${JSON.stringify(message)}`);
  const url = new URL(page.url());
  return {
    step,
    kind: unmet.kind,
    message: unmet.message,
    path: url.protocol.startsWith('http') ? url.pathname + url.search : '',
    text: [...dialogs, text].join('\n').slice(0, LONGEST_TEXT),
    errors: watch.errors,
    cookies: cookies.map(({ value }) => value),
    screenshot: screenshot?.toString('base64'),
  };
}
