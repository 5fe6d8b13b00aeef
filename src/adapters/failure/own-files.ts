import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { unescape } from 'node:querystring';
import { isForeign, type OwnFile } from '../../domain/failure/places.js';

/** Rewrites paths under the root as relative ones, so that a stored log is the same on every machine. */
export function withoutRoot(text: string, root: string): string {
  const roots = new Set([root, existsSync(root) ? realpathSync(root) : root]);
  return [...roots]
    .filter((path) => path.length > 3)
    .sort((a, b) => b.length - a.length)
    .flatMap((path) => {
      const forward = path.replaceAll('\\', '/');
      return [`file:///${encodeURI(forward.replace(/^\//, ''))}/`, `${forward}/`, path + sep];
    })
    .reduce((rest, prefix) => rest.replaceAll(prefix, ''), text);
}

/**
 * Maps the paths in a log to the project's files. A log from CI has a different root, so an absolute path
 * matches by its last parts.
 */
export function ownFiles(root: string, cwd = root): OwnFile {
  const known = new Map<string, string | undefined>();
  const inside = (path: string) => {
    const from = relative(root, path);
    const ours =
      !from.startsWith('..') &&
      !isAbsolute(from) &&
      !isForeign(from) &&
      /\.\w+$/.test(from) &&
      existsSync(path);
    return ours ? from.replaceAll(sep, '/') : undefined;
  };
  const find = (named: string) => {
    const path = (named.startsWith('file://') ? unescape(named.slice(7)) : named).replaceAll('\\', '/');
    if (!/^(?:\/|[A-Za-z]:\/)/.test(path)) return inside(resolve(cwd, path)) ?? inside(resolve(root, path));
    if (/\/lib\/python[\d.]*\/|\/go\/(?:src|pkg\/mod)\//i.test(path)) return undefined;
    const parts = path.split('/').slice(-12);
    return parts.map((_, from) => inside(join(root, ...parts.slice(from)))).find(Boolean);
  };
  return (path) => {
    if (!known.has(path)) known.set(path, find(path));
    return known.get(path);
  };
}
