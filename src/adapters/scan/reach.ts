// What a command really runs, through the project's scripts and Makefile.
import { anyOf, pattern } from '../../domain/patterns.js';
import { type PackageFolder, table, type Table } from './project.js';

const MOST_MANIFESTS = 200;
const MOST_COMMANDS = 500;
const SCRIPT_CALL =
  /^(npm|pnpm|yarn|bun)(?: -s| --silent)*( run| run-script)?(?: -s| --silent)* (\w[\w:.-]*)(.*)$/;
const SCRIPT_LIST = /^(?:run-s|run-p|npm-run-all2?|concurrently) /;
const WORKSPACE_TOOL = /turbo|lerna|nx|yarn workspaces?/;
const WORKSPACE_FLAG = /-r|-F|-ws?|--recursive|--filter|--workspaces?/;
const IN_WORKSPACES = pattern`^${WORKSPACE_TOOL} |^(?:npm|pnpm|bun)\b.* ${WORKSPACE_FLAG}\b`;
const LAUNCHER_WORDS = anyOf(
  /cross-env |\w+=\S* |npx |bunx |(?:pnpm|bundle) exec /,
  /(?:uv|poetry|pdm|pipenv) run |\S*python[\d.]* -m |\S*\/\.?bin\/|yarn (?=tsc\b)/,
);
const LAUNCHER = pattern`^${LAUNCHER_WORDS}+`;

/** The simple commands of a line of shell. A quoted pattern may hold a `|`, and `2>&1` holds an `&`. */
export function partsOf(line: string): string[] {
  const parts = line.slice(0, 2000).match(/(?:"[^"]*"|'[^']*'|>&|[^&|;])+/g) ?? [];
  return parts.map((part) => part.trim());
}

/** The names of the scripts that `run-s lint:*` or `concurrently npm:lint` lists. */
function listedScripts(command: string, scripts: Table): string[] {
  const words = command.split(/[\s"']+/).map((word) => word.replace(/^(?:npm|pnpm|yarn|bun):/, ''));
  const isListed = (name: string) =>
    words.some((word) =>
      word.includes('*') ? name.startsWith(word.slice(0, word.indexOf('*'))) : word === name,
    );
  return Object.keys(scripts).filter(isListed);
}

/** A script with those that the package manager runs before and after it. */
function linesOfScript(scripts: Table, name: string, more = ''): string[] {
  const script = scripts[name];
  if (typeof script !== 'string') return [];
  const lines = [scripts[`pre${name}`], script + more.replace(/^ --(?= |$)/, ''), scripts[`post${name}`]];
  return lines.filter((line) => typeof line === 'string');
}

function scriptsIn(project: PackageFolder, path: string): Table {
  return table(project.parsedIfSound(path, JSON.parse).scripts);
}

function linesInWorkspaces(project: PackageFolder, command: string): string[] {
  const manifests = project.files.filter((path) => path.endsWith('/package.json')).slice(0, MOST_MANIFESTS);
  return manifests.flatMap((path) => {
    const scripts = scriptsIn(project, path);
    const lines = listedScripts(command, scripts).flatMap((name) => linesOfScript(scripts, name));
    return lines.flatMap((line) => follow(line, (part) => linesOfCall(part, scripts), new Set()));
  });
}

/** The recipes of the targets that a `make` command names, after those of the targets that they need. */
function linesOfTargets(project: PackageFolder, command: string): string[] {
  const targets = command.split(' ').slice(1);
  const rules = project.text('Makefile').matchAll(/^([\w.-]+) *:(?!=)([^#\r\n]*).*((?:\r?\n\t.*)*)/gm);
  return [...rules].flatMap(([, target = '', needed = '', recipe = '']) => {
    if (!targets.includes(target)) return [];
    const lines = recipe.split('\n').map((line) => line.replace(/^\t[@-]*/, '').replace('$(MAKE)', 'make'));
    return needed.trim() ? [`make ${needed.trim()}`, ...lines] : lines;
  });
}

function linesOfCall(command: string, scripts: Table): string[] {
  if (SCRIPT_LIST.test(command))
    return listedScripts(command, scripts).flatMap((name) => linesOfScript(scripts, name));
  const [, manager, run, name = '', more] = SCRIPT_CALL.exec(command) ?? [];
  // `bun test` is Bun's own runner rather than the script.
  if (manager === 'bun' && !run && name === 'test') return [];
  return linesOfScript(scripts, name, more);
}

function follow(line: string, linesBehind: (command: string) => string[], seen: Set<string>): string[] {
  return partsOf(line).flatMap((part) => {
    const command = part.replace(/\s+/g, ' ').replace(LAUNCHER, '');
    // `seen` alone cannot stop a script that calls itself with ever more arguments, so its size is limited
    // too.
    if (command === '' || seen.has(command) || seen.size > MOST_COMMANDS) return [];
    seen.add(command);
    const lines = linesBehind(command);
    return lines.length > 0 ? lines.flatMap((each) => follow(each, linesBehind, seen)) : [command];
  });
}

/** The programs that a line ends up running, each with its arguments and without a launcher such as `npx`. */
export function reachedCommands(project: PackageFolder, line: string): string[] {
  const scripts = scriptsIn(project, 'package.json');
  const linesBehind = (command: string) => {
    if (command.startsWith('make ')) return linesOfTargets(project, command);
    return IN_WORKSPACES.test(command) ? linesInWorkspaces(project, command) : linesOfCall(command, scripts);
  };
  return follow(line, linesBehind, new Set());
}
