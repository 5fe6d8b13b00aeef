import { join } from 'node:path';
import { MB, readIfPresent } from '../../adapters/files/read.js';
import { hasGrammar } from '../../adapters/syntax/index.js';
import {
  addedLines,
  type ChangedFile,
  type ChangedFunction,
  changesTests,
  functionsOf,
  identifiersIn,
  shortName,
} from '../../domain/proof/change.js';
import { isTestFile, isTooling } from '../../domain/proof/file-roles.js';
import { sabotaged } from '../../domain/proof/sabotage.js';
import { versionOf } from './change.js';
import type { Evaluation } from './evaluation.js';
import type { Probe } from './probe.js';

const MOST_READ = 3000;
const MOST_PARSED = 150;

/** Whether the tests noticed when the project's own functions were emptied. */
export type Reach = 'noticed' | 'unnoticed' | 'unknown';

/** The project's source files, those that the bead lists first. */
async function sourceFiles({ observer, request }: Evaluation) {
  const { snapshots } = observer;
  const isListed = (path: string) => Number(request.bead.files.includes(path));
  const files = (await snapshots.files()).map((fullPath) => ({
    fullPath,
    path: snapshots.fromRoot(fullPath),
  }));
  return files
    .filter(({ path }) => hasGrammar(path) && !isTestFile(path) && !isTooling(path))
    .sort((a, b) => isListed(b.path) - isListed(a.path))
    .slice(0, MOST_READ);
}

/**
 * The functions in the project's source files, up to a limit on the number of files. With `words`, only files
 * that contain one of those words are used.
 */
async function projectFunctions(
  evaluation: Evaluation,
  words?: ReadonlySet<string>,
): Promise<ChangedFunction[]> {
  const functions: ChangedFunction[] = [];
  let parsed = 0;
  for (const source of await sourceFiles(evaluation)) {
    if (parsed === MOST_PARSED) break;
    const content = readIfPresent(join(evaluation.observer.snapshots.git.cwd, source.fullPath), 50 * MB);
    if (words && !identifiersIn(content?.toString()).some((word) => words.has(word))) continue;
    parsed += 1;
    const after = await versionOf(source.path, content);
    const file: ChangedFile = { ...source, status: 'modified', before: after, after };
    functions.push(...functionsOf(after).map((outline) => ({ file, outline, isNew: false })));
  }
  return functions;
}

/** The project's functions that the new lines of tests call by name. */
export async function calledFunctions(
  evaluation: Evaluation,
  files: readonly ChangedFile[],
): Promise<ChangedFunction[]> {
  const written = files.filter(changesTests).flatMap((file) => [...addedLines(file).values()]);
  const called = new Set(written.join('\n').match(/(?<![\w$])[\w$]+(?=\()/g));
  const functions = await projectFunctions(evaluation, called);
  return functions.filter(({ outline }) => called.has(shortName(outline)));
}

/**
 * Finds out whether the new tests would notice if the project's existing code did nothing. It first empties
 * the functions that the tests call by name. If no test fails, it empties all functions, since a test may
 * reach the code through another function or a child process.
 */
export async function reachOfTests(
  evaluation: Evaluation,
  files: readonly ChangedFile[],
  probe: Probe,
): Promise<Reach> {
  const stages = [() => calledFunctions(evaluation, files), () => projectFunctions(evaluation)];
  let reach: Reach = 'unknown';
  for (const functions of stages) {
    const emptied = sabotaged(await functions(), 'empty');
    if (emptied.length === 0) continue;
    const reaction = await probe.try("Emptying the project's functions", emptied);
    if (probe.inAgentsTests(reaction.real()).length > 0) return 'noticed';
    if (reaction.real().length === reaction.broken.length) reach = 'unnoticed';
  }
  return reach;
}
