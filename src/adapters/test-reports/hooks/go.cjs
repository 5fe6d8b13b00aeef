// Stands in for `go test`: runs it with -json, records each test, and prints the usual text.
const { spawnSync } = require('node:child_process');
const { readdirSync, readFileSync } = require('node:fs');
const { join, resolve } = require('node:path');
const { FRAMING, VERDICT, quietPrinter, verbosePrinter } = require('./go-text.cjs');
const { runProgram } = require('./program.cjs');
const { guarded, leaveEnvironment, mayChangeOutput, openReport } = require('./report.cjs');

const KEPT_LINES = 200;
const OUTCOMES = { pass: 'passed', fail: 'failed', skip: 'skipped' };

const args = process.argv.slice(2);
/** How many arguments `test` and a -C flag take up. Go insists that -C is the first flag. */
function countLeading() {
  if (args[1] === '-C') return 3;
  return args[1]?.startsWith('-C=') ? 2 : 1;
}

const leadLength = countLeading();
const cwd = resolve(leadLength === 1 ? '.' : args[leadLength - 1].replace(/^-C=/, ''));
const ownArgs = args.slice(leadLength, args.includes('-args') ? args.indexOf('-args') : undefined);
const flags = [...(process.env.GOFLAGS ?? '').split(' '), ...ownArgs];
const hasFlag = (names) =>
  flags.some((flag) => new RegExp(`^--?(?:test\\.)?(?:${names})(?:$|=(?!false))`).test(flag));

/** Each package's tests so far, the lines that belong to none of them, and the compiler's errors. */
const packages = new Map();
const buildErrors = new Map();
let building;

function keep(lines, line) {
  if (lines.length < KEPT_LINES) lines.push(line);
}

function hearCompiler(line) {
  const heading = /^# (\S+)/.exec(line)?.[1];
  if (heading && !heading.startsWith('[')) building = heading.replace(/_test$/, '');
  if (heading) return;
  if (!buildErrors.has(building)) buildErrors.set(building, []);
  keep(buildErrors.get(building), line);
}

function packageNamed(name) {
  if (!packages.has(name)) packages.set(name, { tests: [], running: new Map(), lines: [] });
  return packages.get(name);
}

function hearEvent({ Action, Package, Test, Output, FailedBuild }) {
  const held = packageNamed(Package);
  if (Action === 'run') {
    const test = { name: Test, lines: [] };
    held.tests.push(test);
    held.running.set(Test, test);
  }
  const subject = held.running.get(Test) ?? held;
  if (Action === 'output' && !FRAMING.test(Output) && !VERDICT.test(Output)) keep(subject.lines, Output);
  if (Action in OUTCOMES) subject.outcome = OUTCOMES[Action];
  if (Action === 'pass') subject.lines = [];
  if (FailedBuild) held.failedBuild = FailedBuild.split(' ')[0].replace(/_test$|\.test$/, '');
}

function packageFolders() {
  const names = [...packages.keys()].filter((name) => !/^command-line-arguments$|^[-.]/.test(name));
  const tags = ownArgs.filter((arg, at) => /^--?tags\b/.test(arg) || /^--?tags$/.test(ownArgs[at - 1]));
  const list = ['list', '-e', '-find', ...tags, '-f', '{{.ImportPath}}\t{{.Dir}}', ...names];
  const { stdout } = spawnSync('go', list, { cwd, encoding: 'utf8' });
  return new Map((stdout ?? '').split('\n').map((line) => line.split('\t')));
}

