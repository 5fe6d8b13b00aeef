import type { Check, CheckDraft, Role } from '../shapes/check.js';
import type { Spec } from '../shapes/spec.js';
import { canonical, code, digest, shortList } from '../text.js';
import { describeSight, describeStep } from './browser-wording.js';

/**
 * Gives a draft its id and role. The id is a hash of what the check does, so the same check has the same id
 * on every branch.
 */
export function toCheck(draft: CheckDraft, role: Role = 'main'): Check {
  const { id, role: given, ...body } = draft;
  return { id: id ?? `c-${checkDigest(draft).slice(0, 6)}`, role: given ?? role, ...body };
}

/** A hash of what a check does. It ignores the id, the role, and the `hidden` and `from_agent` flags. */
export function checkDigest(check: CheckDraft): string {
  const { id, role, hidden, from_agent, ...body } = check;
  return digest(body);
}

export function checksDigest(checks: readonly Check[]): string {
  return digest(checks.map(checkDigest).sort());
}

/** Adds the checks that the list does not hold yet. */
export function withChecks(checks: readonly Check[], more: readonly Check[]): Check[] {
  const all = new Map<string, Check>();
  const ids = new Set<string>();
  for (const check of [...checks, ...more]) {
    const body = checkDigest(check);
    if (all.has(body)) continue;
    const id = ids.has(check.id) ? `${check.id}-${body.slice(0, 4)}` : check.id;
    ids.add(id);
    all.set(body, { ...check, id });
  }
  return [...all.values()];
}

/** The checks in `before` that `after` drops or changes. */
export function lostChecks(before: readonly Check[], after: readonly Check[]): Check[] {
  const kept = new Set(after.map(checkDigest));
  return before.filter((check) => !kept.has(checkDigest(check)));
}

/** True for a check that talks to the spec's service, or else to its `base_url`. */
export const callsServer = ({ kind }: Pick<CheckDraft, 'kind'>) => kind === 'http' || kind === 'browser';

/** True for a file check that names one file or folder, and not any that match its patterns. */
export function namesPath<T extends CheckDraft>(check: T): check is T & { kind: 'file' } {
  return check.kind === 'file' && !check.expect.matching;
}

/** False for a check that only looks at files. A `tests` check runs code once it is turned into commands. */
export const runsCode = ({ kind }: Pick<CheckDraft, 'kind'>) => kind !== 'file' && kind !== 'tests';

/** True for a check that runs whichever tests the work on its own bead writes. */
export const asksForOwnTests = (check: CheckDraft) => check.kind === 'tests' && check.of === undefined;

/** True for a check that finds the bead's files for itself, once the work is done. */
export const findsItsFiles = (check: CheckDraft) =>
  check.kind === 'tests' || (check.kind === 'file' && !namesPath(check));

/** The ids or keys of the beads whose tests these checks run. */
export const beadsNamedBy = (checks: readonly CheckDraft[]): string[] =>
  checks.flatMap((check) => (check.kind === 'tests' ? (check.of ?? []) : []));

/** A bead's checks in the form in which another bead runs them. Its own tests are then named by its id. */
export function lentChecks({ id, checks }: { id: string; checks: readonly Check[] }): Check[] {
  return checks.map((check) => (asksForOwnTests(check) ? { ...check, of: [id] } : check));
}

/** The `imports` of the first call check that has its own, if any does. */
export function importsOfCalls(checks: readonly CheckDraft[]): string[] | undefined {
  return checks.map((check) => (check.kind === 'call' ? check.imports : undefined)).find(Boolean);
}

/** The imports that a call check runs with, and whose they are. A check's own take the place of the spec's. */
export function importsInUse(
  check: CheckDraft | undefined,
  spec: Pick<Spec, 'imports'>,
): { owner: 'check' | 'spec'; imports: string[] } {
  if (check?.kind === 'call' && check.imports) return { owner: 'check', imports: check.imports };
  return { owner: 'spec', imports: spec.imports ?? [] };
}

/** The check with these imports, if it is a call that has none of its own. */
export function withImports<T extends CheckDraft>(check: T, imports: string[] | undefined): T {
  return check.kind === 'call' && imports && !check.imports ? { ...check, imports } : check;
}

const MOST_NAMED = 8;

const bodyText = (body: unknown) => (typeof body === 'string' ? body : canonical(body));

function describeMatching(folder: string, patterns: readonly string[]): string {
  const where = folder === '.' ? '' : ` in ${folder}`;
  return `a file${where} like ${shortList(patterns, MOST_NAMED)}`;
}

/** What a check runs, as a person would write it. */
export function describeAction(check: CheckDraft): string {
  switch (check.kind) {
    case 'command':
      return check.run;
    case 'call':
      return check.call;
    case 'file':
      return check.expect.matching ? describeMatching(check.path, check.expect.matching) : check.path;
    case 'http':
      return check.steps
        .map(
          (step) => `${step.method} ${step.path}${step.body === undefined ? '' : ` ${bodyText(step.body)}`}`,
        )
        .join(' then ');
    case 'browser':
      return check.steps.map(describeStep).join(', ');
    case 'tests':
      return check.of ? `the tests of ${shortList(check.of, MOST_NAMED)}` : 'the new tests';
  }
}

/** What a check expects, as a phrase such as `prints "a-b"`. */
export function describeExpectation(check: CheckDraft): string {
  const holding = (lead: string, parts: string[] = []) =>
    parts.map((part) => `${lead} ${JSON.stringify(part)}`);
  switch (check.kind) {
    case 'command': {
      const { exit = 0, stdout, stdout_contains, stderr_contains } = check.expect;
      return [
        ...(stdout === undefined ? [] : [`prints ${JSON.stringify(stdout)}`]),
        ...holding('prints text containing', stdout_contains),
        ...holding('writes to stderr', stderr_contains),
        `exits ${exit}`,
      ].join(' and ');
    }
    case 'call':
      if (check.expect.raises) return `raises ${check.expect.raises}`;
      return check.expect.value === undefined ? 'raises nothing' : `returns ${check.expect.value}`;
    case 'file':
      if (check.expect.exists === false) return 'does not exist';
      return [
        check.expect.changed ? 'is changed by this work' : 'exists',
        ...holding('contains', check.expect.contains),
      ].join(' and ');
    case 'http': {
      const { status, json, body_contains, headers = {} } = check.expect;
      return [
        `answers ${status ?? 'under 400'}`,
        ...(json === undefined ? [] : [`JSON that includes ${canonical(json)}`]),
        ...holding('a body containing', body_contains),
        ...Object.entries(headers).map(([name, value]) => `header ${name}: ${value}`),
      ].join(' with ');
    }
    case 'browser':
      return describeSight(check.expect);
    case 'tests':
      return 'pass';
  }
}

/** A check as a line of `done_when`. */
export function criterionOf(check: Check): string {
  if (asksForOwnTests(check)) return 'This work adds tests of its own, which are run';
  const action = describeAction(check);
  return `${findsItsFiles(check) ? action : code(action)} ${describeExpectation(check)}`;
}
