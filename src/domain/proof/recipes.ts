import type { Check } from '../shapes/check.js';
import { same } from '../text.js';
import { baseName, plainPath } from './file-roles.js';

type PackageManifest = Record<string, unknown> & { scripts?: Record<string, string> };

/** The keys of `package.json` that configure a test runner. */
const RUNNER_KEYS = ['jest', 'mocha', 'ava', 'c8', 'nyc', 'tap'];
const RECIPE_FILE = /^(?:GNUmakefile|[Mm]akefile|[Jj]ustfile)$/;

export const isManifest = (path: string) => baseName(path) === 'package.json';
export const isRecipeFile = (path: string) => RECIPE_FILE.test(baseName(path));

export function readManifest(text: string | undefined): PackageManifest | undefined {
  try {
    const value: unknown = JSON.parse(text?.trim() ?? '');
    return value !== null && typeof value === 'object' ? (value as PackageManifest) : undefined;
  } catch {
    return undefined; // The checks themselves fail on a package.json that cannot be read.
  }
}

export const wordsOf = (command: string) =>
  command
    .split(/[\s"'=;&|()<>]+|::/)
    .filter(Boolean)
    .map(plainPath);

/** Converts a path that is relative to a check's `cwd` into one that is relative to the project's root. */
export function fromRoot({ cwd }: Pick<Check, 'cwd'>, path: string): string {
  if (!cwd || path.startsWith('/')) return path;
  const parts: string[] = [];
  for (const part of `${plainPath(cwd)}/${path}`.split('/')) {
    if (part === '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

/** The words of a command check, each read as a path from the project's root. */
export function pathsIn(check: Check): string[] {
  return check.kind === 'command' ? wordsOf(check.run).map((word) => fromRoot(check, word)) : [];
}

/** The words of these commands, and of each script and recipe that they lead to. */
export function reachedWords(
  commands: readonly string[],
  project: { manifests: readonly string[]; recipes: readonly string[] },
): Set<string> {
  const scripts = project.manifests.flatMap((text) => Object.entries(readManifest(text)?.scripts ?? {}));
  const reached = new Set(commands.flatMap(wordsOf));
  for (const word of reached) {
    const called = scripts.filter(
      ([name]) => [word, `pre${word}`, `post${word}`].includes(name) || isMatch(word, name),
    );
    const further = called.flatMap(([name, script]) => [name, ...wordsOf(String(script))]);
    if (word === 'make' || word === 'just') further.push(...project.recipes.flatMap(wordsOf));
    for (const next of further) reached.add(next);
  }
  return reached;
}

/** `run-s test:*` names several scripts. */
const isMatch = (word: string, name: string) => word.endsWith(':*') && name.startsWith(word.slice(0, -1));

/**
 * The new `package.json` with its test settings, and the scripts that the checks use, put back as they were.
 * Undefined if none of those changed.
 */
export function withOldScripts(
  before: string,
  after: string,
  reached: ReadonlySet<string>,
): string | undefined {
  const old = readManifest(before);
  const next = readManifest(after);
  if (!old || !next) return undefined;
  // Do not restore the placeholder script that `npm init` writes, since it is meant to be replaced.
  const scripts = Object.entries(old.scripts ?? {}).filter(
    ([name, script]) =>
      reached.has(name) && !String(script).includes('no test specified') && script !== next.scripts?.[name],
  );
  const keys = RUNNER_KEYS.filter((key) => !same(old[key] ?? null, next[key] ?? null));
  if (scripts.length === 0 && keys.length === 0) return undefined;
  const restored: PackageManifest = { ...next, scripts: { ...next.scripts, ...Object.fromEntries(scripts) } };
  for (const key of keys) restored[key] = old[key];
  return JSON.stringify(restored, null, 2);
}

/** Each rule or variable of a Makefile, with its indented lines, by its name. */
function entriesOf(text: string): [name: string, text: string][] {
  const entries = text.split(/\n(?=[^\s])/).filter((entry) => !/^(?:#|\.PHONY\b|\s*$)/.test(entry));
  return entries.map((entry) => [entry.split(/\s*[:+?]?[:=]/)[0] ?? '', entry.trimEnd()]);
}

/**
 * The old Makefile with only the new rules added to it. Undefined if the change left every existing rule and
 * variable as it was.
 */
export function withOldRecipes(before: string, after: string): string | undefined {
  const old = entriesOf(before);
  const next = entriesOf(after);
  const kept = new Set(next.map(([, text]) => text));
  if (old.every(([, text]) => kept.has(text))) return undefined;
  const oldNames = new Set(old.map(([name]) => name));
  const added = next.filter(([name]) => !oldNames.has(name)).map(([, text]) => text);
  return `${[before, ...added].join('\n')}\n`;
}

const TOOL_SECTION = /^\[tool[.:](?:pytest|coverage|mypy|ruff|pyright)\b/;

/** The sections of `pyproject.toml` or `setup.cfg` that say what the tests and the linters let through. */
export function toolSections(text = ''): string {
  const sections = text.split(/\n(?=\[)/).filter((section) => TOOL_SECTION.test(section));
  return sections.map((section) => section.trim()).join('\n');
}
