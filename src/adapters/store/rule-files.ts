import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { listNamesOrThrow } from '../files/list.js';
import { readIfPresent } from '../files/read.js';
import { MAX_SPEC_BYTES } from './spec-file.js';
import { configPath, specPath, type Workspace } from './workspace.js';

/** The files in `.intent/` that say how a session's work is judged, as they were at one moment. */
export class RuleFiles {
  private readonly saved: Map<string, Buffer | undefined>;

  constructor(
    private readonly workspace: Workspace,
    private readonly session: string,
  ) {
    this.saved = new Map(this.paths().map((path) => [path, readIfPresent(path, MAX_SPEC_BYTES)]));
  }

  /** Those that differ now, each with its present text. */
  changed(): { path: string; name: string; text: string }[] {
    return [...new Set([...this.saved.keys(), ...this.paths()])].flatMap((path) => {
      const then = this.saved.get(path);
      const now = readIfPresent(path, MAX_SPEC_BYTES);
      const name = relative(this.workspace.root, path).replaceAll('\\', '/');
      return then === now || (then && now?.equals(then)) ? [] : { path, name, text: now?.toString() ?? '' };
    });
  }

  restore(path: string): void {
    const bytes = this.saved.get(path);
    if (!bytes) return rmSync(path, { force: true });
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, bytes);
  }

  private paths(): string[] {
    const folder = join(this.workspace.dir, 'validators');
    const validators = listNamesOrThrow(folder).filter((name) => /\.(?:sh|js)$/.test(name));
    return [
      specPath(this.workspace, this.session),
      configPath(this.workspace),
      ...validators.map((name) => join(folder, name)),
    ];
  }
}
