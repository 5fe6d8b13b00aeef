export type Env = Readonly<Record<string, string | undefined>>;

/**
 * The caller's folder, environment and clock. A surface such as the CLI fills it in, so that `app/` and
 * `domain/` never read `process`.
 */
export interface Context {
  cwd: string;
  env: Env;
  now(): Date;
  /** Tells the caller what is taking time. */
  progress(message: string): void;
  /** Ends running checks and agents. */
  signal?: AbortSignal;
  /** True when not even a cache or a failure's log may be written. */
  readOnly?: boolean;
  /**
   * Set when the caller is a server that handles a call from an agent program. `conversation` is the id of
   * the agent's conversation, if the call included one.
   */
  served?: { conversation?: string | undefined };
}
