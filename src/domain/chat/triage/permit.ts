import { GATHERING_TOOLS, type Need } from './needs.js';
import type { ChatChannel, TriageContext, TriageDecision } from './types.js';

const kindOf = (tool: string) => tool.toLowerCase();
const gathers = (tool: string) => GATHERING_TOOLS.some((each) => kindOf(each) === kindOf(tool));
const toolFor = (need: Need, { tools }: ChatChannel) =>
  need.find((wanted) => tools.some((tool) => kindOf(tool) === kindOf(wanted)));

const refuse = (reply: string): TriageDecision => ({ action: 'respond', reason: reply, reply, typing: true });

/**
 * Decides whether a request may use tools. The channel must have all of them, and for a change the author
 * must be allowed. Nothing else gives the action `act`.
 */
export function permit(
  needs: readonly Need[],
  { channel, otherChannels, mayExecute }: TriageContext,
): TriageDecision {
  const missing = needs.filter((need) => !toolFor(need, channel)).map(([tool]) => tool);
  if (missing.length > 0) {
    const better = otherChannels.find((other) => needs.every((need) => toolFor(need, other)));
    const has = channel.tools.length > 0 ? `only ${channel.tools.join(', ')}` : 'no tools';
    const where = better ? `Ask me in #${better.name}.` : 'No channel allows that yet.';
    return refuse(`That needs ${missing.join(' and ')}, and #${channel.name} has ${has}. ${where}`);
  }
  const tools = [...new Set(needs.flatMap((need) => toolFor(need, channel) ?? []))];
  const route = tools.every(gathers) ? 'researcher' : 'executor';
  if (route === 'executor' && !mayExecute) {
    return refuse(`That needs ${tools.join(' and ')}, which only allowed users and roles may ask for.`);
  }
  const reason = `a request that needs ${tools.join(' and ')}`;
  // Anyone may ask the researcher, so it never gets a tool that changes things.
  const granted = route === 'executor' ? channel.tools : channel.tools.filter(gathers);
  const metadata = { channel: channel.name, tools: granted };
  return {
    action: 'act',
    reason,
    route,
    tools,
    typing: true,
    routing: { next_agent_id: route, reason, is_terminal: false, metadata },
  };
}
