import { type AgentReply, defaultAgent, runAgent } from '../../adapters/agents/index.js';
import type { Transcript } from '../../adapters/store/run-files.js';
import type { Context } from '../../domain/context.js';
import { withoutHidden } from '../../domain/proof/hidden.js';
import { changedTestsIn, readClosingLines } from '../../domain/routing/closing-lines.js';
import { agentIn } from '../../domain/routing/team.js';
import { Workflow } from '../../domain/routing/workflow.js';
import { promptFor } from '../../domain/run/prompt.js';
import { maskSecrets } from '../../domain/secrets.js';
import type { AttemptOrder, AttemptResult } from '../../domain/shapes/attempt.js';
import type { ChangedTests } from '../../domain/shapes/terms.js';
import { clip, unique } from '../../domain/text.js';

const MAX_NOTE = 3000;
const MAX_LINES = 20;

export interface Desk {
  root: string;
  transcript: Transcript;
  /** The `.intent` folder that the agent's own calls should use. A worker has none. */
  intentDir?: string;
  carried: boolean;
}

/** Passes the work from agent to agent until the workflow ends, and notes each step in `result` as it happens. */
export async function relay(
  ctx: Context,
  order: AttemptOrder,
  desk: Desk,
  result: AttemptResult,
): Promise<AgentReply & { changedTests?: ChangedTests | undefined }> {
  const { bead, session, spec, team } = order;
  const workflow = new Workflow(team);
  const tryChecks = desk.intentDir && `intent check ${bead.id} --session ${session}`;
  const { checks } = withoutHidden(bead, order.terms.revealed);
  const own = [...checks, ...order.terms.inherited].flatMap((check) =>
    check.kind === 'command' ? check.run : [],
  );
  const commands = unique(
    [...own, spec.test_command, ...order.terms.guards, tryChecks].flatMap((command) => command || []),
  );
  let agent = (result.agent = await defaultAgent(ctx, team));
  const declared: string[] = [];
  for (;;) {
    const prompt = promptFor(order, { agent, route: result.routes.at(-1), tryChecks, carried: desk.carried });
    desk.transcript.section(`Brief for ${agent}`, prompt);
    desk.transcript.section(`Output of ${agent}`);
    const reply = await runAgent(ctx, {
      ...{ name: agent, agent: agentIn(team, agent), prompt, access: { commands } },
      ...{ cwd: desk.root, timeoutMs: order.timeout_s * 1000, onOutput: desk.transcript.add },
      env: {
        ...{ INTENT_BEAD_ID: bead.id, INTENT_SESSION: session, INTENT_AGENT: agent, INTENT_ACTOR: agent },
        ...{ INTENT_ATTEMPT: order.token, INTENT_DIR: desk.intentDir },
      },
    });
    if (reply.trouble) return { ...reply, trouble: `The agent ${agent} ${reply.trouble}` };
    const {
      signals,
      decisions,
      changed_tests = [],
      words,
    } = readClosingLines(maskSecrets(reply.answer.slice(-200_000), ctx.env));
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
