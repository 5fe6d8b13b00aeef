import { MB, readIfPresent } from '../files/read.js';
import type { Git } from './git.js';

const LONGEST_REFLOG = 1000;
const LONGEST_TRACE = 256 * MB;

/** One step in the log that git keeps of a ref. */
export interface ReflogEntry {
  commit: string;
  /** Who took the step. */
  actor: string;
  /** Who made the commit. */
  committer: string;
  message: string;
  /** The raw line, which identifies this step. */
  line: string;
}

/** The steps of a ref, newest first. */
export async function stepsOf(git: Git, ref: string, most = LONGEST_REFLOG): Promise<ReflogEntry[]> {
  const format = ['--date=unix', '--format=%H%x00%gn%x00%cn%x00%gs%x00%gd', '--no-show-signature'];
  const { stdout } = await git.attempt([
    'log',
    '--walk-reflogs',
    `--max-count=${most}`,
    ...format,
    ref,
    '--',
  ]);
  return (stdout.toString().match(/.+/g) ?? []).map((line) => {
    const [commit = '', actor = '', committer = '', message = ''] = line.split('\0');
    return { commit, actor, committer, message, line };
  });
}

/**
 * Tells an agent's git commands from the user's. The variables in `env`, set for the agent, make git record
 * `signature` as the name in each reflog entry, and log each command to `traceFile`.
 */
export class ReflogTracker {
  private trace?: string;

  constructor(
    readonly signature: string,
    readonly traceFile: string,
  ) {}

  get env(): Record<string, string> {
    return { GIT_COMMITTER_NAME: this.signature, GIT_TRACE2: this.traceFile, GIT_TRACE2_BRIEF: '1' };
  }

  isAgents = ({ actor }: ReflogEntry) => actor === this.signature;

  /** True when the agent ran a git command that one of these patterns matches, such as `stash apply`. */
  ran(...commands: string[]): boolean {
    this.trace ??= readIfPresent(this.traceFile, LONGEST_TRACE)?.toString('latin1') ?? '';
    return new RegExp(`^start \\S+ (?:-\\S+ (?:[^-\\s]\\S* )?)*(?:${commands.join('|')})(?: |$)`, 'm').test(
      this.trace,
    );
  }
}
