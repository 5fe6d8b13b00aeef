export type Env = Readonly<Record<string, string | undefined>>;

/** What a use case knows about its caller. A surface fills it in, so `app/` and `domain/` never read `process`. */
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
  /** Set by a server that an agent program calls. `conversation` is the id that came with the call, if one did. */
  served?: { conversation?: string | undefined };
}
