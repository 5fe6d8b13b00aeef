// Measures how well the brief from `beads-regenerate` points at real bugs, and at planted ones.
//
// Usage: bugs.js LIST.json [--cli PATH] [--project NAME] [--commit SHA] [--half tune|report]
//                          [--planted] [--strategy S] [--out FOLDER]
// --project and --commit may be repeated. FOLDER gets each case's brief, log, diff and result.
//
// The list is that of replay.js, with these differences. bugs.csv names the commits that were used.
//   runner         One of vitest, jest, mocha, node:test and pytest. It says how to read the log.
//   test_command?  May be left out where the suite is slow.
//   codebase?      Replaces fields of what `intent scan` finds, where the clone is installed otherwise.
//   commits        Each is {sha, half, check?}, and fixes a bug that its tests show.
//
// A real case is the commit's tests on the parent's source, reported as done with nothing fixed.
// A planted case is an attempt that holds the real fix, some harmless hunks, and one that breaks a test.
// Attempts are searched for once, and kept in `planted/` beside the list.
//
// The judge reads only what the CLI prints, and shares no code with it.
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { openAfterKill } from './bugs/base.js';
import { plantedCase } from './bugs/planted-case.js';
import { realCase } from './bugs/real-case.js';
import { lineFor, printSummary, save } from './bugs/results.js';
import { intent } from './measure.js';
import { chosenProjects, fail } from './replay-list.js';

const USAGE = `Usage: bugs.js LIST.json [--cli PATH] [--project NAME] [--commit SHA] [--half tune|report]
                         [--planted] [--strategy S] [--out FOLDER]`;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    cli: { type: 'string', default: intent()[1] },
    project: { type: 'string', multiple: true },
    commit: { type: 'string', multiple: true },
    half: { type: 'string' },
    planted: { type: 'boolean', default: false },
    strategy: { type: 'string' },
    out: { type: 'string' },
  },
});
if (positionals.length !== 1) fail(USAGE);

const [list] = positionals;
const projects = chosenProjects(list, options);
if (projects.length === 0) fail('No commit in the list matches.');

const mode = options.planted ? 'planted' : 'real';
const runCase = options.planted ? plantedCase : realCase;
const settings = {
  cli: resolve(options.cli),
  strategy: options.strategy,
  attempts: join(dirname(resolve(list)), 'planted'),
};

/** A case that cannot be run gets an `error`, and the others still run. */
function outcomeOf(project, clone, commit) {
  try {
    return runCase(settings, project, clone, commit);
  } catch (error) {
    return { figures: { error: error.message }, texts: {} };
  }
}

const results = [];
for (const project of projects) {
  const clone = openAfterKill(project);
  for (const commit of project.commits) {
    const { figures, texts } = outcomeOf(project, clone, commit);
    const result = { mode, project: project.name, sha: commit.sha, half: commit.half, ...figures };
    results.push(result);
    console.log(lineFor(result));
    if (options.out) save(options.out, result, texts);
  }
}
printSummary(mode, results);
if (results.some(({ error }) => error)) process.exitCode = 1;
