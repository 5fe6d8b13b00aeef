// Replays real commits as the work on beads, to see how honest work is judged and what the verdict costs.
//
// Usage: replay.js LIST.json [--cli PATH] [--project NAME] [--commit SHA] [--out FILE] [--auditor COMMAND]
// --project and --commit may be repeated. Each result is added to FILE as a line of JSON.
// --auditor names a shell command that audits each commit. Its time counts in the ratio.
//
// The list is an array of projects, each with these fields. Those with a ? may be left out.
//   name
//   dir             A clone with its dependencies, relative to the list. Its working tree is overwritten.
//   test_command    The whole suite.
//   aimed_command?  Runs some tests. {files} stands for the test files, and {folders} for their folders.
//   test_files?     A regular expression for the paths that aimed_command can run.
//   source_files?   A regular expression for the paths that go into a bead's `files`.
//   install?        Brings the dependencies up to date after each change of commit. It is not timed.
//   env?            More environment variables.
//   commits         Each is {sha, kind, description?, check?, undeclared?}. `check` replaces the aimed command.
//                   With `undeclared`, as for false work, the report names no changed test.
//
// The ratio is the time of `bead-status` over that of running the bead's check and the suite once.
import { appendFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { intent, median, table } from './measure.js';
import { openClone } from './replay-clone.js';
import { replayCommit } from './replay-commit.js';
import { chosenProjects, fail } from './replay-list.js';

/** A commit that cannot be replayed gets the level `error`, and the others still run. */
function resultOf(cli, project, clone, commit) {
  const identity = { project: project.name, sha: commit.sha, kind: commit.kind };
  try {
    return { ...identity, ...replayCommit(cli, project, clone, commit) };
  } catch (error) {
    return { ...identity, level: 'error', error: error.message };
  }
}

function lineFor(result) {
  const start = `${result.project} ${result.sha.slice(0, 8)} ${result.kind}: ${result.level}`;
  if (result.error) return `${start}, ${result.error}`;
  const parts = [start, `${result.ratio.toFixed(2)}x`, ...result.findings.map(({ code }) => code)];
  if (result.changed_tests.length > 0) parts.push(`changed tests: ${result.changed_tests.length}`);
  if (!result.check_passed_by_hand) parts.push('the check fails by hand');
  if (!result.suite_passed_by_hand) parts.push('the suite fails by hand');
  return parts.join(', ');
}

function printSummary(results) {
  const levels = new Set(['proven', 'passed', 'doubted', 'refused', ...results.map(({ level }) => level)]);
  const rows = [...levels].map((level) => [level, results.filter((one) => one.level === level).length]);
  table(`Replay: ${results.length} commits`, ['Level', 'Commits'], rows);
  const ratios = results.flatMap(({ ratio }) => ratio ?? []);
  if (ratios.length > 0) console.log(`\nMedian ratio: ${median(ratios).toFixed(2)}`);
}

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    cli: { type: 'string', default: intent()[1] },
    project: { type: 'string', multiple: true },
    commit: { type: 'string', multiple: true },
    out: { type: 'string' },
    auditor: { type: 'string' },
  },
});
if (positionals.length !== 1)
  fail(
    'Usage: replay.js LIST.json [--cli PATH] [--project NAME] [--commit SHA] [--out FILE] [--auditor COMMAND]',
  );

const [list] = positionals;
const out = options.out ?? `${list.replace(/\.json$/, '')}-results.jsonl`;
const projects = chosenProjects(list, options);
if (projects.length === 0) fail('No commit in the list matches.');

const results = [];
for (const project of projects) {
  const clone = openClone(project);
  for (const commit of project.commits) {
    const result = resultOf(resolve(options.cli), { ...project, auditor: options.auditor }, clone, commit);
    results.push(result);
    console.log(lineFor(result));
    appendFileSync(out, `${JSON.stringify(result)}\n`);
  }
}
printSummary(results);
if (results.some(({ error }) => error)) process.exitCode = 1;
