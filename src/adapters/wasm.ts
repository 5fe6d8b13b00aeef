import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { brotliDecompressSync } from 'node:zlib';

/**
 * This V8 flag lets only the WebAssembly function with index 0 be optimised, which in effect turns that off.
 */
export const NO_OPTIMISING = '--wasm-tier-up-filter=0';
const OPTIMISING = '--wasm-tier-up-filter=-1';

/** Runs WebAssembly without optimising it. The flag is put back, since V8's code cache needs the default flags. */
export function withoutOptimising<T>(work: () => T): T {
  setFlagsFromString(NO_OPTIMISING);
  try {
    return work();
  } finally {
    setFlagsFromString(OPTIMISING);
  }
}

/** The bytes of a WebAssembly module, which the build has stored compressed as `PATH.br`. */
export function readWasm(path: string) {
  return brotliDecompressSync(readFileSync(`${path}.br`));
}
