// Reads what the collectors wrote: a file of JSON lines for each process or thread.
import { join } from 'node:path';
import * as v from 'valibot';
import { recordFiles, recordsIn } from '../test-reports/json-lines.js';
import { Script } from './script.js';
import type { SpotTable } from './spot-table.js';

/**
 * A list of numbers that is not validated. There are millions of them, and a wrong one only fails to match a
 * spot.
 */
const Numbers = v.custom<number[]>(Array.isArray);

/** `Spots` and `Calls` records both append to their file's list of code pieces, which `Ran` records index. */
const Spots = v.object({ spots: v.array(v.tuple([v.string(), v.number(), v.nullable(v.string())])) });
const Calls = v.object({ script: v.string(), path: v.string(), calls: v.array(Numbers) });

const Test = v.object({
  key: v.string(),
  file: v.optional(v.string()),
  scope: v.optional(v.string()),
  titles: v.array(v.string()),
});

/** Indexes into the list of pieces, with the keys of the tests that were running. */
const Ran = v.object({ ran: Numbers, tests: v.array(v.string()) });

export type RecordedTest = v.InferOutput<typeof Test>;

/**
 * Returns the indexes of the spots in a piece of code. It is a function because a script's spots are known
 * only once all of its calls have been read.
 */
export type SpotGroup = () => readonly number[];

export interface RecordedCoverage {
  /** In the order in which they started. */
  tests: RecordedTest[];
  /** By the key of the test. */
  inside: Map<string, SpotGroup[]>;
  outside: SpotGroup[];
}

class CoverageReader {
  readonly recorded: RecordedCoverage = { tests: [], inside: new Map(), outside: [] };
  private readonly scripts = new Map<string, Script>();

  constructor(
    private readonly folder: string,
    private readonly table: SpotTable,
  ) {}

  async readFile(path: string): Promise<void> {
    const pieces: SpotGroup[] = [];
    for await (const record of recordsIn(path)) {
      if (v.is(Ran, record)) this.addRun(record, pieces);
      else if (v.is(Test, record)) this.recorded.tests.push(record);
      else if (v.is(Calls, record)) this.addCalls(record, pieces);
      else if (v.is(Spots, record)) this.addSpots(record, pieces);
    }
  }

  private addSpots({ spots }: v.InferOutput<typeof Spots>, pieces: SpotGroup[]): void {
    for (const [path, line, branch] of spots) {
      const index = this.table.indexOf(path, line, branch ?? undefined);
      const indexes = index === undefined ? [] : [index];
      pieces.push(() => indexes);
    }
  }

  private addCalls({ script: name, path, calls }: v.InferOutput<typeof Calls>, pieces: SpotGroup[]): void {
    const script = this.scripts.get(name) ?? new Script(join(this.folder, name), path, this.table);
    this.scripts.set(name, script);
    for (const call of calls) pieces.push(script.add(call));
  }

  private addRun({ ran, tests }: v.InferOutput<typeof Ran>, pieces: readonly SpotGroup[]): void {
    const { inside, outside } = this.recorded;
    const lists = tests.map((key) => inside.get(key) ?? []);
    tests.forEach((key, at) => inside.set(key, lists[at] ?? []));
    const known = ran.flatMap((index) => pieces[index] ?? []);
    for (const list of tests.length > 0 ? lists : [outside]) for (const piece of known) list.push(piece);
  }
}

export async function readRecords(folder: string, table: SpotTable): Promise<RecordedCoverage> {
  const reader = new CoverageReader(folder, table);
  for (const path of recordFiles(folder)) await reader.readFile(path).catch(() => {});
  return reader.recorded;
}
