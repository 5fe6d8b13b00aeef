import { readFileSync } from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';

/** The bytes of a WebAssembly module, which the build has stored compressed as `PATH.br`. */
export function readWasm(path: string) {
  return brotliDecompressSync(readFileSync(`${path}.br`));
}
