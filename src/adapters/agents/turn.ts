import type { AgentFault } from '../../domain/agents/fault.js';
import type { Usage } from '../../domain/shapes/usage.js';
import { MB } from '../files/read.js';
import { parseEvent } from './events.js';
import type { OutputEvent, OutputReader, ToolFailure } from './recipe.js';

const LONGEST_LINE = 64 * MB;

/** The state of one turn of a preset, built up from its output so far. */
export class TurnState {
  answer = '';
  /** True once the model has replied at all. */
  replied = false;
  /** The fault that the tool is retrying after. Cleared when the model replies. */
  retry: AgentFault | undefined;
  failure: ToolFailure | undefined;
  outOfMoney = false;
  finished = false;

  private readonly unfinished = { stdout: '', stderr: '' };
  private readonly stall = new AbortController();
  private stallTimer: NodeJS.Timeout | undefined;

  /** Aborts when the tool has been retrying for `patienceMs`, since some tools would retry for ever. */
  readonly stalled = this.stall.signal;

  constructor(
    private readonly reader: OutputReader,
    private readonly patienceMs: number,
  ) {}

  add(chunk: string, stream: 'stdout' | 'stderr'): void {
    const pieces = chunk.split('\n');
    const rest = pieces.pop() ?? '';
    for (const piece of pieces) {
      this.readLine(this.unfinished[stream] + piece, stream);
      this.unfinished[stream] = '';
    }
    if (this.unfinished[stream].length < LONGEST_LINE) this.unfinished[stream] += rest;
  }

  /**
   * Records that the process has ended. If only the exit code shows a failure, `lastWords` becomes its
   * message.
   */
  end(exit: number | null, lastWords: string): void {
    this.add('\n', 'stdout');
    clearTimeout(this.stallTimer);
    const kind = exit ? this.reader.exit?.(exit) : undefined;
    if (kind) this.failure = { kind, message: this.failure?.message ?? lastWords };
  }

  usage(): Usage {
    return this.reader.usage();
  }

  private readLine(line: string, stream: 'stdout' | 'stderr'): void {
    if (stream === 'stderr') return this.take(this.reader.log?.(line.trimEnd()));
    const event = parseEvent(line);
    if (event) this.take(this.reader.event(event));
  }

  private take({ replied, answer, retry, failure, outOfMoney, finished }: OutputEvent = {}): void {
    if (replied) {
      this.replied = true;
      this.retry = undefined;
      this.failure = undefined;
      clearTimeout(this.stallTimer);
    }
    if (retry && !this.retry) this.stallTimer = setTimeout(() => this.stall.abort(), this.patienceMs);
    this.retry = retry ?? this.retry;
    this.failure = failure ?? this.failure;
    this.answer = answer ?? this.answer;
    this.outOfMoney = outOfMoney ?? this.outOfMoney;
    this.finished = finished ?? this.finished;
  }
}
