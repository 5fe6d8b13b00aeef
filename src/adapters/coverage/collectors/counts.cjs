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

/** A session on its own thread answers before `post` returns. */
function ask(method, parameters) {
  let answer;
  session.post(method, parameters, (_error, result) => {
    answer = result;
  });
  return answer;
}

const startCounting = () => ask('Profiler.startPreciseCoverage', { callCount: true, detailed: true });

/** V8 counts blocks only in the code that it compiles after this. */
function start() {
  session.connect();
  ask('Profiler.enable');
  startCounting();
}

/** To turn the debugger off again would discard the counts. */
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
 * While it counts, V8 keeps every function that has run, and each take walks them all. This lets them go, if takes
 * have become a burden. Code that is loaded already is no longer counted by block afterwards.
 */
function forgetLoadedCode() {
  if (secondsInTakes < RESTART_AFTER_S) return;
  secondsInTakes = 0;
  // The debugger turns off V8's cache, from which a script that is loaded again would come with no counters.
  startDebugger();
  ask('Profiler.stopPreciseCoverage');
  collectGarbage();
  startCounting();
}

/** Only the debugger has the text as a loader left it. */
function sourceOf(scriptId) {
  startDebugger();
  return ask('Debugger.getScriptSource', { scriptId }).scriptSource;
}

function pathOf(url) {
  // tsx gives CommonJS that a module imports as a URL that holds the code, which starts by naming its file.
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

/** Each count is replaced by its rank. That keeps which block ran more often, and lets most calls be equal. */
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

/** Gives the indexes of the calls since the last take. */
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

// Under a name that is no file's, this stays out of Node's coverage.
//# sourceURL=intent:coverage-counts
