// Reads a failure that an agent or a person reports, as opposed to one that a verdict found.
import { keepLog } from '../../adapters/store/kept-logs.js';
import type { Workspace } from '../../adapters/store/workspace.js';
import type { ReportContent } from '../../domain/beads/report.js';
import type { Context } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import { errorTypeOf, evidenceFromMessage } from '../../domain/failure/index.js';
import type { ReportRequest } from './report-request.js';

const UNREADABLE_LOG = ['not_utf8', 'bad_line_ends'];

/**
 * Reads and keeps the log that came with a report. A log with a bad encoding or bad line ends only causes a
 * warning, so that the failure is still recorded.
 */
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

/**
 * Builds the error and evidence of a report. The evidence comes from the log if that shows a failure, and
 * otherwise from the report's error message or reason.
 */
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
