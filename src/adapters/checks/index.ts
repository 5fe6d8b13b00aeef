import { callsServer, describeAction } from '../../domain/checks/index.js';
import type { Context } from '../../domain/context.js';
import { HIDDEN_LABEL } from '../../domain/proof/hidden.js';
import type { Check } from '../../domain/shapes/check.js';
import type { Spec } from '../../domain/shapes/spec.js';
import { oneLine } from '../../domain/text.js';
import { runCall } from './call.js';
import { runCommand } from './command.js';
import { CheckEnvironment, type CheckOf, type Observation, unavailable } from './environment.js';
import { runFile } from './file.js';
import { type CheckRun, summarise } from './result.js';
import { RunningService } from './service.js';
import type { SharedRuns } from './shared-runs.js';

const needsService = (check: Check) =>
  callsServer(check) || (check.kind === 'command' && /(?:\$\{?|%|env\.)(?:PORT|BASE_URL)\b/.test(check.run));

function baseUrl(environment: CheckEnvironment): string {
  const url = environment.expand(environment.spec.base_url ?? '');
  if (/^https?:\/\//i.test(url) && URL.canParse(url)) return url;
  throw unavailable(
    'service_missing',
    'An HTTP or browser check needs a service to call, and the spec has neither a service nor an http(s) base_url.',
    'Add service: {start: "npm start"} (listening on $PORT) or base_url: "http://localhost:3000" to the spec.',
  );
}

async function withOutputOf(
  service: RunningService | undefined,
  observation: Observation,
): Promise<Observation> {
  if (observation.passed || !service) return observation;
  return { ...observation, lines: [...(await service.takeOutput()), ...(observation.lines ?? [])] };
}

/**
 * Checks for Playwright before the service starts. Without installed packages the service fails too, and that
 * would be taken for the bead's failure.
 */
async function assertPlaywright(environment: CheckEnvironment, checks: readonly Check[]): Promise<void> {
  const inBrowser = checks.filter(({ kind }) => kind === 'browser');
  if (inBrowser.length === 0) return;
  const { findPlaywright } = await import('./playwright.js');
  for (const check of inBrowser) findPlaywright(environment, check);
}

/** A verdict replaces a `tests` check by commands. One that is still here had no test to run. */
function withoutTests({ of }: CheckOf<'tests'>): Observation {
  const message = of
    ? 'cannot be run, since no test of theirs is in the project'
    : 'cannot be run, since the work has none that a runner can start. Add a test that fails without the change';
  return { passed: false, kind: 'unproven', expected: 'a test passes', actual: 'no test was found', message };
}

async function runOne(
  environment: CheckEnvironment,
  check: Check,
  service?: RunningService,
): Promise<Observation> {
  if (service?.failure) return service.failure;
  switch (check.kind) {
    case 'command':
      return runCommand(environment, { ...check, env: { ...service?.env, ...check.env } });
    case 'call':
      return runCall(environment, check);
    case 'file':
      return runFile(environment, check);
    case 'tests':
      return withoutTests(check);
    case 'http': {
      const { runHttp } = await import('./http.js');
      return withOutputOf(service, await runHttp(environment, check, service?.url ?? baseUrl(environment)));
    }
    case 'browser': {
      const { runBrowser } = await import('./browser.js');
      return withOutputOf(
        service,
        await runBrowser(environment, check, service?.url ?? baseUrl(environment)),
      );
    }
  }
}

/**
 * Runs one check and reports progress. A check that calls the service never shares a run, since each bead's
 * checks get a fresh service.
 */
async function runAnnounced(
  environment: CheckEnvironment,
  check: Check,
  service?: RunningService,
  shared?: SharedRuns,
): Promise<CheckRun> {
  const label = check.hidden ? HIDDEN_LABEL : oneLine(describeAction(check));
  if (shared && check.kind === 'command' && !needsService(check))
    return shared.run(environment, check, label);
  const began = performance.now();
  const work = () => runOne(environment, check, needsService(check) ? service : undefined);
  const observation = await environment.announce(label, work);
  if (check.kind !== 'file') shared?.noteActivity();
  return summarise(environment, check, observation, performance.now() - began);
}

async function serviceFor(
  environment: CheckEnvironment,
  checks: readonly Check[],
): Promise<RunningService | undefined> {
  if (!environment.spec.service || !checks.some(needsService)) return undefined;
  const { default: getPort } = await import('get-port');
  return new RunningService(environment, environment.spec.service, await getPort());
}

/**
 * Runs the checks in order, after the spec's `setup`. Throws with exit 69 if they cannot be tried.
 * A timeout ends the run, since code that hangs one check is likely to hang the rest.
 */
export async function runChecks(
  ctx: Context,
  checks: readonly Check[],
  where: { root: string; spec: Spec; pastTimeout?: boolean; shared?: SharedRuns | undefined },
): Promise<CheckRun[]> {
  const environment = new CheckEnvironment(ctx, where.root, where.spec);
  const { shared } = where;
  const { setup } = where.spec;
  if (setup && checks.length > 0 && (shared?.needs(setup) ?? true)) await environment.prepare('setup', setup);
  await assertPlaywright(environment, checks);
  const service = await serviceFor(environment, checks);
  const runs: CheckRun[] = [];
  try {
    await service?.start();
    for (const check of checks) {
      const run = await runAnnounced(environment, check, service, shared);
      runs.push(run);
      if (run.result.timed_out && !where.pastTimeout) break;
    }
  } finally {
    await service?.stop();
  }
  return runs;
}
