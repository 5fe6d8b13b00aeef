// Which of the project's own commands could be guards.
import { IntentError } from '../../domain/errors.js';
import { listProjectFiles } from './files.js';
import { TYPE_CHECK } from './node.js';
import { PackageFolder, type Stack } from './project.js';
import { reachedCommands } from './reach.js';
import { STACKS } from './stacks.js';

const REWRITING_FLAG =
  / --(?:fix|fix-only|write|apply|apply-unsafe|in-place|auto-?correct(?:-all)?)(?:=true)?(?=[\s"']|$)/;
const FORMATTER =
  /^(?:black|isort|ruff format|(?:cargo|deno|dprint|go) fmt|sort-package-json)\b(?!.* --(?:check|diff))/;
const WRITES_OR_WATCHES =
  /^(?:prettier|gofmt|tsc|vue-tsc|rollup|webpack|babel) (?:.* )?-w(?: |$)| --watch(?:=true)?(?: |$)/;
const CHECKS_NOTHING = /^(?:echo|true|exit|:)(?: |$)/;

/** A guard must be able to fail, must come to an end, and must leave the source as it is. */
function onlyChecks(commands: readonly string[]): boolean {
  const isUnfit = (command: string) =>
    [REWRITING_FLAG, FORMATTER, WRITES_OR_WATCHES].some((pattern) => pattern.test(command));
  return !commands.some(isUnfit) && !commands.every((command) => CHECKS_NOTHING.test(command));
}

/** `mypy .` checks what `mypy` does. */
const withoutFolder = (command: string) => command.replace(/ \.\/?$/, '');

/** The commands that need not run once this one has. Compiling checks the types too. */
function coveredBy(command: string): string[] {
  const own = withoutFolder(command);
  return /^(?:vue-)?tsc(?: |$)/.test(command) ? [own, TYPE_CHECK] : [own];
}

function candidatesOf(stack: Stack, project: PackageFolder): string[][] {
  if (!stack.manifests.some((path) => project.has(path))) return [];
  try {
    return stack.guards?.(project) ?? [];
  } catch (error) {
    // A broken manifest just gives no guards here. If it is the main language's, the scan reports it.
    if (error instanceof IntentError) return [];
    throw error;
  }
}

/** The project's type checks, linters and build, less those that the commands in `existing` already run. */
export async function scanGuards(root: string, existing: readonly string[]): Promise<string[]> {
  const project = new PackageFolder(root, await listProjectFiles(root));
  const covered = new Set(existing.flatMap((line) => reachedCommands(project, line)).flatMap(coveredBy));
  const guards: string[] = [];
  for (const choices of STACKS.flatMap((stack) => candidatesOf(stack, project))) {
    const guard = choices.find((choice) => onlyChecks(reachedCommands(project, choice)));
    if (guard === undefined) continue;
    const commands = reachedCommands(project, guard);
    if (commands.every((command) => covered.has(withoutFolder(command)))) continue;
    guards.push(guard);
    for (const command of commands.flatMap(coveredBy)) covered.add(command);
  }
  return guards;
}
