import type { ChangedFile } from './change.js';
import { baseName } from './file-roles.js';
import { readManifest } from './recipes.js';

type DependencyReader = (text: string) => string[];

const matches = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, name = '']) => name);

const sections = (text: string, heading: RegExp) =>
  text.split(/\n(?=\[)/).filter((section) => heading.test(section.split('\n')[0] ?? ''));

const keysIn = (text: string) =>
  sections(text, /dependencies\]/).flatMap((part) => matches(part, /^([\w-]+)[\s.=]/gm));

const inPackageJson: DependencyReader = (text) => {
  const manifest = readManifest(text) ?? {};
  const lists = Object.entries(manifest).filter(([key]) => /^(?:\w+D|d)ependencies$/.test(key));
  return lists.flatMap(([, list]) => Object.keys(list ?? {}));
};

const inPython: DependencyReader = (text) => {
  const lists = matches(
    text,
    /\b(?:dependencies|install_requires)\s*=\s*\[((?:"[^"]*"|'[^']*'|[^\]"'])*)\]/g,
  );
  return [...lists.flatMap((list) => matches(list, /["']([\w.-]+)[^"']*["']/g)), ...keysIn(text)];
};

const READERS: [RegExp, DependencyReader][] = [
  [/^package\.json$/, inPackageJson],
  [/^(?:pyproject\.toml|setup\.py)$/, inPython],
  [/^requirements.*\.txt$/, (text) => matches(text, /^(\w[\w.-]*)/gm)],
  [/^Cargo\.toml$/, keysIn],
  [/^go\.mod$/, (text) => matches(text, /^(?:require)?\s+(\S+) v\d/gm)],
  [/^pom\.xml$/, (text) => matches(text, /<dependency>[^]{0,300}?<artifactId>([^<]+)/g)],
  [/^build\.gradle(?:\.kts)?$/, (text) => matches(text, /["']([\w.-]+:[\w.-]+):/g)],
  [/^Gemfile$/, (text) => matches(text, /^\s*gem ["']([^"']+)/gm)],
];

/** The packages that a changed manifest names and did not before. */
export function addedDependencies({ path, before, after }: ChangedFile): string[] {
  const [, read] = READERS.find(([name]) => name.test(baseName(path))) ?? [];
  if (!read) return [];
  const known = new Set(read(before.text ?? ''));
  return read(after.text ?? '').filter((name) => !known.has(name));
}

/** The packages that code under this `package.json` may import, its own name included. */
export const declaredPackages = (text: string) => [...inPackageJson(text), String(readManifest(text)?.name)];
