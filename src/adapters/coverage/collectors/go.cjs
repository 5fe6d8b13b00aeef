// Go reports coverage only for a whole run of a test binary. To get it per test, this builds a binary with
// counters after `go test` has finished, and runs it once for each test.
const { spawnSync } = require('node:child_process');
const { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { spotsIn } = require('./go-profile.cjs');
const { declareTest, folder: records, guarded, write } = require('./record.cjs');

const MOST_TESTS = 300;
const TIME_LIMIT_MS = 15_000;
const TEST_LIMIT_MS = 5000;

const BUILD_FLAG = /^--?(?:tags|mod|modfile|ldflags|gcflags)(=|$)/;

/** The head of a test or of a subtest's function. */
const TEST_HEAD = /\bfunc(?: Test\w*)? ?\(\w+ \*testing\.T\) \{/g;

/** The flags of the check's own command that decide what is built, and those that its test binaries got. */
function flagsOf(args) {
  const end = args.includes('-args') ? args.indexOf('-args') : args.length;
  const own = args.slice(0, end);
  const build = own.flatMap((arg, at) => {
    const joiner = BUILD_FLAG.exec(arg)?.[1];
    if (joiner === undefined) return [];
    return joiner === '=' ? [arg] : [arg, own[at + 1]];
  });
  const short = own.some((arg) => /^--?(?:test\.)?short(?:=true)?$/.test(arg)) ? ['-test.short'] : [];
  return { build, run: [...short, ...args.slice(end + 1)] };
}

/**
 * Writes a build overlay in which every test recovers from a panic, and returns its path. A binary that
 * panics would write no coverage profile.
 */
function recoveringOverlay(folder, scratch) {
  const Replace = {};
  for (const name of readdirSync(folder).filter((entry) => entry.endsWith('_test.go'))) {
    const source = readFileSync(join(folder, name), 'utf8');
    writeFileSync(join(scratch, name), source.replace(TEST_HEAD, '$& defer func() { recover() }();'));
    Replace[join(folder, name)] = join(scratch, name);
  }
  const path = join(scratch, 'overlay.json');
  writeFileSync(path, JSON.stringify({ Replace }));
  return path;
}

function run(program, args, cwd, timeout) {
  const options = {
    cwd,
    timeout,
    killSignal: 'SIGKILL',
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'ignore'],
  };
  return spawnSync(program, args, { ...options, maxBuffer: Infinity });
}

/** Builds a package's tests with counters in all of its module. Gives undefined if that fails. */
const build = guarded((folder, flags, timeout) => {
  const scratch = mkdtempSync(join(records, 'go-'));
  const format = '{{.Module.Path}}\t{{.Module.Dir}}';
  const listed = run('go', ['list', '-e', '-find', ...flags, '-f', format], folder, timeout);
  const [name, root] = listed.stdout.trim().split('\t');
  const binary = join(scratch, 'package.test');
  const counting = ['-covermode=count', `-coverpkg=${name}/...`];
  const overlay = `-overlay=${recoveringOverlay(folder, scratch)}`;
  const args = ['test', '-c', '-vet=off', ...flags, ...counting, overlay, '-o', binary];
  if (run('go', args, folder, timeout).status !== 0) return undefined;
  return { binary, profile: join(scratch, 'profile.txt'), module: { name, root } };
});

const indexes = new Map();

function recordTest({ file, scope, titles }, spots) {
  const unknown = spots.filter((spot) => !indexes.has(spot.join()));
  for (const spot of unknown) indexes.set(spot.join(), indexes.size);
  write({ spots: unknown });
  write({
    ran: spots.map((spot) => indexes.get(spot.join())),
    tests: [declareTest({ file, scope, titles })],
  });
}

const escaped = (character) => `\\x{${character.codePointAt(0).toString(16)}}`;

const coverTest = guarded((test, { binary, profile, module }, flags) => {
  const pattern = test.titles.map((title) => `^${title.replace(/[^\p{L}\p{N}_]/gu, escaped)}$`).join('/');
  rmSync(profile, { force: true });
  run(
    binary,
    [`-test.run=${pattern}`, `-test.coverprofile=${profile}`, ...flags],
    test.folder,
    TEST_LIMIT_MS,
  );
  recordTest(test, spotsIn(readFileSync(profile, 'utf8'), module));
});

/**
 * Chooses the tests to measure: the failing ones, then the passing ones in the same file or folder as a
 * failure, then the rest.
 */
function mostTelling(tests) {
  const failed = tests.filter(({ outcome, load_error }) => outcome === 'failed' && !load_error);
  const passed = tests.filter(({ outcome }) => outcome === 'passed');
  const files = new Set(failed.map(({ file }) => file));
  const folders = new Set(failed.map(({ folder }) => folder));
  const nearness = ({ file, folder }) => Number(files.has(file)) + Number(folders.has(folder));
  const nearest = passed.toSorted((a, b) => nearness(b) - nearness(a));
  return [...failed.slice(0, MOST_TESTS / 2), ...nearest].slice(0, MOST_TESTS);
}

/** `tests` are the records of the run, each with its package's folder. `args` are those after `go test`. */
function cover(tests, args) {
  const deadline = Date.now() + TIME_LIMIT_MS;
  const flags = flagsOf(args);
  const builds = new Map();
  for (const test of mostTelling(tests)) {
    const left = deadline - Date.now();
    if (left <= 0) return;
    if (!builds.has(test.folder)) builds.set(test.folder, build(test.folder, flags.build, left));
    const built = builds.get(test.folder);
    if (built) coverTest(test, built, flags.run);
  }
}

module.exports = { cover };
