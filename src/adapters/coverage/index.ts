import { mkdirSync, realpathSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import type { Env } from '../../domain/context.js';
import type { Coverage } from '../../domain/coverage/index.js';
import type { TestResult } from '../../domain/shapes/test-result.js';
import { byResult } from './by-result.js';
import { readRecords } from './records.js';
import { SpotTable } from './spot-table.js';

/** Makes nyc emit source maps. It rewrites the code before Node compiles it, and emits none unless asked. */
const NYC_SETTINGS = JSON.stringify({ produceSourceMap: true, cache: false });

/** Records the code that each test of one check runs. */
export class CoverageRecorder {
  private readonly folder: string;
  private readonly root: string;

  /** `folder` is a private scratch folder, which this makes. `root` is the project in which the check will run. */
  constructor(folder: string, root: string) {
    this.folder = resolve(folder);
    this.root = realpathSync(root);
    mkdirSync(this.folder, { recursive: true });
  }

  /** Gives the environment that loads the collectors. */
  addTo(env: Env): Env {
    const collectors = join(import.meta.dirname, 'collectors');
    const preload = `--require ${JSON.stringify(join(collectors, 'preload.cjs'))}`;
    // Drop INTENT_COVERAGE_TEST. If intent itself runs inside a test that is being recorded, this run's
    // coverage would otherwise be credited to that test.
    const { INTENT_COVERAGE_TEST, ...inherited } = env;
    return {
      ...inherited,
      INTENT_COVERAGE: this.folder,
      INTENT_COVERAGE_ROOT: this.root,
      INTENT_COVERAGE_COLLECTORS: collectors,
      NODE_OPTIONS: [env.NODE_OPTIONS, preload].filter(Boolean).join(' '),
      NYC_CONFIG_OVERRIDE: NYC_SETTINGS,
      PYTHONPATH: [join(collectors, 'python'), env.PYTHONPATH].filter(Boolean).join(delimiter),
    };
  }

  /**
   * Gives what was recorded, even of a run that was cut short. A test of which nothing is known has no entry.
   * This reads sources and source maps, so the project must still be as the check left it.
   */
  async read(tests: readonly TestResult[] | undefined): Promise<Coverage> {
    const table = new SpotTable(this.root);
    const recorded = await readRecords(this.folder, table);
    return { spots: table.spots, tests: byResult(recorded, tests ?? [], this.root) };
  }
}
