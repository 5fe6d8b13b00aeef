// Chooses the tests that will prove a bead: a test file that it names, a new test file, or a test name that
// the runner can filter by.
import { familyOfRunner } from '../../packages/families.js';
import { pattern } from '../../patterns.js';
import { baseName, isNamesake, isTestFile } from '../../proof/file-roles.js';
import type { Revision } from '../../shapes/bead.js';
import type { CheckDraft } from '../../shapes/check.js';
import { code, unique } from '../../text.js';
import { pointsAway } from './languages.js';
import type { NamedFile } from './named-files.js';
import {
  type AnalysedBead,
  type ProjectFacts,
  type Proposal,
  running,
  sourcesOf,
  testsOf,
  writing,
} from './proposal.js';
import { isCode, type TestKit } from './test-kit.js';

const SMALL_WORD = /an?|the|to|for|of|in|on|with|and|or|no/;
const TASK_VERB = /add|create|implement|build|write|make|support|develop/;
const FILLER = pattern`^(?:${SMALL_WORD}|${TASK_VERB}|tests?|unit)$`;
/** These parts of a path say nothing of what a file is for. */
const GENERIC = /^(?:src|index|main|mod|lib|app|route|\+?page|utils?|types|__init__)$|^[[(]/;
const PATH_OR_LETTER = /^`?[\w.]+\/|\w\.\w+`?$|^`\w`$/;
const HELPER = /conftest|setup|_helper\.|^(?:test[_-]?)?helpers?\.|^test-?utils?\./i;

const wordsOf = (text: string) =>
  text
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? [];

function titleWords({ title }: Revision): string[] {
  const words = title.replace(/\(.*\)/, ' ').split(/\s+/);
  const prose = words.filter((word) => !PATH_OR_LETTER.test(word));
  return wordsOf(prose.join(' ')).filter((word) => !FILLER.test(word));
}

const startsWithLetter = ([first = '']: string[]) => /^[a-z]/.test(first);

function newTestFile(kit: TestKit, task: AnalysedBead, project: ProjectFacts): NamedFile {
  const { bead } = task;
  const source = sourcesOf(task).find(({ path }) => kit.commandFor(kit.pathFor(['a'], path)))?.path;
  const parts = source?.replace(/\.\w+$/, '').split('/') ?? [];
  const subject = wordsOf(parts.findLast((part) => !GENERIC.test(part) && !kit.cwd?.endsWith(part)) ?? '');
  const longest = subject.length > 0 ? subject.length + 2 : 4;
  const names = [
    subject,
    unique([...subject, ...titleWords(bead)]).slice(0, longest),
    [...subject, ...wordsOf(bead.id)],
  ];
  const paths = names.filter(startsWithLetter).map((words) => kit.pathFor(words, source));
  const free = paths.find((path) => project.layout.stateOf(path) === 'new' && !project.taken.has(path));
  const path = free ?? kit.pathFor(['bead', ...wordsOf(bead.id)], source);
  return { path, state: 'new', isMain: true, isTarget: true };
}

/**
 * Gives the full path of a new test file that the task names without its folder, or relative to its package.
 * A bare name goes in the package's usual folder for tests.
 */
function placedTest(file: NamedFile, kit: TestKit, source: string | undefined): NamedFile {
  const isPlaced = file.state !== 'unplaced' && (file.state !== 'new' || kit.commandFor(file.path));
  if (isPlaced) return file;
  const folder = kit.pathFor(['a'], source).replace(/[^/]*$/, '');
  const path = file.path.includes('/') ? kit.place(file.path) : folder + file.path;
  return { ...file, path, state: 'new' };
}

/**
 * False for the helpers and fixtures in a test folder. A Rust file needs no "test" in its name, since Cargo
 * runs every file in that folder.
 */
function holdsTests(path: string): boolean {
  const name = baseName(path);
  return (isTestFile(name) || /test|spec|\.rs$/i.test(name)) && !HELPER.test(name);
}

/** The test files that the task names and that the runner can be aimed at. */
export function namedTests(kit: TestKit, task: AnalysedBead): NamedFile[] {
  const source = sourcesOf(task)[0]?.path;
  const placed = testsOf(task).map((file) => placedTest(file, kit, source));
  return placed.filter(({ path }) => holdsTests(path) && kit.commandFor(path));
}

export function ownTestFile(kit: TestKit, task: AnalysedBead, project: ProjectFacts): NamedFile {
  const named = namedTests(kit, task);
  const isForSource = ({ path }: NamedFile) =>
    sourcesOf(task).some((source) => isNamesake(path, source.path));
  const chosen = named.find(({ isMain }) => isMain) ?? named.find(isForSource) ?? named[0];
  return chosen ?? newTestFile(kit, task, project);
}

/** The checks that run a test file. None if the runner cannot be aimed at it. */
export function runningTests(kit: TestKit, file: NamedFile, project: ProjectFacts): CheckDraft[] {
  const run = kit.commandFor(file.path);
  if (!run) return [];
  const isShared = file.state !== 'new' || project.taken.has(file.path);
  project.taken.add(file.path);
  project.suites.set(kit.cwd, kit.suiteCommand);
  const checks = [running(run, kit.cwd)];
  // Also require the file to be written, where running it could pass without the work. That is so for a file
  // that already has tests, and in Go, which runs the whole package.
  if (isShared) checks.push(writing({ path: file.path, state: 'promised' }));
  else if (kit.runner === 'go') checks.push(writing(file));
  return checks;
}

const capitalised = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

/** Go and Cargo find a test by its name anywhere in a project, so the agent may choose the package. */
function runByName(
  { bead, kit, noKit, files }: AnalysedBead,
  { codebase, languages }: ProjectFacts,
  words: string[],
) {
  if (kit?.runner === 'go' && !files.some(({ path }) => isCode(path))) {
    const name = /\bTest[A-Z]\w+/.exec(bead.title)?.[0] ?? `Test${words.map(capitalised).join('')}`;
    const run = running(`go test ./... -run ${name}`, kit.cwd);
    return { name, run, rule: `The names of the new tests start with ${code(name)}` };
  }
  const isCargoWorkspace = codebase.test_runner === 'cargo' && codebase.workspaces !== undefined;
  const isRust = files.every(({ path }) => !isCode(path) || path.endsWith('.rs'));
  const isSaidOtherwise = pointsAway(languages, familyOfRunner('cargo'), 3);
  if (!isCargoWorkspace || !isRust || isSaidOtherwise || noKit?.needs !== 'package') return undefined;
  const name = words.join('_');
  const run = running(`cargo test --workspace ${name}::`);
  return { name, run, rule: `The new tests are in a module named ${code(name)}` };
}

/**
 * Proposes a check that selects tests by name, for a task that does not say which package it belongs to.
 * Undefined if the runner cannot do that.
 */
export function byTestName(task: AnalysedBead, project: ProjectFacts): Proposal | undefined {
  const names = [titleWords(task.bead).slice(0, 3), ['bead', ...wordsOf(task.bead.id)]];
  const usable = names.filter((words) => words.length > 1 && startsWithLetter(words));
  const runs = usable.flatMap((words) => runByName(task, project, words) ?? []);
  const named = runs.find(({ name }) => !project.taken.has(name));
  if (!named) return undefined;
  project.taken.add(named.name);
  const done_when = [`${named.rule}, and they fail without the code that they test`];
  return { edit: { checks: [named.run], done_when }, reason: 'its own tests pass' };
}
