import { callsServer, describeAction } from '../../domain/checks/index.js';
import type { Context } from '../../domain/context.js';
import { HIDDEN_LABEL } from '../../domain/proof/hidden.js';
import type { Check } from '../../domain/shapes/check.js';
import type { Spec } from '../../domain/shapes/spec.js';
import { oneLine } from '../../domain/text.js';
import { Bench, unavailable, type Observation } from './environment.js';
import { runCall } from './call.js';
import { runCommand } from './command.js';
import { runFile } from './file.js';
import { type CheckRun, summarise } from './result.js';
import { Service } from './service.js';
import type { SharedRuns } from './shared-runs.js';

const needsService = (check: Check) =>
  callsServer(check) || (check.kind === 'command' && /(?:\$\{?|%|env\.)(?:PORT|BASE_URL)\b/.test(check.run));

function baseUrl(bench: Bench): string {
  const url = bench.expand(bench.spec.base_url ?? '');
  if (/^https?:\/\//i.test(url) && URL.canParse(url)) return url;
  throw unavailable(
    'service_missing',
    'An HTTP or browser check needs a service to call, and the spec has neither a service nor an http(s) base_url.',
    'Add service: {start: "npm start"} (listening on $PORT) or base_url: "http://localhost:3000" to the spec.',
  );
}

async function withOutputOf(service: Service | undefined, observation: Observation): Promise<Observation> {
  if (observation.passed || !service) return observation;
  return { ...observation, lines: [...(await service.takeOutput()), ...(observation.lines ?? [])] };
}

/** Where packages are not installed the service fails too, and that would be taken for the bead's failure. */
async function assertPlaywright(bench: Bench, checks: readonly Check[]): Promise<void> {
  const inBrowser = checks.filter(({ kind }) => kind === 'browser');
  if (inBrowser.length === 0) return;
  const { findPlaywright } = await import('./playwright.js');
  for (const check of inBrowser) findPlaywright(bench, check);
}

async function runOne(bench: Bench, check: Check, service?: Service): Promise<Observation> {
  if (service?.failure) return service.failure;
  switch (check.kind) {
    case 'command':
      return runCommand(bench, { ...check, env: { ...service?.env, ...check.env } });
    case 'call':
      return runCall(bench, check);
    case 'file':
      return runFile(bench, check);
    case 'http': {
      const { runHttp } = await import('./http.js');
      return withOutputOf(service, await runHttp(bench, check, service?.url ?? baseUrl(bench)));
    }
    case 'browser': {
      const { runBrowser } = await import('./browser.js');
      return withOutputOf(service, await runBrowser(bench, check, service?.url ?? baseUrl(bench)));
    }
  }
}

/** What talks to the service is never shared, since each bead's checks get a fresh one. */
async function runAnnounced(
  bench: Bench,
  check: Check,
  service?: Service,
  shared?: SharedRuns,
): Promise<CheckRun> {
  const label = check.hidden ? HIDDEN_LABEL : oneLine(describeAction(check));
  if (shared && check.kind === 'command' && !needsService(check)) return shared.run(bench, check, label);
  const began = performance.now();
  const work = () => runOne(bench, check, needsService(check) ? service : undefined);
  const observation = await bench.announce(label, work);
  if (check.kind !== 'file') shared?.noteActivity();
  return summarise(bench, check, observation, performance.now() - began);
}

async function serviceFor(bench: Bench, checks: readonly Check[]): Promise<Service | undefined> {
  if (!bench.spec.service || !checks.some(needsService)) return undefined;
  const { default: getPort } = await import('get-port');
  return new Service(bench, bench.spec.service, await getPort());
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
  const bench = new Bench(ctx, where.root, where.spec);
  const { shared } = where;
  const { setup } = where.spec;
  if (setup && checks.length > 0 && (shared?.needs(setup) ?? true)) await bench.prepare('setup', setup);
  await assertPlaywright(bench, checks);
  const service = await serviceFor(bench, checks);
  const runs: CheckRun[] = [];
  try {
    await service?.start();
    for (const check of checks) {
      const run = await runAnnounced(bench, check, service, shared);
      runs.push(run);
      if (run.result.timed_out && !where.pastTimeout) break;
    }
  } finally {
    await service?.stop();
  }
  return runs;
}
