import type { AgentChoice } from '../agents/ask.js';
import type { GuardsInput } from '../scan/guards.js';

export interface ImportInput extends GuardsInput, AgentChoice {
  /** The plan's file or folder. If `text` is given, this is only the name that messages use for the plan. */
  path: string;
  /** The plan itself, when it is in no file. */
  text?: string | undefined;
  /**
   * The tasks that the calling agent has drawn from a prose document. They are vetted in the same way as
   * tasks that come from the agent named in `agent`.
   */
  behaviors?: unknown;
  /** Set when an agent imports. It may then not loosen work that has started. */
  from_agent?: boolean | undefined;
  /** Made from the plan's own name or path unless given. */
  session?: string | undefined;
  /** Detected from the content unless given. */
  format?: string | undefined;
  /** Turns the plan's test commands into checks, which run. */
  acceptCommands?: boolean | undefined;
  /** Replaces the spec of a session that holds another plan. */
  force?: boolean | undefined;
}
