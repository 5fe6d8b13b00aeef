import { IntentError } from '../errors.js';
import type { RoutingDecision } from '../shapes/routing.js';
import { type SignalHandler, TERMINAL_SIGNAL } from '../shapes/team.js';

export interface Signal {
  name: string;
  /** Carried into the decision's metadata. */
  metadata?: RoutingDecision['metadata'];
}

export type SignalListener = (signal: Signal) => void;

const toSignal = (signal: Signal | string): Signal =>
  typeof signal === 'string' ? { name: signal } : signal;
const handles = (handler: SignalHandler, name: string) =>
  handler.signals.some((signal) => signal.toLowerCase() === name.toLowerCase());

function decide(signal: Signal, handler?: SignalHandler, priority?: number): RoutingDecision {
  const metadata = { ...signal.metadata, signal_name: signal.name };
  if (!handler) {
    const is_terminal = signal.name.toLowerCase() === TERMINAL_SIGNAL;
    const reason = is_terminal
      ? 'The terminal signal ends the workflow.'
      : `No handler takes the signal ${signal.name}.`;
    return { next_agent_id: null, reason, is_terminal, metadata };
  }
  const { id, name = id, target } = handler;
  return {
    next_agent_id: target,
    reason: `The signal ${signal.name} goes to ${target}, by the handler ${name}.`,
    is_terminal: false,
    metadata: {
      ...metadata,
      handler_id: id,
      handler_name: name,
      ...(priority !== undefined && { priority }),
    },
  };
}

/** Holds the handlers that turn a signal into a routing decision. Signal names match in any letter case. */
export class SignalRegistry {
  private readonly byId = new Map<string, SignalHandler>();
  private readonly listeners = new Set<SignalListener>();

  constructor(handlers: Iterable<SignalHandler> = []) {
    for (const handler of handlers) this.register(handler);
  }

  get handlers(): SignalHandler[] {
    return [...this.byId.values()];
  }

  register(handler: SignalHandler): void {
    if (this.byId.has(handler.id))
      throw new IntentError(
        'duplicate_handler',
        `A handler has the id "${handler.id}" already.`,
        'Use another id.',
      );
    if (handles(handler, TERMINAL_SIGNAL))
      throw new IntentError(
        'reserved_signal',
        `The signal "${TERMINAL_SIGNAL}" is reserved.`,
        'Use another name.',
      );
    this.byId.set(handler.id, handler);
  }

  unregister(id: string): boolean {
    return this.byId.delete(id);
  }

  /** Gives the function that removes the listener. */
  on(listener: SignalListener): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  emit(signal: Signal | string): void {
    for (const listener of [...this.listeners]) listener(toSignal(signal));
  }

  /** Routes a signal by the first handler that was registered for it. */
  process(signal: Signal | string): RoutingDecision {
    return this.processWithPriority(signal, []);
  }

  /**
   * Routes a signal by the first of the listed handlers that takes it, or else as `process` does. The
   * decision's `priority` is that handler's position in the list, from 0.
   */
  processWithPriority(given: Signal | string, handlerIds: readonly string[]): RoutingDecision {
    const signal = toSignal(given);
    for (const [priority, id] of handlerIds.entries()) {
      const handler = this.byId.get(id);
      if (handler && handles(handler, signal.name)) return decide(signal, handler, priority);
    }
    return decide(
      signal,
      this.handlers.find((handler) => handles(handler, signal.name)),
    );
  }
}
