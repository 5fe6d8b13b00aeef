// Stands in for `cargo test`. Stable Rust offers no report but libtest's text, so this parses that as it
// streams.
const { existsSync, readFileSync } = require('node:fs');
const { dirname, join, resolve } = require('node:path');
const { stripVTControlCharacters } = require('node:util');
const { runProgram } = require('./program.cjs');
const { guarded, leaveEnvironment, mayChangeOutput, openReport } = require('./report.cjs');

const KEPT_LINES = 200;
const OUTCOMES = { ok: 'passed', FAILED: 'failed', ignored: 'skipped' };

/** What cargo says it runs, on stderr, and what each test binary prints, on stdout. */
const targets = [];
const runs = [];
const compileErrors = [];
let lastError;

function hearCargo(coloured) {
  const line = stripVTControlCharacters(coloured);
  const binary = /^\s+Running (?:unittests )?(.+?) \((.+)\)$/.exec(line);
  if (binary) targets.push({ source: binary[1], binary: binary[2] });
  if (/^\s+Doc-tests /.test(line)) targets.push({});
  const place = /^\s*--> (.+:\d+):\d+$/.exec(line)?.[1];
  if (place && lastError && targets.length === 0) compileErrors.push({ message: lastError, place });
  lastError = /^error(?:\[\w+\])?: /.test(line) ? line : undefined;
}

function hearTests(coloured) {
  const line = stripVTControlCharacters(coloured);
  let run = runs.at(-1);
  if (/^running \d+ tests?$/.test(line) && !run?.printing) {
    run = { lastTarget: targets.length - 1, tests: new Map() };
    return runs.push(run);
  }
  if (!run || run.ended) return;
  const heading = /^---- (.+) stdout ----$/.exec(line)?.[1];
  if (heading) run.printing = run.tests.get(heading);
  else if (/^(?:failures|successes):$/.test(line)) run.printing = undefined;
  else if (run.printing) keepPrinted(run.printing, line);
  else if (line.startsWith('test result: ')) run.ended = true;
  else readProgress(run, line);
}

function keepPrinted(test, line) {
  if (test.lines.length < KEPT_LINES) test.lines.push(line);
}

/** Reads a line that names a test as it starts, gives its outcome, or does both. */
function readProgress(run, line) {
  const started = /^test (.+?)(?: - should panic| - compile(?: fail)?)? \.\.\. (.*)$/.exec(line);
  if (started) {
    run.latest = { lines: [] };
    run.tests.set(started[1], run.latest);
  }
  // With --nocapture, a test's own output may come between its name and its verdict.
  const verdict = /^(ok|FAILED|ignored)(?:$|, | <)/.exec(started ? started[2] : line)?.[1];
  if (verdict && run.latest) run.latest.outcome ??= OUTCOMES[verdict];
}

/** The compiler's paths start at the workspace, which is this folder or one above it. */
function inWorkspace(path, folder = process.cwd()) {
  if (existsSync(resolve(folder, path))) return resolve(folder, path);
  return dirname(folder) === folder ? undefined : inWorkspace(path, dirname(folder));
}

/**
 * Finds a target's root source file. Cargo prints the path relative to its package, so this prefers the one
 * in the binary's `.d` file, which is relative to the workspace.
 */
const rootSource = guarded(({ source, binary }) => {
  const rule = readFileSync(`${binary}.d`, 'utf8').split('\n')[0];
  const first = /: ((?:\\ |\S)+)/.exec(rule)[1].replaceAll('\\ ', ' ');
  return inWorkspace(first.endsWith(source) ? first : source);
});

function moduleFile(root, modules) {
  if (modules.length === 0) return root;
  const path = join(dirname(root), ...modules);
  return [`${path}.rs`, join(path, 'mod.rs')].find(existsSync) ?? moduleFile(root, modules.slice(0, -1));
}

function place(name, root) {
  const doc = /^(.+\.\w+) - (.*?) ?\(line \d+\)$/.exec(name);
  if (doc) return { file: inWorkspace(doc[1]), titles: [`${doc[2]} (doc)`.trim()] };
  const titles = name.split('::');
  return { file: root && moduleFile(root, titles.slice(0, -1)), titles };
}

function failure(lines) {
  const stack = lines.join('\n').trim();
  const panic = /panicked at .*:\n([^]*?)(?:\nnote: |\nstack backtrace:|$)/.exec(stack)?.[1];
  const actual = /^ *left: (.*)/m.exec(stack)?.[1];
  const expected = /^ *right: (.*)/m.exec(stack)?.[1];
  return { message: panic ? `panic: ${panic}` : stack, stack, expected, actual };
}

function addRun(add, run, target) {
  const root = target && rootSource(target);
  for (const [name, { outcome = 'failed', lines }] of run.tests) {
    const record = { ...place(name, root), outcome };
    add(outcome === 'failed' ? { ...record, ...failure(lines) } : record);
  }
  if (!run.ended) add({ file: root, titles: [], outcome: 'failed', message: 'The test binary crashed.' });
}

function addCompileErrors(add) {
  const seen = new Set();
  for (const { message, place: stack } of compileErrors) {
    const file = inWorkspace(stack.replace(/:\d+$/, ''));
    if (!seen.has(file)) add({ file, titles: [], outcome: 'failed', load_error: true, message, stack });
    seen.add(file);
  }
}

function report() {
  if (runs.length + compileErrors.length === 0) return;
  const add = openReport('cargo');
  addCompileErrors(add);
  // stdout and stderr may arrive out of step, so pair runs with targets by position if their numbers are
  // equal.
  const paired = runs.length === targets.length;
  runs.forEach((run, at) => addRun(add, run, targets[paired ? at : run.lastTarget]));
}

const isQuiet = (arg) => arg === '-q' || arg === '--quiet';

/** The arguments for a run that names each test, and goes on after a binary fails. */
function fullRun(args) {
  const loud = args.filter((arg) => !isQuiet(arg));
  if (loud.includes('--no-fail-fast')) return loud;
  const command = loud.findIndex((arg) => arg === 'test' || arg === 't');
  return loud.toSpliced(command + 1, 0, '--no-fail-fast');
}

leaveEnvironment();
const given = process.argv.slice(2);
const runsTests = !given.some((arg) => /^(?:--no-run|--list|--help|-h|--(?:message-)?format\b.*)$/.test(arg));
const args = runsTests && mayChangeOutput ? fullRun(given) : given;
if (!runsTests || args.some(isQuiet)) runProgram('cargo', args);
else runProgram('cargo', args, { stdout: hearTests, stderr: hearCargo, done: report });
