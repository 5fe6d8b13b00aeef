// Takes V8's counts of the blocks that ran. They are mapped to lines later, once for all processes.
const { createHash } = require('node:crypto');
const { Session } = require('node:inspector');
const { isAbsolute, sep } = require('node:path');
const { fileURLToPath } = require('node:url');
const { setFlagsFromString } = require('node:v8');
const { runInNewContext } = require('node:vm');
const { guarded, keep, root, write } = require('./record.cjs');

const { uptime } = process;
const RESTART_AFTER_S = 0.5;

const session = new Session();
let isDebugging = false;
let secondsInTakes = 0;

/** By V8's id. A script that is not the project's own is null. */
const scripts = new Map();

/** The index of each call that has been written, by script and then by the call's numbers. */
const indexes = new Map();
let written = 0;

/** Sends an inspector command and returns its answer. A same-thread session answers before `post` returns. */
function ask(method, parameters) {
  let answer;
  session.post(method, parameters, (_error, result) => {
    answer = result;
  });
  return answer;
}

const startCounting = () => ask('Profiler.startPreciseCoverage', { callCount: true, detailed: true });

/** Starts counting. V8 counts blocks only in the code that it compiles after this call. */
function start() {
  session.connect();
  ask('Profiler.enable');
  startCounting();
}

/** Turns the debugger on for good. Turning it off again would discard the counts. */
function startDebugger() {
  if (isDebugging) return;
  ask('Debugger.enable', { maxScriptsCacheSize: 0 });
  ask('Debugger.setSkipAllPauses', { skip: true });
  isDebugging = true;
}

const collectGarbage = guarded(() => {
  if (globalThis.gc) return globalThis.gc();
  setFlagsFromString('--expose-gc');
  runInNewContext('gc()');
  setFlagsFromString('--no-expose-gc');
});

/**
 * Restarts counting once `take` has used too much time. While V8 counts, it keeps every function that has
 * run, and each `take` walks them all. A restart frees them, but code that is already loaded is then not
 * counted by block.
 */
function forgetLoadedCode() {
  if (secondsInTakes < RESTART_AFTER_S) return;
  secondsInTakes = 0;
  // Start the debugger to turn off V8's compilation cache. A script reloaded from that would have no
  // counters.
  startDebugger();
  ask('Profiler.stopPreciseCoverage');
  collectGarbage();
  startCounting();
}

/** The text that V8 compiled, after any loader transformed it. Only the debugger can supply that. */
function sourceOf(scriptId) {
  startDebugger();
  return ask('Debugger.getScriptSource', { scriptId }).scriptSource;
}

function pathOf(url) {
  // When an ES module imports CommonJS, tsx loads it from a `data:` URL whose code starts by naming the file.
  const named = /^data:text\/javascript,__filename%3D(%22.*?%22)/.exec(url)?.[1];
  if (named) return JSON.parse(decodeURIComponent(named));
  return url.startsWith('file:') ? fileURLToPath(url) : url;
}

const ownScript = guarded((scriptId, url) => {
  const path = pathOf(url);
  if (!isAbsolute(path) || !path.replaceAll('/', sep).startsWith(root + sep)) return undefined;
  if (/[\\/]node_modules[\\/]|[\\/]\[(?:eval|stdin)\d*\]$/.test(path.slice(root.length))) return undefined;
  const source = sourceOf(scriptId);
  const name = `${createHash('sha1').update(path).update(source).digest('hex')}.txt`;
  keep(name, source);
  if (!indexes.has(name)) indexes.set(name, new Map());
  return { name, path };
});

/**
 * Flattens a function's ranges, and replaces each count by its rank. The ranks still show which block ran
 * more often, and make most calls identical, so that fewer have to be written.
 */
function callOf(ranges) {
  const counts = [...new Set([0, ...ranges.map(({ count }) => count)])].sort((a, b) => a - b);
  return ranges.flatMap(({ startOffset, endOffset, count }) => [
    startOffset,
    endOffset,
    counts.indexOf(count),
  ]);
}

/** A function that did not run is written too, since its lines must not count for the function around it. */
function addFunctions({ name, path }, functions, ran) {
  const known = indexes.get(name);
  const calls = [];
  for (const { ranges } of functions) {
    const call = callOf(ranges);
    const key = call.join();
    if (!known.has(key)) {
      known.set(key, written + calls.length);
      calls.push(call);
    }
    if (ranges.some(({ count }) => count > 0)) ran.push(known.get(key));
  }
  if (calls.length > 0) write({ script: name, path, calls });
  written += calls.length;
}

/** Collects the counts since the last `take`, and returns the indexes of the calls that ran. */
function take() {
  const began = uptime();
  const { result } = ask('Profiler.takePreciseCoverage');
  secondsInTakes += uptime() - began;
  const ran = [];
  for (const { scriptId, url, functions } of result) {
    if (!scripts.has(scriptId)) scripts.set(scriptId, ownScript(scriptId, url) ?? null);
    const script = scripts.get(scriptId);
    if (script) addFunctions(script, functions, ran);
  }
  return ran;
}

module.exports = { forgetLoadedCode, start, take };

// The sourceURL below is not a file path, which keeps this script out of Node's coverage.
//# sourceURL=intent:coverage-counts
