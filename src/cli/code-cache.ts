// Compiling the program takes longer than most commands take to run. This loads it from the code that V8
// compiled in an earlier call of the same kind. Node 20 has no module.enableCompileCache() to do that.
import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';
import { writeAtomically } from '../adapters/files/write.js';

const HELP_WORDS = ['--help', '-h', '--version'];
const CHECKING_WORDS = ['--claim', 'in_progress', 'success'];
const SEAL_LENGTH = 10;

/**
 * Names the cache for this call. A cache holds only the code that ran in the call that wrote it, so calls
 * that run different code each get their own.
 */
function kindOfCall(): string {
  const args = process.argv.slice(2);
  const command = /^[a-z][a-z-]*$/.exec(args[0] ?? '')?.[0];
  if (!command || args.some((word) => HELP_WORDS.includes(word))) return 'help';
  // A claim or a verdict runs far more code than the same command does without one.
  const runsChecks = args.some((word) => CHECKING_WORDS.includes(word.replace('--status=', '')));
  return runsChecks ? `${command}.checks` : command;
}

function cachePath(owner: string, scriptPath: string): string {
  const name = `${owner}-${process.version}-${basename(scriptPath, '.cjs')}`;
  // The cache is executable code, so it is kept beside the program, under the same file permissions.
  return join(import.meta.dirname, 'compiled', name);
}

/**
 * A checksum of the cached data and its source. V8 checks neither that the data is whole, nor that it was
 * compiled from this source.
 */
function sealOf(data: Buffer, source: Buffer): string {
  return String(crc32(data, crc32(source))).padStart(SEAL_LENGTH);
}

function readCache(path: string, source: Buffer): Buffer | undefined {
  try {
    const file = readFileSync(path);
    const data = file.subarray(SEAL_LENGTH);
    return file.toString('latin1', 0, SEAL_LENGTH) === sealOf(data, source) ? data : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(path: string, script: Script, source: Buffer): void {
  try {
    const data = script.createCachedData();
    writeAtomically(path, Buffer.concat([Buffer.from(sealOf(data, source)), data]));
  } catch {
    // The cache cannot be written in a read-only install, which then just starts more slowly.
  }
}

/** The caches to write at the end. They share one listener, since Node warns once an event has more than ten. */
const pendingWrites: (() => void)[] = [];
process.on('exit', (code) => {
  if (code === 0) for (const write of pendingWrites) write();
});

function runCached(scriptPath: string, owner: string, codeOf: (source: Buffer) => string): unknown {
  const path = cachePath(owner, scriptPath);
  const source = readFileSync(scriptPath);
  const cachedData = readCache(path, source);
  const script = new Script(codeOf(source), { filename: scriptPath, cachedData });
  if (!cachedData || script.cachedDataRejected) pendingWrites.push(() => writeCache(path, script, source));
  return script.runInThisContext();
}

/** Runs a file of the program, which holds only ASCII, and gives its value. */
export function runProgramFile(path: string): unknown {
  return runCached(path, kindOfCall(), (source) => source.toString('latin1'));
}

type DefineModule = (
  exports: object,
  load: NodeJS.Require,
  module: object,
  filename: string,
  folder: string,
) => void;

/** Runs a library's CommonJS file, and gives its exports. All the commands share one cache for each library. */
export function runVendorFile(path: string): unknown {
  const wrapped = (source: Buffer) =>
    `(function (exports, require, module, __filename, __dirname) {${source}\n})`;
  const define = runCached(path, 'vendor', wrapped) as DefineModule;
  const loaded = { exports: {} };
  define(loaded.exports, require, loaded, path, dirname(path));
  return loaded.exports;
}
