// Stands in for `bun test`: asks for JUnit XML, and takes from stderr the errors that the XML leaves out.
const { existsSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { stripVTControlCharacters } = require('node:util');
const { runProgram } = require('./program.cjs');
const { folder, leaveEnvironment, openReport } = require('./report.cjs');

const KEPT_LINES = 200;
const xml = join(folder, `bun-${process.pid}.xml`);

const failures = [];
let file;
let fileHasTests = false;
/** The lines since the last test's verdict. */
let lines = [];
let rules = 0;

function failure(titles) {
  const stack = lines.join('\n');
  const said = /^(?:error|\w*Error): [^]*?(?=\n\s+at |\n-{20}|$(?![^]))/m.exec(stack)?.[0] ?? stack;
  const message = said.replace(/^error: (?=expect\()/, 'AssertionError: ').trim();
  const expected = /^Expected: (.*)/m.exec(stack)?.[1];
  const actual = /^Received: (.*)/m.exec(stack)?.[1];
  return { file, titles, outcome: 'failed', message, expected, actual, stack };
}

function hear(coloured) {
  const line = stripVTControlCharacters(coloured);
  const heading = /^(?:::group::)?(\S.*\.[cm]?[jt]sx?):$/.exec(line)?.[1];
  const verdict = /^(\((?:pass|fail|skip|todo)\)|[✓✗»✎]) (.*?)(?: \[[\d.]+m?s\])?$/.exec(line);
  if (heading && existsSync(heading)) {
    file = heading;
    fileHasTests = false;
    lines = [];
  } else if (verdict) {
    if (verdict[1] === '(fail)' || verdict[1] === '✗') failures.push(failure(verdict[2].split(' > ')));
    fileHasTests = true;
    lines = [];
  } else if (line === '# Unhandled error between tests') {
    // Bun prints the error between two lines of dashes.
    rules = 2;
    lines = [];
  } else if (rules > 0 && /^-{20,}$/.test(line)) {
    rules -= 1;
    if (rules === 0) failures.push({ ...failure([]), load_error: !fileHasTests });
    lines = [];
  } else {
    lines.push(line);
    if (lines.length > KEPT_LINES) lines.shift();
  }
}

function report() {
  // A Bun too old to write XML gives no report, unless no test loaded at all.
  const onlyLoadErrors = failures.length > 0 && failures.every(({ load_error }) => load_error);
  if (!existsSync(xml) && (fileHasTests || !onlyLoadErrors)) return;
  const add = openReport('bun', xml);
  failures.forEach((record) => add(record));
}

/**
 * True if the user has chosen a reporter. Bun writes only one report, so theirs takes precedence over ours.
 */
function hasOwnReporter(args) {
  if (args.some((arg) => /^--(?:reporter|dots|help)/.test(arg))) return true;
  return existsSync('bunfig.toml') && /\bjunit\b/.test(readFileSync('bunfig.toml', 'utf8'));
}

leaveEnvironment();
const args = process.argv.slice(2);
const asked = args.toSpliced(1, 0, '--reporter=junit', `--reporter-outfile=${xml}`);
if (hasOwnReporter(args)) runProgram('bun', args);
else runProgram('bun', asked, { stderr: hear, done: report });
