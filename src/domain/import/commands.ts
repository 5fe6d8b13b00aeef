import { checkFromExample } from '../beads/generate.js';
import { exampleToCheck } from '../checks/examples/index.js';
import { splitAtArrow } from '../checks/examples/outline.js';
import { describeAction } from '../checks/index.js';
import { pattern } from '../patterns.js';
import type { CheckDraft } from '../shapes/check.js';
import type { Behavior, Spec } from '../shapes/spec.js';
import { unique } from '../text.js';
import { commandsIn } from './mentions.js';
import { statedCommands } from './stated.js';

const VERIFIES =
  /\b(?:tests?|pytest|vitest|jest|mocha|rspec|lint|eslint|tsc|typecheck|build|check|vet|clippy|mypy)\b/;
const CHANGING_PROGRAM = /git|mkdir|touch|cd \S+$|docker/;
const CHANGING_ARGUMENT = /i|install|dev|start|serve|deploy|publish|migrate|--watch|--fix|--write/;
/** Commands that change the project or never end. They cannot serve as checks. */
const NO_CHECK = pattern`^${CHANGING_PROGRAM}|\s${CHANGING_ARGUMENT}(?:[\s:]|$)|\brm\s|<\w[^<>]*>`;
/**
 * A tool's `add` or `init` command, which changes the project. The same word after the project's own program
 * does not count.
 */
const MAKES = /\s(?:add|init|create|new)(?:[\s:]|$)/;
const OWN_PROGRAM = /^(?:node|python3?|ruby|php|bun|tsx|deno run|go run|cargo run)\s|^\.\//;

const canBeCheck = (run: string) => !NO_CHECK.test(run) && (!MAKES.test(run) || OWN_PROGRAM.test(run));

/** True for a command that runs tests, a linter or a build, and so could serve as a guard for every bead. */
export const isGuard = (run: string) => VERIFIES.test(run) && canBeCheck(run) && !MAKES.test(run);

export const isRunnable = (text: string) => checkFromExample(text, 'library') !== undefined;

/** Rewords an edge case so that it has no arrow. With one it would become a check, and be run. */
export function asProse(text: string): string {
  const sides = isRunnable(text) ? splitAtArrow(text) : undefined;
  if (!sides) return text;
  const worded = sides.join(' gives ');
  return isRunnable(worded) ? worded.replace(/-+>|→/g, 'gives') : worded;
}

/** What a task says in words, and the commands found there. */
interface TaskWording {
  name?: string;
  description?: string | undefined;
  done_when?: string[] | undefined;
  suggested_commands?: string[] | undefined;
}

const saysResult = (check: CheckDraft) => Object.keys(check.expect).length > 0;

/**
 * Maps each suggested command to the checks that accepting it would add. A check expects the result that the
 * task states, or exit 0 if the task states none.
 */
function checksByCommand({
  name = '',
  description = name,
  done_when = [],
  suggested_commands = [],
}: TaskWording) {
  const stated = suggested_commands.length > 0 ? statedCommands({ description, done_when }) : undefined;
  const entries = suggested_commands.map((run): [string, CheckDraft[]] => {
    const mentions = stated?.get(run) ?? [{ kind: 'command', run, expect: {} }];
    const checks = mentions.filter((check) => check !== undefined);
    // A plan often runs a command before the work and again after it, so its last mention is the one that
    // counts.
    const last = checks.findLast(saysResult) ?? checks.at(-1);
    return [run, last ? [last] : []];
  });
  return new Map(entries);
}

/** The check that a person gets by accepting one of a task's commands. */
export function acceptedCheck(wording: TaskWording, run: string): CheckDraft {
  return checksByCommand(wording).get(run)?.[0] ?? { kind: 'command', run, expect: {} };
}

/**
 * The commands of a task that could serve as checks: those that stand in its criteria, those with a stated
 * result, and any that runs tests, a linter or a build.
 */
function usableChecks(wording: TaskWording): [string, CheckDraft[]][] {
  const criteria = commandsIn(wording.done_when?.join('\n') ?? '');
  return [...checksByCommand(wording)].filter(([run, [check]]) => {
    if (!check || !canBeCheck(run)) return false;
    return saysResult(check) || (!MAKES.test(run) && (criteria.includes(run) || VERIFIES.test(run)));
  });
}

export const checkCommands = (wording: TaskWording): string[] => usableChecks(wording).map(([run]) => run);

export function withCommandChecks(behavior: Behavior): Behavior {
  return { ...behavior, checks: usableChecks(behavior).flatMap(([, checks]) => checks) };
}

const exampleRuns = ({ input, output }: Behavior) =>
  input !== undefined && output !== undefined && exampleToCheck({ input, output }, 'library') !== undefined;

/** Everything that an exported bead would run. */
export function actionsOf(behavior: Behavior): string[] {
  const { check, checks = [], edge_cases = [], input } = behavior;
  const drafts = [...checks, ...edge_cases.flatMap((text) => checkFromExample(text, 'library') ?? [])];
  const all = [check, exampleRuns(behavior) ? input : undefined, ...drafts.map(describeAction)];
  return unique(all.flatMap((action) => action ?? []));
}

/** Everything that an exported spec's settings would run. */
export function settingCommands({ test_command, setup, runner, imports = [], service, edge_cases }: Spec) {
  const all = [test_command, setup, runner, ...imports, service?.setup, service?.start, service?.teardown];
  return [...all.flatMap((command) => command ?? []), ...edge_cases.filter(isRunnable)];
}

/** An exported bead without anything that would run. */
export function withoutCommands(behavior: Behavior): Behavior {
  const { check, checks = [], input, output, ...rest } = behavior;
  const commands = [check, ...checks.map((each) => (each.kind === 'command' ? each.run : undefined))];
  return {
    ...rest,
    ...(!exampleRuns(behavior) && { input, output }),
    edge_cases: rest.edge_cases?.map(asProse),
    suggested_commands: unique([...(rest.suggested_commands ?? []), ...commands.flatMap((run) => run ?? [])]),
  };
}
