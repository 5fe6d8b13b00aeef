// Proposals for behaviour, and for tests: the examples that the task states, and a test file of its own.
import { statedExamples } from '../import/stated.js';
import { tellingWords } from '../proof/bead-words.js';
import { isNamesake, isTestFile } from '../proof/file-roles.js';
import { isConcrete } from '../quality/finding.js';
import { scoreBead } from '../quality/index.js';
import { ownCriteria, statedCriteria } from '../quality/testability.js';
import type { Revision } from '../shapes/bead.js';
import type { CheckDraft } from '../shapes/check.js';
import { code, unique } from '../text.js';
import type { NamedFile } from './named-files.js';
import { type Lack, type Project, type Proposal, running, type Task, writing } from './proposal.js';
import { isCode, type TestKit } from './test-kit.js';

const FILLER = new Set(
  `a an the to for of in on with and or no add create implement build write make support develop test tests unit`.split(
    ' ',
  ),
);
/** These say nothing of what a file is for. */
const GENERIC = /^(?:index|main|mod|lib|app|route|\+?page|utils?|types|__init__)$/;
/** Criteria that most stories of a plan repeat. */
const SHARED_GATE =
  /^(?:all )?(?:type ?check|tests?|lint(?:er|ing)?|build)\w* (?:should |must )?(?:pass|succeed)\w*\.?$/i;
const IN_BROWSER = /\b(?:e2e|end-to-end|playwright|cypress|browser tests?)\b/i;
const NOT_A_TEST_FILE =
  /\b(?:performance|load|stress|benchmark|accessibility|security|usability|visual|cross-browser) test|\bon (?:real |mobile |different |multiple )/i;
const MOST_FILES = 10;
/** With fewer telling words than this, a task names a topic and not a behaviour. */
const FEWEST_WORDS = 4;

const wordsOf = (text: string) =>
  text
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? [];

export const sourcesOf = ({ files }: Task) => files.filter(({ path }) => isCode(path) && !isTestFile(path));
const testsOf = ({ files }: Task) => files.filter(({ path }) => isCode(path) && isTestFile(path));

function titleWords({ title }: Revision): string[] {
  const prose = title
    .replace(/\(.*\)/, ' ')
    .split(/\s+/)
    .filter((word) => !/^`?[\w.]+\/|\w\.\w+`?$|^`\w`$/.test(word));
  return wordsOf(prose.join(' ')).filter((word) => !FILLER.has(word));
}

