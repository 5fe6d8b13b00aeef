import type { BeadEdit } from '../edit.js';
import { isConcrete, isPath } from '../quality/finding.js';
import { scoreBead } from '../quality/index.js';
import { ownCriteria, statedCriteria } from '../quality/testability.js';
import { isTestFile } from '../proof/file-roles.js';
import type { Revision } from '../shapes/bead.js';
import type { CheckDraft } from '../shapes/check.js';
import { defaultRunnerCommand } from '../test-command.js';
import { code, unique } from '../text.js';
import { type Hints, isCode, kitFor, MANIFESTS, type TestKit } from './test-kit.js';

const SET_UP =
  /^(?:set ?up|initiali[sz]e|init|bootstrap|scaffold|install|configure)\b|\b(?:project|folder|directory) structure\b/i;
const CHECKPOINT =
  /^(?:final )?checkpoint\b|^(?:ensure|verify|run|confirm|make sure)\b.{0,60}?\b(?:(?:all|the (?:full|whole)) (?:the )?tests?|test suite|everything passes)\b/i;
const NEW_DEPENDENCY =
  /^(?:add|install) `?(@?\w[\w./-]*)`? as an? (?:\w+[ -])?dependency\b|^install `(@?\w[\w./-]*)`/i;
/** A file of these kinds that is named without a folder seldom lies at the root. */
const PLACELESS = /^[^/]+\.(?:png|svg|ico|webp|jpg|s?css|sql)$/;
const NEW_PROJECT = /\b(?:project|package|module|workspace|repo(?:sitory)?)\b/i;
const FILLER = new Set(
  'a an the to for of in on with and or add create implement build write make support'.split(' '),
);
/** These say nothing of what a file is for. */
const GENERIC = /^(?:index|main|mod|lib|app|route|page|utils?|types|__init__)$/;
/** Criteria that most stories of a plan repeat. */
const SHARED_GATE =
  /^(?:all )?(?:type ?check|tests?|lint(?:er|ing)?|build)\w* (?:should |must )?(?:pass|succeed)\w*\.?$/i;
const MOST_FILES = 10;

export interface Project extends Hints {
  exists(path: string): boolean;
  /** The test files that beads' checks already use. A proposal adds its own. */
  taken: Set<string>;
  /** The files that beads' checks already look for. A proposal adds its own. */
  promised: Set<string>;
  /** Where the project has a file that is named without its folder, if in one place only. */
  placeOf(name: string): string | undefined;
  /** The plan, in order. */
  beads: readonly Revision[];
}

/** A check and why it fits, or what is missing to make one. */
export type Proposal =
  { edit: BeadEdit; reason: string } | { lacks: 'runner' | 'criteria' | 'wording' | 'proof' };

const wordsOf = (text: string) =>
  text
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? [];
const subjectOf = (path: string) =>
  wordsOf(path.replace(/^.*\/|\.\w+$/g, ''))
    .filter((word) => !/^(?:tests?|spec)$/.test(word))
    .join();
const running = (run: string, cwd?: string): CheckDraft =>
  cwd ? { kind: 'command', run, cwd, expect: {} } : { kind: 'command', run, expect: {} };
