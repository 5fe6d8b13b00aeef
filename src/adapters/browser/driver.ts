// The program that carries out one browser check. The build bundles it as dist/browser/driver.cjs. It runs in
// a separate process because it loads the project's own Playwright, which takes over signal and exit
// handling.
import { createRequire } from 'node:module';
import { json } from 'node:stream/consumers';
import type { Browser, BrowserType } from 'playwright-core';
import type { DriverReply, DriverRequest } from './protocol.js';
import { visit } from './visit.js';

const LAUNCH_TIMEOUT_MS = 30_000;
const NOT_INSTALLED = /executable doesn't exist|is not found at|is not supported on/i;

/**
 * Returns the first browser that starts. If none does, returns the error of the first one that is installed,
 * or an empty string if none is installed.
 */
async function launch(order: DriverRequest): Promise<Browser | string> {
  const { chromium } = createRequire(order.playwright)(order.playwright) as { chromium: BrowserType };
  const refusals: string[] = [];
  for (const choice of order.browsers) {
    try {
      return await chromium.launch({ ...choice, timeout: LAUNCH_TIMEOUT_MS });
    } catch (error) {
      refusals.push((error as Error).message);
    }
  }
  return refusals.find((message) => !NOT_INSTALLED.test(message)) ?? '';
}

async function carryOut(order: DriverRequest): Promise<DriverReply> {
  const browser = await launch(order);
  if (typeof browser === 'string') return { outcome: 'no_browser', why: browser };
  try {
    const failure = await visit(await browser.newPage(), order);
    return failure ? { outcome: 'failed', failure } : { outcome: 'passed' };
  } finally {
    await browser.close();
  }
}

async function main(): Promise<void> {
  const reply = await carryOut((await json(process.stdin)) as DriverRequest);
  process.stdout.write(`\n${JSON.stringify(reply)}`, () => process.exit(0));
}

void main();