function freshTestFile(kit: TestKit, task: Task, project: Project): NamedFile {
  const { bead } = task;
  const source = sourcesOf(task).find(({ path }) => kit.commandFor(kit.pathFor(['a'], path)))?.path;
  const parts = source?.replace(/\.\w+$/, '').split('/') ?? [];
  const isTelling = (part: string) =>
    !GENERIC.test(part) && !/^src$|^[[(]/.test(part) && !kit.cwd?.endsWith(part);
  const stem = wordsOf(parts.findLast(isTelling) ?? '');
  const title = titleWords(bead);
  const paths = [
    stem,
    unique([...stem, ...title]).slice(0, stem.length > 0 ? stem.length + 2 : 4),
    [...stem, ...wordsOf(bead.id)],
  ]
    .filter((words) => /^[a-z]/.test(words[0] ?? ''))
    .map((words) => kit.pathFor(words, source));
  const free = paths.find((path) => project.layout.stateOf(path) === 'new' && !project.taken.has(path));
  const path = free ?? kit.pathFor(['bead', ...wordsOf(bead.id)], source);
  return { path, state: 'new', isMain: true, isTarget: true };
}

/** The test files that the task names and that the runner can be aimed at. One with no folder goes where tests go. */
function namedTests(kit: TestKit, task: Task): NamedFile[] {
  const source = sourcesOf(task)[0]?.path;
  const placed = testsOf(task).map((file): NamedFile => {
    if (file.state === 'new')
      return { ...file, path: kit.commandFor(file.path) ? file.path : kit.place(file.path) };
    if (file.state !== 'unplaced') return file;
    const folder = kit.pathFor(['a'], source).replace(/[^/]*$/, '');
    return {
      ...file,
      path: file.path.includes('/') ? kit.place(file.path) : folder + file.path,
      state: 'new',
    };
  });
  const isHelper = (path: string) => !/test|spec/i.test(path.replace(/^.*\//, '')) && !/\.rs$/.test(path);
  return placed.filter(
    ({ path }) =>
      kit.commandFor(path) &&
      !isHelper(path) &&
      !/conftest|setup|helper|util/i.test(path.replace(/^.*\//, '')),
  );
}

function ownTestFile(kit: TestKit, task: Task, project: Project): NamedFile {
  const named = namedTests(kit, task);
  const isForSource = ({ path }: NamedFile) =>
    sourcesOf(task).some((source) => isNamesake(path, source.path));
  const chosen = named.find(({ isMain }) => isMain) ?? named.find(isForSource) ?? named[0];
  return chosen ?? freshTestFile(kit, task, project);
}

function runningTests(kit: TestKit, file: NamedFile, project: Project): CheckDraft[] {
  const run = kit.commandFor(file.path);
  if (!run) return [];
  const isShared = file.state !== 'new' || project.taken.has(file.path);
  project.taken.add(file.path);
  // Go runs a whole package, and an old file passes as it is, so both need the file to be written too.
  const written =
    isShared || kit.runner === 'go' ? [writing({ ...file, state: isShared ? 'promised' : 'new' })] : [];
  return [running(run, kit.cwd), ...written];
}

/** The new source files that the title names. A plan's other paths are often only suggestions. */
function newSources(task: Task): CheckDraft[] {
  const fresh = sourcesOf(task).filter(({ state, isMain }) => state === 'new' && isMain);
  return fresh.slice(0, MOST_FILES).map((file) => writing(file));
}

/** A test that the agent writes is only as good as what the bead tells it to test. */
function gapIn({ bead, files }: Task): Lack | undefined {
  if (ownCriteria(bead).length > 0) return undefined;
  const hasCriteria = statedCriteria(bead).some((criterion) => !SHARED_GATE.test(criterion.trim()));
  const saysEnough =
    isConcrete(bead.what) ||
    new Set(tellingWords(bead.what)).size >= FEWEST_WORDS ||
    /\p{Script=Han}{4}/u.test(bead.what);
  if (!files.some(({ path }) => isCode(path)) && !hasCriteria && !saysEnough) return 'criteria';
  return scoreBead(bead).findings.some(({ word, field }) => word && field === 'title')
    ? 'wording'
    : undefined;
}

/** A call needs a module to come from: the one source file that the task names, or else those of the spec. */
function withModule(check: CheckDraft, task: Task, { spec, codebase }: Project): CheckDraft[] {
  if (check.kind === 'http') return spec.service || spec.base_url ? [check] : [];
  if (check.kind !== 'call') return [check];
  const [source, ...others] = sourcesOf(task);
  if (!source) return spec.imports ? [check] : [];
  const loadable =
    codebase.language === 'python' ? /\.py$/ : /tsx/.test(spec.runner ?? '') ? /\.[cm]?[jt]s$/ : /\.[cm]?js$/;
  const canRun =
    ['python', 'javascript', 'typescript'].includes(spec.codebase.language) && task.kit?.cwd === undefined;
  const isSure = others.length === 0 && source.state !== 'unplaced' && loadable.test(source.path);
  return canRun && isSure ? [{ ...check, imports: [`./${source.path}`] }] : [];
}

function examplesOf(task: Task, project: Project): CheckDraft[] {
  const stated = statedExamples([task.bead.what, ...task.bead.done_when]);
  return stated.flatMap((check) => withModule(check, task, project));
}

function testCriterion(bead: Revision, file: string): string {
  const subject = statedCriteria(bead).length > 0 ? 'each of the other criteria' : 'what this bead adds';
  return `${code(file)} has a test for ${subject}, which fails without the change`;
}

const isRunInBrowser = (text: string, { runner, manifest }: TestKit) =>
  IN_BROWSER.test(text) && runner !== 'playwright' && manifest?.endsWith('package.json');

export function forTests(task: Task, project: Project): Proposal {
  const { bead, kit } = task;
  const isNamed = testsOf(task).length > 0;
  const isVague = NOT_A_TEST_FILE.test(bead.title) || (/^test /i.test(bead.title) && !isConcrete(bead.title));
  if (!isNamed && isVague) return { lacks: 'proof' };
  const byName = task.files.some(({ path }) => isCode(path)) ? undefined : byTestName(task, project);
  if (byName || !kit) return byName ?? { lacks: 'runner' };
  const paths = testsOf(task).map(({ path }) => path);
  if (isRunInBrowser([bead.title, ...paths].join(' '), kit)) return { lacks: 'proof' };
  if (isNamed && namedTests(kit, task).length === 0) return { lacks: 'proof' };
  const file = ownTestFile(kit, task, project);
  const checks = runningTests(kit, file, project);
  if (checks.length === 0) return { lacks: 'proof' };
  return { edit: { checks, files: [file.path] }, reason: 'its tests run' };
}

const capital = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

/** Go and Cargo find a test by its name anywhere in a project, so the agent may choose the package. */
function namedRun(task: Task, { codebase }: Project, words: string[]) {
  const { kit, noKit, files } = task;
  if (kit?.runner === 'go' && !files.some(({ path }) => isCode(path) && path.includes('/'))) {
    const name = `Test${words.map(capital).join('')}`;
    const run = running(`go test ./... -run ${name}`, kit.cwd);
    return { name, run, rule: `The names of the new tests start with ${code(name)}` };
  }
  if (codebase.test_runner !== 'cargo' || !codebase.workspaces || noKit?.needs !== 'package')
    return undefined;
  const name = words.join('_');
  const run = running(`cargo test --workspace ${name}::`);
  return { name, run, rule: `The new tests are in a module named ${code(name)}` };
}

/** For a task that does not say which package it belongs in. */
function byTestName(task: Task, project: Project): Proposal | undefined {
  const own = titleWords(task.bead).slice(0, 3);
  const choices = [own, ['bead', ...wordsOf(task.bead.id)]].filter(
    (words) => words.length > 1 && /^[a-z]/.test(words.join('')),
  );
  const runs = choices.flatMap((words) => namedRun(task, project, words) ?? []);
  const named = runs.find(({ name }) => !project.taken.has(name));
  if (!named) return undefined;
  project.taken.add(named.name);
  const done_when = [`${named.rule}, and they fail without the code that they test`];
  return { edit: { checks: [named.run], done_when }, reason: 'its own tests pass' };
}

/** `written` holds the checks of the earlier beads that write this one's tests. */
export function forBehavior(task: Task, project: Project, written: readonly CheckDraft[]): Proposal {
  const { bead, kit } = task;
  const examples = examplesOf(task, project);
  if (written.length > 0) {
    const checks = [...examples, ...written, ...newSources(task)];
    return { edit: { checks }, reason: 'the tests that were written for it pass' };
  }
  const byExamples = { edit: { checks: examples }, reason: 'it states its own example' };
  const isCovered = examples.length > 0 && examples.length >= statedCriteria(bead).length;
  const gap = gapIn(task);
  if (isCovered || (examples.length > 0 && (gap || !kit))) return byExamples;
  if (gap) return { lacks: gap };
  const byName = sourcesOf(task).length === 0 || !kit ? byTestName(task, project) : undefined;
  if (byName || !kit) return byName ?? { lacks: 'runner' };
  const file = ownTestFile(kit, task, project);
  const tests = isRunInBrowser(file.path, kit) ? [] : runningTests(kit, file, project);
  if (tests.length === 0) return examples.length > 0 ? byExamples : { lacks: 'proof' };
  const checks = [...examples, ...tests, ...newSources(task)];
  const edit = { checks, files: [file.path], done_when: [testCriterion(bead, file.path)] };
  return { edit, reason: 'its own test file passes' };
}
