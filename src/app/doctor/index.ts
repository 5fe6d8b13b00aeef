import { appendFileSync, existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isInstalled } from '../../adapters/agents/index.js';
import { MB, readIfPresent } from '../../adapters/files/read.js';
import { readConfig } from '../../adapters/store/config-file.js';
import type { Log } from '../../adapters/store/log.js';
import { beadLog, decisionLog, feedbackLog } from '../../adapters/store/logs.js';
import { replaceFile, tempFilesOf } from '../../adapters/store/replace.js';
import { salvageLog } from '../../adapters/store/salvage.js';
import { readSpec } from '../../adapters/store/spec-file.js';
import {
  listSessions,
  locate,
  NO_SESSIONS,
  STARTER_FILES,
  type Workspace,
} from '../../adapters/store/workspace.js';
import { resolveSpec } from '../../domain/beads/generate.js';
import type { Context } from '../../domain/context.js';
import { EXIT, IntentError } from '../../domain/errors.js';
import { agentIn } from '../../domain/routing/team.js';
import type { Config } from '../../domain/shapes/config.js';
import type { RecordKinds } from '../../domain/store/fold.js';
import { oneLine, plural, unique } from '../../domain/text.js';
import { codexChoices } from '../agents/codex-choices.js';
import { chatHealth } from '../chat/health.js';
import { ignoredStore } from '../store/ignored-store.js';
import { snapshotHealth } from '../store/restore.js';
import type { Diagnosis } from './diagnosis.js';

type HealthResult = Omit<Diagnosis, 'subject'>;
type AnyLog = Pick<Log<RecordKinds, unknown>, 'path' | 'kinds' | 'entries'>;

const RUN_FIX = 'Run `intent doctor --fix`.';

async function examine(
  subject: string,
  look: () => HealthResult | Promise<HealthResult>,
): Promise<Diagnosis> {
  try {
    return { subject, ...(await look()) };
  } catch (error) {
    if (!(error instanceof IntentError) || error.exit !== EXIT.usage) throw error;
    return { subject, status: 'problem', message: error.message, fix: error.fix };
  }
}

function gitSettings(path: string, wanted: string[], repair: boolean): HealthResult {
  const text = readIfPresent(path, MB)?.toString() ?? '';
  const present = new Set(text.split('\n').map((line) => line.trim()));
  const absent = wanted.filter((line) => !line.startsWith('#') && !present.has(line));
  if (absent.length === 0) return { status: 'ok', message: 'is complete' };
  if (!repair) return { status: 'warning', message: `lacks: ${absent.join(', ')}`, fix: RUN_FIX };
  appendFileSync(path, `${/[^\n]$/.test(text) ? '\n' : ''}${absent.join('\n')}\n`);
  return { status: 'fixed', message: `added ${plural(absent.length, 'line')}` };
}

async function logHealth(
  ctx: Context,
  workspace: Workspace,
  log: AnyLog,
  repair: boolean,
): Promise<HealthResult> {
  let records = 0;
  try {
    // The records are counted and not kept, since a log may be very large.
    log.entries(() => {
      records += 1;
      return false;
    });
  } catch (error) {
    if (!repair || (error as IntentError).code !== 'damaged_log') throw error;
    const { backup, kept, dropped } = await salvageLog(ctx, workspace, log.path, log.kinds);
    const lost =
      dropped.length > 0 ? ` and left out the unreadable part of line ${oneLine(dropped.join(', '))}` : '';
    return {
      status: 'fixed',
      message: `kept ${plural(kept, 'record')}${lost}. The old file is ${backup}`,
      backup,
    };
  }
  if (tempFilesOf(log.path).length === 0)
    return { status: 'ok', message: `holds ${plural(records, 'record')}` };
  if (!repair)
    return {
      status: 'warning',
      message: 'has a temporary file from a write that did not finish',
      fix: RUN_FIX,
    };
  await replaceFile(log.path, () => undefined);
  return { status: 'fixed', message: 'removed a temporary file' };
}

async function agentHealth(ctx: Context, config: Config, name: string): Promise<HealthResult> {
  const { preset, command } = agentIn(config, name);
  const program = preset ?? (Array.isArray(command) ? command[0] : undefined);
  if (!program) return { status: 'ok', message: 'is a shell command' };
  if (existsSync(join(locate(ctx).root, program)) || (await isInstalled(ctx, program)))
    return { status: 'ok', message: `runs ${program}` };
  return { status: 'warning', message: `needs ${program}, which is not on the PATH`, fix: 'Install it.' };
}

async function settingsHealth(ctx: Context, workspace: Workspace): Promise<Diagnosis[]> {
  const found: Diagnosis[] = [];
  const loaded = await examine('config.yaml', async () => {
    const config = await readConfig(workspace);
    for (const name of unique([config.agent ?? [], config.auditor ?? [], Object.keys(config.agents)].flat()))
      found.push(await examine(`agent ${name}`, () => agentHealth(ctx, config, name)));
    found.push(...chatHealth(ctx, config));
    for (const choice of await codexChoices(ctx, workspace.root))
      found.push({ subject: 'codex', status: 'warning', ...choice });
    return { status: 'ok', message: 'is valid' };
  });
  return [loaded, ...found];
}

/** Looks over `.intent/` and the tools that it names. With `fix`, repairs what it can. */
export async function diagnose(ctx: Context, { fix = false } = {}): Promise<Diagnosis[]> {
  const workspace = locate(ctx);
  const found = await snapshotHealth(ctx);
  if (!existsSync(workspace.dir))
    return [
      ...found,
      { subject: '.intent', status: 'warning', message: 'does not exist yet', fix: NO_SESSIONS },
    ];
  for (const [name, lines] of Object.entries(STARTER_FILES))
    found.push(await examine(name, () => gitSettings(join(workspace.dir, name), lines, fix)));
  const ignored = await ignoredStore(ctx, workspace);
  if (ignored) found.push({ subject: 'git', status: 'warning', ...ignored });
  const logs = [decisionLog(workspace)] as unknown as AnyLog[];
  for (const session of listSessions(workspace)) {
    logs.push(...([beadLog(workspace, session), feedbackLog(workspace, session)] as unknown as AnyLog[]));
    found.push(
      await examine(`session-${session}.cue`, async () => {
        const { behaviors } = resolveSpec(await readSpec(ctx, workspace, session));
        return { status: 'ok', message: `holds ${plural(behaviors.length, 'behaviour')}` };
      }),
    );
  }
  for (const log of logs.filter(({ path }) => existsSync(path)))
    found.push(await examine(basename(log.path), () => logHealth(ctx, workspace, log, fix)));
  return [...found, ...(await settingsHealth(ctx, workspace))];
}
