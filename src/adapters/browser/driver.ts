// The program that carries out one browser check. The build makes dist/browser/driver.cjs of it.
// It runs apart from intent because Playwright is the project's own, and takes over signals and exit.
import { createRequire } from 'node:module';
import { json } from 'node:stream/consumers';
import type { Browser, BrowserType } from 'playwright-core';
import type { DriverReply, DriverRequest } from './protocol.js';
import { visit } from './visit.js';

const LAUNCH_TIMEOUT_MS = 30_000;
const NOT_INSTALLED = /executable doesn't exist|is not found at|is not supported on/i;

/** Gives the first browser that starts. Otherwise gives what the first installed one said, if there is one. */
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
