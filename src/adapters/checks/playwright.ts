// Finds the project's own Playwright and the machine's browsers. intent ships neither.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import which from 'which';
import type { IntentError } from '../../domain/errors.js';
import { oneLine } from '../../domain/text.js';
import type { DriverRequest } from '../browser/protocol.js';
import { MB, readText } from '../files/read.js';
import { type CheckEnvironment, type CheckSettings, unavailable } from './environment.js';

const PACKAGES = ['playwright', '@playwright/test', 'playwright-core'];
/** The driver needs `Locator.and`, which came with 1.34. */
const OLDEST_MINOR = 34;
const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'];
/** Playwright knows where these are installed on macOS and Windows. */
const CHANNELS = ['chrome', 'msedge'];
const ADD_PACKAGE: Record<string, string> = {
  pnpm: 'pnpm add -D',
  yarn: 'yarn add -D',
  bun: 'bun add -d',
};

export interface Playwright {
  name: string;
  entry: string;
}

function resolveFrom(folder: string, name: string): string | undefined {
  try {
    return createRequire(join(folder, 'package.json')).resolve(name);
  } catch {
    return undefined;
  }
}

function isRecentEnough({ entry }: Playwright): boolean {
  const { version } = JSON.parse(readText(join(dirname(entry), 'package.json'), MB)) as { version: string };
  const [major = 0, minor = 0] = version.split('.').map(Number);
  return major > 1 || minor >= OLDEST_MINOR;
}

/** The Playwright that the check's folder would import. Throws with exit 69 if there is none. */
export function findPlaywright(environment: CheckEnvironment, place: CheckSettings): Playwright {
  const installed = PACKAGES.flatMap((name) => {
    const entry = resolveFrom(environment.cwd(place), name);
    return entry ? { name, entry } : [];
  });
  const usable = installed.find(isRecentEnough);
  if (usable) return usable;
  const add = ADD_PACKAGE[environment.spec.codebase.package_manager ?? ''] ?? 'npm install -D';
  const wanted = installed[0] ? `${installed[0].name}@latest` : 'playwright';
  throw unavailable(
    'playwright_missing',
    `A browser check needs Playwright 1.${OLDEST_MINOR} or later, and ${place.cwd ?? 'the project'} has none.`,
    `Run \`${add} ${wanted}\`. If the machine has no Chrome or Chromium, also run \`npx playwright install chromium\`.`,
  );
}

export function browsersOn({ ctx }: CheckEnvironment): DriverRequest['browsers'] {
  const { INTENT_BROWSER, PATH } = ctx.env;
  const onPath = (program: string) => which.sync(program, { path: PATH, nothrow: true });
  if (INTENT_BROWSER) return [{ executablePath: onPath(INTENT_BROWSER) ?? INTENT_BROWSER }];
  const programs = PROGRAMS.flatMap((program) => onPath(program) ?? []);
  return [
    {},
    ...programs.map((executablePath) => ({ executablePath })),
    ...CHANNELS.map((channel) => ({ channel })),
  ];
}

/** `why` is what an installed browser said when it did not start. */
export function noBrowser(environment: CheckEnvironment, { name }: Playwright, why: string): IntentError {
  const program = name === 'playwright-core' ? name : 'playwright';
  const chosen = environment.ctx.env.INTENT_BROWSER;
  const absent = chosen ? `INTENT_BROWSER names ${chosen}, which does not exist` : 'none was found';
  const problem = why ? `it did not start (${oneLine(environment.scrub(why), 300)})` : absent;
  return unavailable(
    'browser_missing',
    `A browser check needs Chrome or Chromium, and ${problem}.`,
    `Run \`npx ${program} install chromium\`, or set INTENT_BROWSER to the path of one.`,
  );
}
