// Compiling the program takes longer than most commands take to run. This starts it from the code that V8
// compiled the last time the same command ran. Node 20 has no module.enableCompileCache() to do that.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';

const filename = join(import.meta.dirname, 'main.cjs');
const source = readFileSync(filename);
const command = /^[a-z][a-z-]*$/.exec(process.argv[2] ?? '')?.[0] ?? 'help';
// A claim or a verdict runs far more code than the same command does without one, so it has a cache of its own.
const CHECKING_WORDS = ['--claim', 'in_progress', 'success'];
const runsChecks = process.argv.some((word) => CHECKING_WORDS.includes(word.replace('--status=', '')));
const cacheName = runsChecks ? `${command}.checks` : command;
// The cache is code, so it lives where the program does, under the same rights.
const cache = join(import.meta.dirname, 'compiled', `${cacheName}-${process.version}`);

/** V8 checks neither that its data is whole, nor that it is of this source. */
const seal = (data: Buffer) => `${crc32(data, crc32(source))}`.padStart(10);

function recall(): Buffer | undefined {
  try {
    const file = readFileSync(cache);
    return file.toString('latin1', 0, 10) === seal(file.subarray(10)) ? file.subarray(10) : undefined;
  } catch {
    return undefined;
  }
}

function remember(script: Script): void {
  const draft = `${cache}.${process.pid}`;
  try {
    mkdirSync(dirname(cache), { recursive: true });
    const data = script.createCachedData();
    writeFileSync(draft, Buffer.concat([Buffer.from(seal(data)), data]));
    renameSync(draft, cache);
  } catch {
    // A read-only install only starts more slowly.
    if (existsSync(draft)) rmSync(draft);
  }
}

const cachedData = recall();
// The build has wrapped the program in a function.
const script = new Script(source.toString(), { filename, cachedData });
if (!cachedData || script.cachedDataRejected) process.on('exit', (code) => code === 0 && remember(script));
(script.runInThisContext() as (...scope: unknown[]) => void)(require, filename, import.meta.dirname);
