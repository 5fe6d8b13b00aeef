// Starts the program from the two files of chunks that scripts/build/cli.js writes. Every call needs core.cjs,
// and the commonest calls need nothing else.
import { join } from 'node:path';
import { runProgramFile, runVendorFile } from './code-cache.js';

interface ChunkLoader {
  /** Each gives a chunk's exports, and runs the chunk the first time. */
  chunks: Record<string, () => unknown>;
  loadChunk(name: string): unknown;
  /** Gives the exports of a file in dist/vendor/, and runs the file the first time. */
  loadVendor(name: string): unknown;
}

/** The build wraps each file in this function, which adds the file's chunks to the launcher's. */
type DefineChunks = (load: NodeJS.Require, filename: string, folder: string, launcher: ChunkLoader) => void;

const launcher: ChunkLoader = { chunks: {}, loadChunk, loadVendor };
const vendorExports = new Map<string, unknown>();

/**
 * Loads a file so that stack traces name the files and lines of src/. Node reads a source map only for a file
 * that it loads itself, so this does without the code cache.
 */
function requireWithSourceMap(path: string): DefineChunks {
  process.setSourceMapsEnabled(true);
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- The path is of a built file.
  const loaded = require(path) as { defineChunks: DefineChunks };
  return loaded.defineChunks;
}

function loadFile(name: string): void {
  const path = join(import.meta.dirname, name);
  const defineChunks = process.env.INTENT_DEBUG
    ? requireWithSourceMap(path)
    : (runProgramFile(path) as DefineChunks);
  defineChunks(require, path, import.meta.dirname, launcher);
}

function loadChunk(name: string): unknown {
  if (!launcher.chunks[name]) loadFile('main.cjs');
  const chunk = launcher.chunks[name];
  if (!chunk) throw new Error('The files of intent are from two different builds. Install it again.');
  return chunk();
}

function loadVendor(name: string): unknown {
  if (!vendorExports.has(name))
    vendorExports.set(name, runVendorFile(join(import.meta.dirname, 'vendor', name)));
  return vendorExports.get(name);
}

loadFile('core.cjs');
loadChunk('entry.js');
