import { type AgentReply, defaultAgent, runAgent } from '../../adapters/agents/index.js';
import type { Transcript } from '../../adapters/store/run-files.js';
import { locate } from '../../adapters/store/workspace.js';
import type { Context } from '../../domain/context.js';
import { changedTestsIn, readClosingLines } from '../../domain/routing/closing-lines.js';
import { agentIn } from '../../domain/routing/team.js';
import { Workflow } from '../../domain/routing/workflow.js';
import { stoppedAtLimit } from '../../domain/run/budget.js';
import { promptFor } from '../../domain/run/prompt.js';
import { maskSecrets } from '../../domain/secrets.js';
import type { AttemptOrder, AttemptResult } from '../../domain/shapes/attempt.js';
import type { ChangedTests } from '../../domain/shapes/terms.js';
import { clip } from '../../domain/text.js';
import { type CheckOffer, offerChecks } from './check-offer.js';
import { meterTurn } from './turn-usage.js';

const MAX_NOTE = 3000;
const MAX_LINES = 20;

export interface RelayOptions {
  root: string;
  transcript: Transcript;
  /** The `.intent` folder that the agent's own calls should use. A worker has none. */
  intentDir?: string;
  carried: boolean;
}

type RelayResult = AgentReply & { changedTests?: ChangedTests | undefined };

async function takeTurns(
  ctx: Context,
  order: AttemptOrder,
  options: RelayOptions,
  result: AttemptResult,
  checks: CheckOffer,
): Promise<RelayResult> {
  const { bead, session, team, cost_left } = order;
  const workflow = new Workflow(team);
  let agent = await defaultAgent(ctx, team);
  result.agent = agent;
  const declared: string[] = [];
  for (;;) {
    const route = result.routes.at(-1);
    const prompt = promptFor(order, { agent, route, tryChecks: checks.command, carried: options.carried });
    options.transcript.section(`Brief for ${agent}`, prompt);
    options.transcript.section(`Output of ${agent}`);
    const meter = meterTurn(ctx, result, agent, cost_left);
    const reply = await runAgent(ctx, {
      name: agent,
      agent: agentIn(team, agent),
      prompt,
      access: checks.access,
      cwd: options.root,
      project: locate(ctx).root,
      timeoutMs: order.timeout_s * 1000,
      maxCost: meter.maxCost,
      onUsage: meter.onUsage,
      onOutput: options.transcript.add,
      env: {
        ...checks.env,
        INTENT_BEAD_ID: bead.id,
        INTENT_SESSION: session,
        INTENT_AGENT: agent,
        INTENT_ACTOR: agent,
        INTENT_ATTEMPT: order.token,
      },
    });
    meter.finish();
    if (reply.outOfMoney) throw stoppedAtLimit(agent);
    if (reply.trouble) return { ...reply, trouble: `The agent ${agent} ${reply.trouble}` };
    const {
      signals,
      decisions,
      changed_tests = [],
      words,
    } = readClosingLines(maskSecrets(reply.answer.slice(-200_000), ctx.env));
    result.note = words.slice(-MAX_NOTE) || undefined;
    result.questions.push(...decisions.slice(0, MAX_LINES));
    declared.push(...changed_tests.slice(0, MAX_LINES));
    if (decisions.length > 0) return reply;
    const names = signals.slice(0, MAX_LINES).map((name) => clip(name, 200));
    const decision = workflow.next(agent, names, result.routes.length);
    const routed = decision.next_agent_id !== null || signals.length > 0 || result.routes.length > 0;
    if (routed) result.routes.push({ actor: agent, decision, note: words.slice(-MAX_NOTE) });
    if (decision.next_agent_id === null) return { ...reply, changedTests: changedTestsIn(declared) };
    ctx.progress(`› ${bead.id}: ${decision.reason}`);
    agent = decision.next_agent_id;
  }
}

/**
 * Passes the work from agent to agent until the workflow ends, and notes each step in `result` as it happens.
 */
export async function relay(
  ctx: Context,
  order: AttemptOrder,
  options: RelayOptions,
  result: AttemptResult,
): Promise<RelayResult> {
  const checks = offerChecks(ctx, order, options.intentDir);
  try {
    return await takeTurns(ctx, order, options, result, checks);
  } finally {
    checks.withdraw();
  }
}
