// What an agent or a person says went wrong, as against what a verdict saw.
import { keepLog } from '../../adapters/store/kept-logs.js';
import type { Workspace } from '../../adapters/store/workspace.js';
import type { ReportContent } from '../../domain/beads/report.js';
import type { Context } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import { errorTypeOf, evidenceFromMessage } from '../../domain/failure/index.js';
import type { ReportRequest } from './report-request.js';

const UNREADABLE_LOG = ['not_utf8', 'bad_line_ends'];

/** A log that is not text of the right kind is warned of, since the failure itself must not be lost with it. */
async function readGivenLog(ctx: Context, workspace: Workspace, output: ReportRequest['output']) {
  if (!output) return {};
  const { readLog } = await import('../../adapters/failure/index.js');
  try {
    const { log, ...reading } = await readLog(ctx, output, workspace.root);
    return { reading, log: keepLog(workspace, log, ctx.now()) };
  } catch (error) {
    if (!(error instanceof IntentError) || !UNREADABLE_LOG.includes(error.code)) throw error;
    return { warnings: [`${error.message} The report is recorded without it. ${error.fix}`] };
  }
}

/** The evidence is read from the log, or else from the words. */
export async function reportedError(
  ctx: Context,
  workspace: Workspace,
  request: ReportRequest,
): Promise<Partial<ReportContent>> {
  const said = request.error_message || request.reason;
  const { reading, ...kept } = await readGivenLog(ctx, workspace, request.output);
  let evidence = reading?.trace ? reading.evidence : undefined;
  if (!evidence && said) evidence = evidenceFromMessage(said);
  const type = request.error_type?.trim().toLowerCase() || (evidence ? errorTypeOf(evidence) : 'unknown');
  const message = request.error_message || (reading?.trace ? reading.evidence.message : said) || '';
  return { ...kept, evidence, error: { type, message, trace: reading?.trace || undefined } };
}
