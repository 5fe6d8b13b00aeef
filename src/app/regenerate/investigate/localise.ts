// The experiment of the inversion strategy. It uses coverage to find the code that the failing tests run and
// the passing tests do not.
import type { Spot } from '../../../domain/coverage/index.js';
import { keyOf } from '../../../domain/failure/from-tests.js';
import type { SourceText } from '../../../domain/failure/source.js';
import { proseOf } from '../../../domain/proof/bead-words.js';
import { addedLines } from '../../../domain/proof/change.js';
import { isCodeFile, isNamesake } from '../../../domain/proof/file-roles.js';
import type { Investigation, QuotedSuspect } from '../../../domain/regenerate/investigation.js';
import { isProductCode, Spectrum, type Trace } from '../../../domain/regenerate/spectrum.js';
import { rankSuspects } from '../../../domain/regenerate/suspects.js';
import { withWrongText, wrongText } from '../../../domain/regenerate/wrong-text.js';
import type { Revision } from '../../../domain/shapes/bead.js';
import type { Evidence } from '../../../domain/shapes/evidence.js';
import { unique } from '../../../domain/text.js';
import { quoteTest } from '../../proof/quoting.js';
import type { FailedProject, Measured } from './failed-project.js';

/** Only this many files are parsed, starting with those that hold the most suspicious code. */
const MOST_FILES = 40;

/**
 * Builds a coverage trace for each test. A failing test is kept only if it belongs to `subject` and, where
 * the evidence names tests, is one of them.
 */
function tracesOf(all: readonly Measured[], subject: Measured, evidence: Evidence): Trace[] {
  const named = new Set(evidence.tests.flatMap(({ id }) => id ?? []));
  const interned = new Map<string, Spot>();
  const intern = (spot: Spot) => {
    const key = `${spot.file}:${spot.line}:${spot.branch}`;
    if (!interned.has(key)) interned.set(key, spot);
    return isProductCode(spot.file) ? interned.get(key) : undefined;
  };
  const traces = new Map<string, Trace>();
  for (const { run, coverage } of all) {
    const results = new Map(run.tests?.map((test) => [test.id, test]));
    const spots = coverage?.spots.map(intern) ?? [];
    for (const entry of coverage?.tests ?? []) {
      const test = results.get(entry.test ?? '');
      const id = test && keyOf(test);
      const failed = test ? test.outcome === 'failed' : !run.passed;
      const isAnother = run !== subject.run || (named.size > 0 && !named.has(id ?? ''));
      if (test?.outcome === 'skipped' || (failed && isAnother)) continue;
      const name = test?.name ?? run.result.command;
      traces.set(id ?? name, {
        id,
        name,
        file: test?.file,
        failed,
        spots: entry.ran.flatMap((index) => spots[index] ?? []),
      });
    }
  }
  return [...traces.values()];
}

export class Localiser {
  readonly spectrum: Spectrum;

  constructor(
    private readonly project: FailedProject,
    private readonly bead: Revision,
    private readonly evidence: Evidence,
    runs: { all: readonly Measured[]; subject: Measured },
  ) {
    this.spectrum = new Spectrum(tracesOf(runs.all, runs.subject, evidence));
  }

  async suspectsFor(failing: readonly Trace[]): Promise<QuotedSuspect[]> {
    const { project, spectrum, evidence } = this;
    const spots = spectrum.scored(failing);
    const tests = evidence.tests.filter(({ id }) => failing.some((trace) => trace.id === id));
    return rankSuspects(spots, await this.sourcesOf(spots.map(({ file }) => file)), {
      frames: tests.flatMap(({ frames = [] }) => frames),
      changed: new Map(project.changed?.map((file) => [file.path, new Set(addedLines(file).keys())])),
      task: [proseOf(this.bead), ...failing.map(({ name }) => name)].join('\n'),
      messages: tests.map(({ message }) => message).join('\n'),
      testFiles: failing.flatMap(({ file }) => file ?? []),
      totals: { failing: failing.length, passing: spectrum.passing.length },
    });
  }

  private async sourcesOf(files: readonly string[]): Promise<Map<string, SourceText>> {
    const sources = new Map<string, SourceText>();
    const own = await this.project.files();
    for (const file of unique(files)
      .filter((path) => own.has(path))
      .slice(0, MOST_FILES)) {
      const source = await this.project.sourceOf(file);
      if (source) sources.set(file, source);
    }
    return sources;
  }

  /**
   * Looks for the string literal behind a test's wrong output. It searches the source files that the test
   * file is named after, and those that the failing tests run.
   */
  private async wrongTextOf({ file = '' }: Trace): Promise<QuotedSuspect | undefined> {
    const [test] = this.evidence.tests;
    if (test?.actual === undefined) return undefined;
    const code = [...(await this.project.files())].filter((path) => isCodeFile(path) && isProductCode(path));
    const namesakes = code.filter((path) => isNamesake(file, path));
    return wrongText(
      test,
      await this.sourcesOf([...namesakes, ...this.spectrum.scored().map((spot) => spot.file)]),
    );
  }

  /**
   * Ranks the suspect code, and finds the most similar passing test. The result is empty if none of the
   * project's code was seen to run, and the stack trace is then used instead.
   */
  async find(): Promise<Pick<Investigation, 'suspects' | 'nearest'>> {
    const { spectrum, project, evidence } = this;
    const main = spectrum.failing.find(({ id }) => id === evidence.tests[0]?.id) ?? spectrum.failing[0];
    if (!main) return {};
    const ranked = await this.suspectsFor(spectrum.failing);
    if (ranked.length === 0) return {};
    const near = spectrum.nearestTo(main);
    const source = near && (await quoteTest(project.tools.ctx, near, project.sourceOf));
    return {
      suspects: withWrongText(ranked, await this.wrongTextOf(main)),
      nearest: near && { name: near.name, file: near.file, source },
    };
  }
}
