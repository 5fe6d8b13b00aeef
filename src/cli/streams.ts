// Node builds `process.stdout` on first use, and for a pipe that loads its network modules. A short result,
// which is what most calls print, is written without it.
import { fstatSync, writeSync } from 'node:fs';
import { errorCode } from '../adapters/errors.js';
import { EXIT } from '../domain/errors.js';

export type StreamName = 'stdout' | 'stderr';

const DESCRIPTORS = { stdout: 1, stderr: 2 };
/** An empty pipe takes this much at once, so the write does not block on a slow reader. */
const SHORT_BYTES = 4096;

const streamsInUse = new Set<StreamName>();
let hasWrittenDirectly = false;

export function isTerminal(name: StreamName): boolean {
  return fstatSync(DESCRIPTORS[name]).isCharacterDevice() && process[name].isTTY;
}

function writeToStream(name: StreamName, bytes: Buffer): void {
  if (!streamsInUse.has(name)) {
    streamsInUse.add(name);
    process[name].on('error', (error) => {
      // A closed pipe is no error: the reader, such as `head`, has read all that it wants.
      if (errorCode(error) !== 'EPIPE') process.exitCode ||= EXIT.disk;
    });
  }
  process[name].write(bytes);
}

/**
 * Gives the number of bytes written, which is 0 after a failure. The caller then uses the stream, which
 * retries or reports the error.
 */
function writeDirectly(bytes: Buffer): number {
  hasWrittenDirectly = true;
  try {
    return writeSync(DESCRIPTORS.stdout, bytes);
  } catch {
    return 0;
  }
}

export function write(name: StreamName, text: string): void {
  const bytes = Buffer.from(text);
  const isFirstResult = name === 'stdout' && !hasWrittenDirectly && !streamsInUse.has(name);
  const skipsStream = isFirstResult && bytes.length <= SHORT_BYTES && !isTerminal(name);
  const written = skipsStream ? writeDirectly(bytes) : 0;
  if (written < bytes.length) writeToStream(name, bytes.subarray(written));
}
