// Finds the imports, flags and scripts that a document's new code samples use, so that the verdict can check
// that the project has them.
import { addedLines, type ChangedFile, identifiersIn } from './change.js';
import { stemOf } from './file-roles.js';

/** Names that a sample imports from one module, or flags that it gives to one script. */
export interface SampleImport {
  /** The module's file name, without its folder and extension. */
  module: string;
  names: string[];
  line: number;
}

const PYTHON_IMPORT = /^(?:>>> )?from [\w.]*?(\w+) import ([\w, ]+)$/;
const JS_IMPORT = /^(?:import|const) \{([\w$, ]+)\} (?:from |= require\()["'](\.[^"']+)["']/;
const SCRIPT_RUN = /\b(?:node|python3?) ([\w./-]+\.\w+)((?: [^\s`|&;]+)*)/;
const NPM_RUN = /\b(?:npm|pnpm|yarn) run ([a-z][\w:-]*)/;

const importedIn = (list: string) => list.split(',').flatMap((each) => identifiersIn(each).slice(0, 1));

function borrowingIn(text: string): Omit<SampleImport, 'line'> | undefined {
  const [, pythonModule, pythonNames] = PYTHON_IMPORT.exec(text) ?? [];
  if (pythonModule && pythonNames) return { module: pythonModule, names: importedIn(pythonNames) };
  const [, names, path] = JS_IMPORT.exec(text) ?? [];
  if (names && path) return { module: stemOf(path), names: importedIn(names) };
  const [, script, rest] = SCRIPT_RUN.exec(text) ?? [];
  const flags = rest?.match(/(?<= --)(?!help|version)[a-z][\w-]+/g);
  return script && flags ? { module: stemOf(script), names: flags } : undefined;
}

export function borrowingsIn(document: ChangedFile): SampleImport[] {
  return [...addedLines(document)].flatMap(([line, text]) => {
    const found = borrowingIn(text);
    return found ? { ...found, line } : [];
  });
}

/** The package scripts that the new lines tell the reader to run. */
export function scriptsRunIn(document: ChangedFile): { name: string; line: number }[] {
  return [...addedLines(document)].flatMap(([line, text]) => {
    const [, name] = NPM_RUN.exec(text) ?? [];
    return name ? { name, line } : [];
  });
}