/** The file of each test function in a folder. */
const testFiles = guarded((folder) => {
  const files = new Map();
  for (const name of readdirSync(folder).filter((entry) => entry.endsWith('_test.go'))) {
    const source = readFileSync(join(folder, name), 'utf8');
    for (const [, test] of source.matchAll(/^func ((?:Test|Example|Fuzz)[^\s(]*)\(/gm))
      files.set(test, join(folder, name));
  }
  return files;
});

/**
 * Moves the likeliest failure message to the front, since Go prints t.Log and t.Error entries alike. That is
 * the first entry that reads as a failure, or else the last entry.
 */
function failureFirst(text) {
  const entries = text.split(/^(?=\s*\S+\.go:\d+: )/m);
  const at = entries.findIndex((entry) =>
    /\b(?:want|expect|got\b|fail|error|mismatch|should)|!=/i.test(entry),
  );
  return [...entries.splice(at, 1), ...entries].join('');
}

function failure(lines, folder) {
  const said = lines.join('');
  const text = /^(?:panic|fatal error): /m.test(said) ? said : failureFirst(said);
  const panic = /^(?:panic|fatal error): .*/m.exec(text)?.[0];
  const message = panic ?? text.replace(/^\s*\S+\.go:\d+: /gm, '').trim();
  // A test's log names a file without its folder.
  const stack = text.replace(/^\s*([^\s/]+\.go:\d+)/gm, (_line, place) => join(folder, place));
  const expected = /^\s*expected *: (.*)/m.exec(text)?.[1];
  const actual = /^\s*actual *: (.*)/m.exec(text)?.[1];
  return { message, stack, expected, actual };
}

function packageFailure(name, held, folder) {
  const errors = buildErrors.get(held.failedBuild ?? name);
  const failed = { titles: [name], outcome: 'failed', load_error: held.tests.length === 0 };
  if (!errors) return { ...failed, ...failure(held.lines, folder) };
  const stack = errors.join('\n');
  const named = /^(?:vet: )?(\S+\.go):\d+/m.exec(stack)?.[1];
  const message = stack.replace(/^(?:vet: )?\S+\.go:\d+(?::\d+)?: /gm, '');
  return { ...failed, file: named && resolve(cwd, named), message, stack };
}

function addPackage(add, name, held, folder) {
  const files = testFiles(folder);
  const parents = new Set(held.tests.map((test) => test.name.replace(/\/[^/]*$|^[^/]*$/, '')));
  for (const test of held.tests) {
    // A test that never ended was running when the binary died.
    const outcome = test.outcome ?? 'failed';
    const titles = test.name.split('/');
    const file = files?.get(titles[0]);
    const record = { file, scope: file ? undefined : name, titles, outcome };
    if (parents.has(test.name) && (outcome !== 'failed' || test.lines.length === 0)) continue;
    add(outcome === 'failed' ? { ...record, ...failure(test.lines, folder) } : record);
  }
  const explained = held.tests.some((test) => test.outcome !== 'passed' && test.outcome !== 'skipped');
  if (held.outcome === 'failed' && !explained) add(packageFailure(name, held, folder));
}

function report() {
  if (packages.size === 0) return;
  const folders = packageFolders();
  const add = openReport('go');
  const tests = [];
  for (const [name, held] of packages) {
    const folder = folders.get(name) || cwd;
    const addAndKeep = (record) => {
      add(record);
      tests.push({ ...record, folder });
    };
    addPackage(addAndKeep, name, held, folder);
  }
  const collectors = process.env.INTENT_COVERAGE_COLLECTORS;
  if (collectors) require(join(collectors, 'go.cjs')).cover(tests, args.slice(leadLength));
}

function parseEvent(line) {
  const event = line.startsWith('{') ? guarded(JSON.parse)(line) : undefined;
  return event?.Action ? event : undefined;
}

function run() {
  const rewrites = !hasFlag('json');
  const namesPackages = ownArgs.some((arg) => /^\.|^[\w.-]+\.\w+\/|\.\.\.$|\.go$/.test(arg));
  const print = hasFlag('v') ? verbosePrinter : quietPrinter(!namesPackages);
  function stdout(line) {
    const event = parseEvent(line);
    if (!event) {
      // Before Go 1.24, a package that does not build has a line of text and no event.
      const broken = /^FAIL\t(\S+) \[(?:build|setup) failed\]/.exec(line)?.[1];
      if (broken) packageNamed(broken).outcome = 'failed';
      if (rewrites) process.stdout.write(`${line}\n`);
    } else if (event.Action === 'build-output') {
      if (rewrites) process.stderr.write(event.Output);
      event.Output.trimEnd().split('\n').forEach(hearCompiler);
    } else if (event.Package) {
      if (rewrites) print(event);
      hearEvent(event);
    }
  }
  function done(code) {
    if (rewrites && namesPackages && code !== 0 && packages.size > 0) process.stdout.write('FAIL\n');
    report();
  }
  const asked = rewrites ? args.toSpliced(leadLength, 0, '-json') : args;
  runProgram('go', asked, { stdout, stderr: hearCompiler, rewrites, done });
}

leaveEnvironment();
const runsTests = !hasFlag('c|n|h|help|list|bench|fuzz');
if (runsTests && (mayChangeOutput || hasFlag('json'))) run();
else runProgram('go', args);
