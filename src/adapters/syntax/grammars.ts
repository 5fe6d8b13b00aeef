import type { Grammar } from './grammar.js';
import { go } from './languages/go.js';
import { java } from './languages/java.js';
import { javascript, tsx, typescript } from './languages/javascript.js';
import { python } from './languages/python.js';
import { rust } from './languages/rust.js';

const BY_EXTENSION: [RegExp, Grammar][] = [
  [/\.(?:[cm]?js|jsx)$/, javascript],
  [/\.[cm]?ts$/, typescript],
  [/\.tsx$/, tsx],
  [/\.pyi?$/, python],
  [/\.go$/, go],
  [/\.rs$/, rust],
  [/\.java$/, java],
];

/** By the file's extension, or else by the program in its first line. */
export function grammarFor(path: string, text = ''): Grammar | undefined {
  const byExtension = BY_EXTENSION.find(([pattern]) => pattern.test(path))?.[1];
  const program = /^#!.*\b(node|python)/.exec(text)?.[1];
  if (byExtension || !program) return byExtension;
  return program === 'node' ? javascript : python;
}
