import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onDisk } from '../files/names.js';
import { statsOf } from '../files/read.js';
import { fillAtomically } from '../files/write.js';
import { copyIndex } from '../git/index-file.js';

const BEAT_MS = 10;
/**
 * How long after the last beat a change may still be the agent's. The agent dies with the runner, but on a
 * busy machine the runner may have missed its last few beats.
 */
const DOUBT_MS = 1000;

const timeOf = (path: string) => statsOf(path)?.ctimeMs ?? 0;

/** Who made a change, going by its time. */
export type Author = 'agent' | 'either' | 'user';

/**
 * Touches a file regularly while an attempt is under way. After a kill, the time of the last beat separates
 * the agent's changes from those that the user made later. It is a file's timestamp rather than a clock
 * reading, because it is compared with the timestamps of other files.
 */
export class Heartbeat {
  /** A copy of git's index as it was at the last beat. */
  readonly lastIndex: string;
  private readonly stamp: string;
  private timer?: NodeJS.Timeout;
  private indexSeen = '';

  constructor(folder: string) {
    this.stamp = join(folder, 'alive');
    this.lastIndex = join(folder, 'last-index');
  }

  start(index: string | undefined): void {
    this.beat(index);
    this.timer = setInterval(() => this.beat(index), BEAT_MS).unref();
  }

  stop(): void {
    clearInterval(this.timer);
  }

  /**
   * Works out who changed a file from its timestamp. `witness` is a file that only the agent writes, so the
   * agent was alive at least until that file's time. A deleted file is judged by its folder's time. Any later
   * change in the folder also updates that, so a deletion is never put down to the user alone.
   */
  authorOf(path: string, witness?: string): Author {
    const stats = statsOf(onDisk(path));
    if (!stats) return this.authorOf(dirname(path), witness) === 'agent' ? 'agent' : 'either';
    const lateness = stats.ctimeMs - timeOf(this.stamp);
    if (lateness < 0 || (witness && stats.ctimeMs <= timeOf(witness))) return 'agent';
    return lateness < DOUBT_MS ? 'either' : 'user';
  }

  private beat(index: string | undefined): void {
    try {
      if (index) this.noteIndex(index);
      writeFileSync(this.stamp, '.', { flag: statsOf(this.stamp) ? 'r+' : 'w' });
    } catch {
      // A missed beat is safe: more of the changes then count as the user's, and those are never touched.
    }
  }

  private noteIndex(index: string): void {
    const stats = statsOf(index);
    const identity = `${stats?.ino} ${stats?.ctimeMs}`;
    if (!stats || identity === this.indexSeen) return;
    fillAtomically(this.lastIndex, (temporary) => copyIndex(index, temporary));
    this.indexSeen = identity;
  }
}
