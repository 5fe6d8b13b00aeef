import { join } from 'node:path';
import { describeSight, describeStep } from '../../domain/checks/browser-wording.js';
import type { BrowserStep, Target } from '../../domain/shapes/browser.js';
import { oneLine } from '../../domain/text.js';
import type { BrowserFailure, DriverReply, DriverRequest } from '../browser/protocol.js';
import { MB } from '../files/read.js';
import { runProcess } from '../process/run.js';
import { type CheckEnvironment, type CheckOf, ending, type Observation, unavailable } from './environment.js';
import { browsersOn, findPlaywright, noBrowser } from './playwright.js';
import { addressOn } from './service.js';

const TIMEOUT_S = 60;
const WAIT_S = 5;
/** The time that the driver gets on top of the check's, to start the browser and to gather evidence. */
const OVERHEAD_S = 90;
const LARGEST_REPLY = 30 * MB;

/** The steps and the expectation as the driver takes them: with whole addresses, and each `${env.X}` filled in. */
function filledIn(
  environment: CheckEnvironment,
  check: CheckOf<'browser'>,
  base: string,
): Pick<DriverRequest, 'steps' | 'expect'> {
  const fill = (text: string) => environment.expand(text, undefined, check.env);
  const fillTarget = (target: Target): Target =>
    target.name === undefined ? target : { ...target, name: fill(target.name) };
  const fillStep = (step: BrowserStep): BrowserStep => {
    if (step.action === 'press') return step;
    if (step.action === 'open')
      return { ...step, path: addressOn(base, environment.expand(step.path, encodeURIComponent, check.env)) };
    const target = fillTarget(step.target);
    return step.action === 'fill' ? { ...step, target, value: fill(step.value) } : { ...step, target };
  };
  const { status, see, not_see } = check.expect;
  return {
    steps: check.steps.map(fillStep),
    expect: { status, see: see?.map(fillTarget), not_see: not_see?.map(fillTarget) },
  };
}

async function drive(environment: CheckEnvironment, order: DriverRequest): Promise<DriverReply> {
  // Drop the variables that preload instrumentation. It is meant for the project's code, not for the driver.
  const { NODE_OPTIONS, NODE_V8_COVERAGE, ...env } = environment.ctx.env;
  const run = await runProcess({
    argv: [process.execPath, join(import.meta.dirname, 'browser', 'driver.cjs')],
    cwd: environment.root,
    env,
    input: JSON.stringify(order),
    timeoutMs: order.timeoutMs + OVERHEAD_S * 1000,
    maxOutput: LARGEST_REPLY,
    signal: environment.ctx.signal,
  });
  if (run.exit === 0) return JSON.parse(run.stdout.slice(run.stdout.lastIndexOf('\n'))) as DriverReply;
  environment.assertNotInterrupted();
  const said = /^\w*Error\b.*/m.exec(run.stderr)?.[0] ?? run.stderr;
  throw unavailable(
    'browser_failed',
    `Playwright ${ending(run)}. ${oneLine(environment.scrub(said), 300)}`.trim(),
    "Install the project's packages again, and see that its Playwright can start a browser.",
  );
}

function observed(check: CheckOf<'browser'>, failure: BrowserFailure, base: string): Observation {
  const { kind, path, text, errors, screenshot } = failure;
  const step = failure.step === undefined ? undefined : check.steps[failure.step];
  const which = step ? `at step ${Number(failure.step) + 1} (${describeStep(step)}) ` : '';
  const message = which + failure.message;
  const shown = `The page at ${path} ${text.trim() ? `holds:\n${text}` : 'gives no text.'}`;
  return {
    passed: false,
    // The console or the service's output may say more about a page that is wrong or has crashed.
    ...(kind === 'crash' ? { otherwise: kind } : { kind }),
    expected: describeSight(check.expect),
    actual: path ? `${message}. ${shown}` : message,
    message,
    subject: kind === 'connection_refused' ? new URL(base).host : undefined,
    lines: errors.flatMap((error) => error.split('\n')),
    page: path ? shown : undefined,
    screenshot: screenshot && path ? Buffer.from(screenshot, 'base64') : undefined,
  };
}

export async function runBrowser(
  environment: CheckEnvironment,
  check: CheckOf<'browser'>,
  base: string,
): Promise<Observation> {
  const playwright = findPlaywright(environment, check);
  if (check.steps[0]?.action !== 'open') {
    const message = 'does not start with an open step';
    return { passed: false, kind: 'broken_check', actual: message, message };
  }
  const { steps, expect } = filledIn(environment, check, base);
  const reply = await drive(environment, {
    playwright: playwright.entry,
    browsers: browsersOn(environment),
    steps,
    expect,
    waitMs: (check.wait_s ?? WAIT_S) * 1000,
    timeoutMs: (check.timeout_s ?? TIMEOUT_S) * 1000,
  });
  if (reply.outcome === 'no_browser') throw noBrowser(environment, playwright, reply.why);
  if (reply.outcome === 'passed') return { passed: true };
  for (const value of reply.failure.cookies) environment.maskIfToken(value);
  return observed(check, reply.failure, base);
}
