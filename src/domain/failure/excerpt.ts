import { stripVTControlCharacters } from 'node:util';
import { pattern } from '../patterns.js';

const LONGEST_LINE = 2000;
/** How many characters to keep of each part of a log: its start, the lines around its errors, and its end. */
const BUDGET = 300_000;
const BEFORE = 8;
const AFTER = 60;

const ALARM_WORD = /FAIL|Fail|ERROR|FATAL|fatal|panic|not ok|Traceback|failing/;
const ALARM = pattern`\b${ALARM_WORD}|Error\b|Exception\b|\berror[:[ ]|[✖●]|^_{3,} `;

const JOB_AND_STEP = /[^\t]{1,100}\t[^\t]{1,100}\t/;
const DATE_AND_TIME =
  /\[?\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?\]?(?: \d\d[OE]\+?)?/;
const BRACKETED_TIME = /\[\d\d:\d\d:\d\d(?:\.\d+)?\]/;
const SYSLOG_TIME = /(?:[A-Z][a-z]{2} [ \d]\d )?\d\d:\d\d:\d\d(?:\.\d+)?/;
/** GitHub Actions (also with `gh run view`'s job and step), GitLab, Jenkins, Docker and `ts`. */
const CI_PREFIX = pattern`^${JOB_AND_STEP}?\uFEFF?(?:${DATE_AND_TIME}|${BRACKETED_TIME}|${SYSLOG_TIME})(?: |$)(?:##\[error\])?`;

function clean(raw: string): string {
  const line = raw.slice(0, LONGEST_LINE).trimEnd();
  // Keep only the text after the last carriage return, since a progress bar redraws its line after each.
  const shown = line.slice(line.lastIndexOf('\r') + 1);
  return (shown.includes('\u001b') ? stripVTControlCharacters(shown) : shown)
    .replace(CI_PREFIX, '')
    .trimEnd();
}

type Numbered = [number, string];

/** Takes a log of any size in pieces, and keeps its start, its end and what surrounds its errors. */
export class Excerpt {
  private readonly partial = new Map<string, string>();
  private readonly kept = new Map<number, string>();
  private recent: Numbered[] = [];
  private earlier: Numbered[] = [];
  private readonly alarms = new Map<string, number>();
  private readonly used = { start: 0, alarms: 0, recent: 0 };
  private count = 0;
  private keepUntil = -1;

  /**
   * Adds a chunk of output. Unfinished lines are buffered by stream, so that stdout cannot split a line of
   * stderr.
   */
  add(chunk: string, stream = ''): void {
    const lines = ((this.partial.get(stream) ?? '') + chunk).split('\n');
    const rest = lines.pop() ?? '';
    this.partial.set(stream, rest.slice(rest.lastIndexOf('\r', rest.length - 3) + 1).slice(0, LONGEST_LINE));
    for (const line of lines) this.addLine(line);
  }

  /** The kept lines, without colour codes and CI timestamps. */
  lines(): string[] {
    for (const rest of this.partial.values()) if (rest) this.addLine(rest);
    this.partial.clear();
    const all = [...new Map([...this.kept, ...this.earlier, ...this.recent])];
    return all.sort(([a], [b]) => a - b).map(([, line]) => line);
  }

  private addLine(raw: string): void {
    const at = this.count;
    this.count += 1;
    const line = clean(raw);
    if (this.used.start < BUDGET) return this.keep([at, line], 'start');
    if (this.used.alarms < BUDGET && this.isNewAlarm(line)) {
      for (const entry of this.recent.slice(-BEFORE)) this.keep(entry, 'alarms');
      this.keepUntil = at + AFTER;
    }
    if (at <= this.keepUntil) this.keep([at, line], 'alarms');
    if (this.used.recent > BUDGET / 2) {
      this.earlier = this.recent;
      this.recent = [];
      this.used.recent = 0;
    }
    this.recent.push([at, line]);
    this.used.recent += Math.max(raw.length, 20);
  }

  /**
   * True for an error line, unless three like it have been seen already. Further repeats are dropped, so that
   * an error which a program logs thousands of times cannot crowd out the others.
   */
  private isNewAlarm(line: string): boolean {
    if (!ALARM.test(line)) return false;
    const shape = line.slice(0, 40).replace(/\d+/g, '');
    const seen = this.alarms.get(shape) ?? 0;
    this.alarms.set(shape, seen + 1);
    return seen < 3;
  }

  private keep([at, line]: Numbered, part: 'start' | 'alarms'): void {
    if (this.kept.has(at)) return;
    // The line is cloned, since a slice of a string would keep its whole chunk in memory.
    this.kept.set(at, structuredClone(line));
    this.used[part] += Math.max(line.length, 20);
  }
}
