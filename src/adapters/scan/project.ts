import { statSync } from 'node:fs';
import { join } from 'node:path';
import { IntentError } from '../../domain/errors.js';
import type { Codebase } from '../../domain/shapes/spec.js';
import { MB, readText } from '../files/read.js';

export type ScannedFacts = Partial<Codebase>;
export type Table = Record<string, unknown>;

/** A package's folder, and the file in it that declares it. */
export interface Declared {
  path: string;
  manifest: string;
}

/** Where a package lies in a larger project. */
export interface PackagePosition {
  /** Its source files, less those of the packages inside it. */
  sources?: readonly string[];
  /** The workspace that lists it as a member, and so holds its lock file. */
  workspace?: PackageFolder;
  /** How many folders it is below the project's root. */
  depth?: number;
}

/** One ecosystem. */
export interface Stack {
  /** Any of these at the root marks a project. */
  manifests: string[];
  source: RegExp;
  /** For an ecosystem whose manifests have no fixed name. */
  packagesIn?(files: readonly string[]): Declared[];
  /**
   * True when `scan` itself says where the tests are, since inferring that from file names would go wrong.
   */
  knowsLayout?: boolean;
  scan(project: PackageFolder): ScannedFacts;
  /** The name that other packages know it by. */
  nameOf?(project: PackageFolder): unknown;
  /** The test commands of a package that relies on the one above it to run its tests. */
  testsFromAbove?(member: Member): ScannedFacts | undefined;
  /** For each thing that the project checks beside its tests, the commands that could do it, best first. */
  guards?(project: PackageFolder): string[][];
}

/** A package inside another of the same ecosystem. */
export interface Member {
  project: PackageFolder;
  own: ScannedFacts;
  above: ScannedFacts;
  /** Its folder, from that of the package above. */
  folder: string;
}

export class PackageFolder {
  constructor(
    readonly root: string,
    readonly files: readonly string[],
    readonly setting: PackagePosition = {},
  ) {}

  /** Checks the disk rather than `files`, which lacks a lockfile that git ignores. */
  has(path: string): boolean {
    return statSync(join(this.root, path), { throwIfNoEntry: false })?.isFile() ?? false;
  }

  text(...paths: string[]): string {
    return paths.map((path) => (this.has(path) ? readText(join(this.root, path), 5 * MB) : '')).join('\n');
  }

  parsed(path: string, parse: (text: string) => unknown): Table {
    const text = this.text(path);
    try {
      return text.trim() ? table(parse(text)) : {};
    } catch (error) {
      const cause = (error as Error).message.split('\n')[0];
      throw new IntentError(
        'bad_manifest',
        `${path} cannot be read: ${cause}`,
        `Fix ${path}, then try again.`,
      );
    }
  }

  /** Like `parsed`, but a broken file counts as empty. Use it for a file that only adds detail. */
  parsedIfSound(path: string, parse: (text: string) => unknown): Table {
    try {
      return this.parsed(path, parse);
    } catch (error) {
      if (error instanceof IntentError) return {};
      throw error;
    }
  }

  /** The value of the first of these files that exists. */
  byFile(choices: Record<string, string>): string | undefined {
    return Object.entries(choices).find(([path]) => this.has(path))?.[1];
  }
}

export function table(value: unknown, ...keys: string[]): Table {
  const found = value !== null && typeof value === 'object' ? (value as Table) : {};
  const [key, ...rest] = keys;
  return key === undefined ? found : table(found[key], ...rest);
}

export function strings(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];
}

/** The first name that a manifest holds as a whole word, outside its comments. */
export function firstNamed(manifest: string, names: readonly string[]): string | undefined {
  const live = manifest.split('\n').map((line) => line.split(/(?:^|\s)(?:#|\/\/)/)[0]);
  const words = new Set(
    live
      .join(' ')
      .toLowerCase()
      .split(/[^\w-]+/),
  );
  return names.find((name) => words.has(name));
}
