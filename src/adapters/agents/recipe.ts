import type { AgentFault, FaultKind } from '../../domain/agents/fault.js';
import type { Env } from '../../domain/context.js';
import type { Measure, Usage } from '../../domain/shapes/usage.js';

export interface WorkAccess {
  /** The commands that may be run, word for word. */
  commands: readonly string[];
  /**
   * The program, used in one of `commands`, that runs the checks. No arguments can make it do anything else.
   */
  checker: string;
}

/** What an agent may do: edit files and run some commands, use only these tools, or only read. */
export type Access = WorkAccess | { tools: readonly string[] } | 'read';

export interface LaunchRequest {
  access: Access;
  /** The user's own arguments. */
  args: readonly string[];
  env: Env;
  /** A folder for this one call. */
  scratch: string;
  /** The user's folder. The agent may work in a copy of it. */
  project: string;
  /** The dollars at which the tool should stop, if it can. */
  maxCost?: number | undefined;
}

export interface Launch {
  argv: string[];
  env?: Record<string, string>;
  /** Files to write before it starts. */
  files?: Record<string, string>;
}

/**
 * An error that the tool itself reported. The kind `work` means that the task exceeded a limit, such as the
 * context window.
 */
export interface ToolFailure extends Omit<AgentFault, 'kind'> {
  kind: FaultKind | 'work';
}

/** What one line of a tool's output says about the turn. */
export interface OutputEvent {
  /** True when the line shows that the model has replied. */
  replied?: boolean;
  /** The final answer, unless a later line gives another. */
  answer?: string | undefined;
  /** A fault of the service, after which the tool tries again. */
  retry?: AgentFault;
  /** The error that ends the turn. */
  failure?: ToolFailure;
  /** True when the tool has stopped at the request's `maxCost`. */
  outOfMoney?: boolean;
  /** True when the model has ended its turn, whatever the exit code will be. */
  finished?: boolean;
}

/** Follows one turn of a tool. */
export interface OutputReader {
  /** Takes each line of stdout that is a JSON object. */
  event(event: object): OutputEvent | undefined;
  /** Takes each line of stderr. */
  log?(line: string): OutputEvent | undefined;
  /** The kind of failure that an exit code stands for, if the code is more specific than the events. */
  exit?(code: number): ToolFailure['kind'] | undefined;
  /** What the turn used. Called after the process has ended. */
  usage(): Usage;
}

export interface PresetDefinition {
  install: string;
  /** True when the tool can be held to a list of tools. */
  limitsTools: boolean;
  /** What the tool can report of its usage. */
  measures: readonly Measure[];
  launch(request: LaunchRequest): Launch | Promise<Launch>;
  reader(request: LaunchRequest): OutputReader;
}
