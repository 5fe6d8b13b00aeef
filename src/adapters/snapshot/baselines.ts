import { rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { AuditAnswer } from '../../domain/shapes/audit.js';
import { CheckSummary } from '../../domain/shapes/check-summary.js';
import { Name, Text, Texts } from '../../domain/shapes/common.js';
import { Attempt } from '../../domain/shapes/feedback.js';
import { Kind } from '../../domain/shapes/spec.js';
import { digest } from '../../domain/text.js';
import { listNamesOrThrow } from '../files/list.js';
import { readLocal, writeLocal } from '../store/local-files.js';

const DAY_MS = 86_400_000;
const KEPT_DAYS = 30;
const KEPT_RESULTS = 100;

/** Where a bead's work started from. */
const WorkStart = v.object({
  session: Name,
  id: Name,
  tree: Name,
  /** The commit that was checked out. It is empty outside git. */
  head: Text,
  at: Name,
  /**
   * What recorded the start. In a `run`, only the agent can have changed the files since. With a `report`
   * there was no claim, so anyone may have.
   */
  by: v.picklist(['run', 'claim', 'report']),
  /** True once the work has been reported. This record is then kept only because the work was doubted. */
  reported: v.optional(v.boolean()),
  ignored: v.optional(Texts),
  /** The bead's kind, the guards and whether there was an auditor, as of the start of the work. */
  kind: Kind,
  guards: Texts,
  audited: v.optional(v.boolean()),
});

const LastVerified = v.object({ session: Name, id: Name, tree: Name, at: Name });
/** By the digest of each check. */
const CheckSummaries = v.record(v.string(), CheckSummary);

export type WorkStart = v.InferOutput<typeof WorkStart>;
export type LastVerified = v.InferOutput<typeof LastVerified>;
export type CheckSummaries = v.InferOutput<typeof CheckSummaries>;

type BeadKey = Pick<WorkStart, 'session' | 'id'>;

/** The paths in a folder. An unreadable folder throws, since overlooking a claim would change a verdict. */
const pathsIn = (folder: string) => listNamesOrThrow(folder).map((name) => join(folder, name));

const changedAt = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/**
 * What one checkout remembers between a claim and a verdict. If it is lost, verdicts are slower and less
 * exact, but no record is lost.
 */
export class BaselineStore {
  constructor(private readonly folder: string) {}

  startOf = (bead: BeadKey): WorkStart | undefined => readLocal(this.startPath(bead), WorkStart);

  starts = (): WorkStart[] =>
    pathsIn(join(this.folder, 'starts')).flatMap((path) => readLocal(path, WorkStart) ?? []);

  noteStart = (start: WorkStart) => writeLocal(this.startPath(start), start);

  forgetStart = (bead: BeadKey) => rmSync(this.startPath(bead), { force: true });

  lastVerified = (): LastVerified | undefined => readLocal(join(this.folder, 'verified.json'), LastVerified);

  noteVerified = (verified: LastVerified) => writeLocal(join(this.folder, 'verified.json'), verified);

  summariesOn = (tree: string): CheckSummaries => readLocal(this.resultsPath(tree), CheckSummaries) ?? {};

  saveSummaries(tree: string, summaries: CheckSummaries): void {
    writeLocal(this.resultsPath(tree), { ...this.summariesOn(tree), ...summaries });
  }

  /** The attempt that regeneration reconstructed for a report that took no snapshot. */
  attemptOf = (report: string): Attempt | undefined => readLocal(this.attemptPath(report), Attempt);

  noteAttempt = (report: string, attempt: Attempt) => writeLocal(this.attemptPath(report), attempt);

  /** What the auditor answered. `key` is a digest of the auditor, the task and the files. */
  auditOf = (key: string): AuditAnswer | undefined => readLocal(this.auditPath(key), AuditAnswer);

  noteAudit = (key: string, answer: AuditAnswer) => writeLocal(this.auditPath(key), answer);

  /** Once a day, drops all but the latest results, and whatever has not been used for a month. */
  prune(): void {
    const stamp = join(this.folder, 'pruned');
    const now = new Date();
    if (now.getTime() - changedAt(stamp) < DAY_MS) return;
    writeFileSync(stamp, '');
    utimesSync(stamp, now, now);
    const results = pathsIn(join(this.folder, 'results')).sort((a, b) => changedAt(b) - changedAt(a));
    const objects = pathsIn(join(this.folder, 'objects')).flatMap(pathsIn);
    const old = [
      ...objects,
      ...['starts', 'attempts', 'audits'].flatMap((name) => pathsIn(join(this.folder, name))),
    ].filter((path) => now.getTime() - changedAt(path) > KEPT_DAYS * DAY_MS);
    for (const path of [...results.slice(KEPT_RESULTS), ...old]) rmSync(path, { force: true });
  }

  private startPath = ({ session, id }: BeadKey) =>
    join(this.folder, 'starts', `${digest([session, id])}.json`);

  private attemptPath = (report: string) => join(this.folder, 'attempts', `${digest(report)}.json`);

  private auditPath = (key: string) => join(this.folder, 'audits', `${key}.json`);

  /**
   * The path includes intent's version. Another version may name the same tests differently, and they would
   * then seem to have been removed.
   */
  private resultsPath = (tree: string) => join(this.folder, 'results', `${tree}-${INTENT_VERSION}.json`);
}
