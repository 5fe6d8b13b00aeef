// Works out where in the project a path from a task's text lies, or will lie.
import { isCode } from '../../packages/test-kit.js';
import { anyOf, pattern } from '../../patterns.js';
import { isDocument, isTooling } from '../../proof/file-roles.js';
import { isPath } from '../finding.js';
import type { FileState, Layout } from './layout.js';

const USUAL_FOLDER = anyOf(
  /\.\w+|src|lib|app|apps|bin|cmd|internal|pkg|packages|crates|services|backend/,
  /frontend|server|client|web|api|tests?|spec|e2e|docs?|scripts|tools|examples/,
  /config|public|infra|deploy/,
);
const USUAL_ROOT = pattern`^${USUAL_FOLDER}\/`;
const ROOT_FILE_NAME = anyOf(
  /\.[\w.-]+|[\w.-]+\.config\.\w+|(?:Docker|Make|Gem|Rake)file|[\w-]+\.gemspec/,
  /docker-compose[\w.-]*|compose\.ya?ml|[A-Z_]+\.md/,
);
const AT_ROOT = pattern`^${ROOT_FILE_NAME}$`;

export const isInside = (path: string) =>
  isPath(path) && !/^(?:[/~]|\w:)|(?:^|\/)\.\.(?:\/|$)|[*<{$]/.test(path);

/** Where a path that is not in the project belongs, if that can be told. */
function placeNew(path: string, layout: Layout): string | undefined {
  const [first = ''] = path.split(/(?<=\/)/);
  if (!path.includes('/')) {
    const isRootFile = AT_ROOT.test(path) || isTooling(path) || isDocument(path);
    return isRootFile || (isCode(path) && layout.isFlat(path.replace(/^.*\./, '.'))) ? path : undefined;
  }
  if (layout.stateOf(first) !== 'new' || layout.endingIn(first).includes(first)) return path;
  // The path may be relative to a package. Accept a single known folder that ends the same way, but only if
  // at least two folder names match, since one could be a coincidence.
  const folder = path.replace(/[^/]+\/?$/, '');
  const [home, ...rivals] = layout.endingIn(folder || first);
  if (home && rivals.length === 0 && /\/./.test(folder)) return home + path.slice(folder.length);
  if (layout.endingIn(first).length > 0) return undefined;
  // If the project or its language keeps code in a source folder, plans often give paths relative to that.
  // The path is then taken as it is only if it starts with a usual top-level folder.
  const hasSourceFolder = layout.endingIn('src/').length > 0 || /\.(?:rs|java|kt|rb|exs?)$/.test(path);
  if (path.endsWith('.dart')) return /^(?:lib|bin|test|integration_test)\//.test(path) ? path : undefined;
  return USUAL_ROOT.test(path) || !hasSourceFolder ? path : undefined;
}

export function place(path: string, layout: Layout): { path: string; state: FileState } {
  if (layout.stateOf(path) !== 'new') return { path, state: layout.stateOf(path) };
  // Such a file is usually at the root, but this project has its own elsewhere.
  if (AT_ROOT.test(path) && !isDocument(path) && !path.startsWith('.') && layout.endingIn(path).length > 0)
    return { path, state: 'unplaced' };
  const [known, ...others] = AT_ROOT.test(path) ? [] : layout.endingIn(path);
  const isAmbiguous = others.length > 0;
  const placed = isAmbiguous ? undefined : (known ?? placeNew(path, layout));
  return placed === undefined ? { path, state: 'unplaced' } : { path: placed, state: layout.stateOf(placed) };
}

const ABSOLUTE_PATH = /(?<![\w:/])(?:[a-z]:\\|\/(?=(?:[\w.-]+\/){2}))[^\s`"',;]+\.[a-z]{1,8}\b/gi;

/**
 * The files that a title gives by their path on its author's machine, as Spec Kit asks for. Each starts at the
 * first folder that this project has too.
 */
export function withoutMachine(title: string, layout: Layout): string[] {
  return (title.match(ABSOLUTE_PATH) ?? []).flatMap((absolute) => {
    const parts = absolute.split(/[\\/]/).slice(1);
    const tails = parts.map((_, at) => parts.slice(at).join('/'));
    const isKnown = (tail: string) => layout.stateOf(tail.split(/(?<=\/)/)[0] ?? '') !== 'new';
    const path = tails.find((tail) => layout.exists(tail)) ?? tails.find(isKnown);
    return path && isInside(path) ? [path] : [];
  });
}

/** The existing folder that a title puts a file in, as in "Create .env.example in apps/api". */
export function inNamedFolder(path: string, title: string, layout: Layout): string {
  const [, after = ''] = title.replaceAll('`', '').split(path);
  const folder = /^ in ([\w.-]+(?:\/[\w.-]+)+)(?:$| )/.exec(after)?.[1];
  return folder && layout.endingIn(`${folder}/`).includes(`${folder}/`) ? `${folder}/${path}` : path;
}
