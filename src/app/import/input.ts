import type { AgentChoice } from '../agents/ask.js';
import type { GuardsInput } from '../scan/guards.js';

export interface ImportInput extends GuardsInput, AgentChoice {
  /** A file or a folder. With `text`, only what messages call it. */
  path: string;
  /** The plan itself, when it is in no file. */
  text?: string | undefined;
  /** The tasks of a page of prose, as the agent that calls has cut them. They are vetted as those of `agent` are. */
  behaviors?: unknown;
  /** Set when an agent imports. It may then not loosen work that has started. */
  from_agent?: boolean | undefined;
  /** Made from the plan's own name or path unless given. */
  session?: string | undefined;
  /** Told from the content unless given. */
  format?: string | undefined;
  /** Turns the plan's test commands into checks, which run. */
  acceptCommands?: boolean | undefined;
  /** Replaces the spec of a session that holds another plan. */
  force?: boolean | undefined;
}
