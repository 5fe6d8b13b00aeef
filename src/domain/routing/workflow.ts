import { parseShape } from '../shapes/common.js';
import { Config } from '../shapes/config.js';
import type { RoutingDecision } from '../shapes/routing.js';
import type { Team } from '../shapes/team.js';
import { type Signal, SignalRegistry } from './registry.js';
import { agentIn } from './team.js';

/** Picks the agent that works next. */
export class Workflow {
  readonly registry: SignalRegistry;

  constructor(private readonly team: Team) {
    this.registry = new SignalRegistry(team.routing.handlers);
  }

  /** A workflow from settings in the shape of `config.yaml`. An unknown target is an error. */
  static from(settings: unknown): Workflow {
    const where = { code: 'bad_config', source: 'The workflow', fix: 'Correct that setting.' };
    return new Workflow(parseShape(Config, settings, where));
  }

  /** Who follows `agent`, given its signals and how many handoffs have been made so far. */
  next(agent: string, signals: readonly (Signal | string)[] = [], handoffs = 0): RoutingDecision {
    const decision = this.choose(agent, signals);
    const { max_handoffs } = this.team.routing;
    if (decision.next_agent_id === null || handoffs < max_handoffs) return decision;
    return {
      next_agent_id: null,
      reason: `The handoff limit of ${max_handoffs} is reached, so ${decision.next_agent_id} does not follow.`,
      is_terminal: true,
      metadata: { ...decision.metadata, handoff_limit: max_handoffs },
    };
  }

  private choose(name: string, signals: readonly (Signal | string)[]): RoutingDecision {
    const { terminal, handoff } = agentIn(this.team, name);
    const unhandled: RoutingDecision['metadata'][] = [];
    const keeping = (metadata = {}) => ({ ...metadata, ...(unhandled.length > 0 && { unhandled }) });
    for (const signal of signals) {
      this.registry.emit(signal);
      const decision = this.registry.processWithPriority(signal, this.team.routing.priority);
      if (decision.is_terminal || decision.next_agent_id)
        return { ...decision, metadata: keeping(decision.metadata) };
      unhandled.push(decision.metadata);
    }
    const next_agent_id = terminal ? null : (handoff ?? null);
    const onward = handoff ? `hands off to ${handoff}` : 'has no handoff target';
    const reason = terminal ? 'is a terminal agent' : onward;
    return {
      next_agent_id,
      reason: `${name} ${reason}.`,
      is_terminal: next_agent_id === null,
      metadata: keeping(),
    };
  }
}