const existing = (path: string): CheckDraft => ({ kind: 'file', path, expect: {} });
const isInside = (path: string) => isPath(path) && !/^(?:[/~]|\w:)|(?:^|\/)\.\.(?:\/|$)|[*<{]/.test(path);

function byFiles(files: string[], project: Project, builds: boolean): Proposal | undefined {
  // A file that is there already, or that an earlier bead makes, proves nothing.
  const fresh = files
    .filter((path) => !project.exists(path) && !project.promised.has(path) && !PLACELESS.test(path))
    .slice(0, MOST_FILES);
  if (fresh.length === 0) return undefined;
  for (const path of fresh) project.promised.add(path);
  const { build_command } = project.codebase;
  const build = builds && build_command ? [running(build_command)] : [];
  const reason = build.length > 0 ? 'its files exist, and the build passes' : 'its files exist';
  return { edit: { checks: [...fresh.map(existing), ...build], files: fresh }, reason };
}

function byTest(kit: TestKit, file: string, bead: Revision, project: Project): Proposal | undefined {
  const run = kit.commandFor(file);
  if (!run) return undefined;
  project.taken.add(file);
  // Go runs a whole package, which passes without the new file.
  const own = kit.runner === 'go' ? [file] : [];
  // A bare file name does not say which folder it is in.
  const sources = bead.files.filter(
    (path) =>
      isInside(path) && isCode(path) && !isTestFile(path) && path.includes('/') && !project.exists(path),
  );
  const checks = [running(run, kit.cwd), ...[...own, ...sources.slice(0, MOST_FILES)].map(existing)];
  const subject = statedCriteria(bead).length > 0 ? 'each of the other criteria' : 'what this bead adds';
  const done_when = [`${code(file)} has a test for ${subject}, which fails without the change`];
  return { edit: { checks, files: [file], done_when }, reason: 'its own test file passes' };
}

function freshTestFile(kit: TestKit, bead: Revision, source: string | undefined, project: Project): string {
  const parts = source?.replace(/\.\w+$/, '').split('/') ?? [];
  const stem = wordsOf(parts.findLast((part) => !GENERIC.test(part) && !/^src$|^[[(]/.test(part)) ?? '');
  const title = wordsOf(bead.title.replace(/`[^`]*`|(?<!\S)[^\s/]+\/\S*/g, '')).filter(
    (word) => !FILLER.has(word),
  );
  const paths = [stem, unique([...stem, ...title]).slice(0, 4), [...stem, ...wordsOf(bead.id)]]
    .filter((words) => /^[a-z]/.test(words[0] ?? ''))
    .map((words) => kit.pathFor(words, source));
  const free = paths.find((path) => !project.exists(path) && !project.taken.has(path));
  return free ?? kit.pathFor(['bead', ...wordsOf(bead.id)], source);
}

/** Tests that are written before their code cannot pass until the beads after them are done. */
function comesFirst(bead: Revision, tests: string[], { beads }: Project): boolean {
  const subjects = tests.map(subjectOf);
  const earlier = beads
    .slice(
      0,
      beads.findIndex(({ id }) => id === bead.id),
    )
    .flatMap(({ files }) => files);
  const written = earlier.some((path) => !isTestFile(path) && subjects.includes(subjectOf(path)));
  return !written && beads.some(({ requires }) => requires.includes(bead.id));
}

/** A checkpoint asks for nothing but the whole suite, over the work before it. */
function bySuite(bead: Revision, { codebase, beads }: Project, kit: TestKit | undefined): Proposal {
  const run = codebase.test_command ?? defaultRunnerCommand(kit?.runner ?? '');
  if (!run) return { lacks: 'runner' };
  const earlier = beads.slice(
    0,
    beads.findIndex(({ id }) => id === bead.id),
  );
  const files = unique(earlier.flatMap((other) => other.files.filter(isCode))).slice(-MOST_FILES);
  const done_when = [`${code(run)} passes with the work of the ${earlier.length} beads before this one`];
  return files.length > 0
    ? { edit: { checks: [running(run)], files, done_when }, reason: 'the whole suite passes' }
    : { lacks: 'proof' };
}

/** A test that the agent writes is only as good as what the bead tells it to test. */
function gapIn(bead: Revision, files: readonly string[]): 'criteria' | 'wording' | undefined {
  if (ownCriteria(bead).length > 0) return undefined;
  if (
    files.length === 0 &&
    !isConcrete(bead.what) &&
    statedCriteria(bead).every((criterion) => SHARED_GATE.test(criterion.trim()))
  )
    return 'criteria';
  return scoreBead(bead).findings.some(({ word, field }) => word && field !== 'what') ? 'wording' : undefined;
}

/** A file that the plan names without a folder is where the project has it, or where its tests go. */
function placed(path: string, project: Project, kit: TestKit | undefined): string {
  if (path.includes('/') || project.exists(path)) return path;
  const folder = kit && isCode(path) && isTestFile(path) ? kit.pathFor(['a']).replace(/[^/]*$/, '') : '';
  return project.placeOf(path) ?? folder + path;
}

/** A check for a bead that has none aimed at it. It holds only a known runner and paths, never a command from the plan. */
export function proposeCheck(bead: Revision, project: Project): Proposal {
  const named = bead.files.filter(isInside).map((path) => path.replace(/^\.\//, ''));
  const kit = kitFor(
    named.toSorted((a, b) => Number(isTestFile(b)) - Number(isTestFile(a))),
    project,
  );
  const files = named.map((path) => placed(path, project, kit));
  const tests = files.filter((path) => isCode(path) && isTestFile(path));
  const sources = files.filter((path) => isCode(path) && !isTestFile(path));
  if (CHECKPOINT.test(bead.title)) return bySuite(bead, project, kit);
  const added = NEW_DEPENDENCY.exec(bead.title)?.slice(1).join('');
  const manifest = files.find((path) => !isCode(path)) ?? MANIFESTS.find((path) => project.exists(path));
  if (added && manifest) {
    const checks: CheckDraft[] = [{ kind: 'file', path: manifest, expect: { contains: [added] } }];
    return { edit: { checks, files: [manifest] }, reason: 'the manifest names the package' };
  }
  const setsUp = SET_UP.test(bead.title);
  const onlyTests = tests.length > 0 && sources.length === 0;
  const isDocument =
    files.length > 0 && !files.some(isCode) && (setsUp || files.every((path) => !path.endsWith('/')));
  if (isDocument || setsUp || (onlyTests && comesFirst(bead, tests, project))) {
    const implied = files.length === 0 && kit?.manifest && NEW_PROJECT.test(bead.title) ? [kit.manifest] : [];
    const proposal = byFiles([...files, ...implied], project, setsUp);
    if (proposal) return proposal;
    if (!files.some(isCode) && (setsUp || statedCriteria(bead).length === 0)) return { lacks: 'proof' };
  }
  const gap = gapIn(bead, [...sources, ...tests]);
  if (gap) return { lacks: gap };
  if (!kit) return { lacks: 'runner' };
  const own = tests.find((path) => !project.exists(path) && !project.taken.has(path));
  const file = own ?? freshTestFile(kit, bead, sources[0], project);
  return byTest(kit, file, bead, project) ?? { lacks: 'proof' };
}
