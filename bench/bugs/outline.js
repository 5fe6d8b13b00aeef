// Gives the outline of a source file, with the parser of its own language. Lines count from 1.
//
//   functions  The named functions, each as {name, first, last}.
//   code       The lines that hold something other than comments, imports and declarations of types.
//   edits      Possible changes, each as {kind, line, text}, where the text replaces that one line.
//              The kinds `comment` and `variable` are harmless. The others are mutations.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { outlineOfScript } from './outline-script.js';

const PYTHON_READER = fileURLToPath(new URL('outline-python.py', import.meta.url));

export function outlineOf(path, text) {
  if (!path.endsWith('.py')) return outlineOfScript(path, text);
  return JSON.parse(execFileSync('python3', [PYTHON_READER], { input: text, maxBuffer: 2 ** 28 }));
}

export function innermost({ functions }, line) {
  const holders = functions.filter(({ first, last }) => first <= line && line <= last);
  return holders.toSorted((a, b) => a.last - a.first - (b.last - b.first))[0];
}
