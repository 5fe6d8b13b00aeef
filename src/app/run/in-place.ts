import { join } from 'node:path';
import { findRepository } from '../../adapters/git/git.js';
import { type FileChange, pathList, Tree } from '../../adapters/git/tree.js';
import { RuleFiles } from '../../adapters/store/rule-files.js';
import { type Journal, localFolder, Transcript } from '../../adapters/store/run-files.js';
import type { Workspace } from '../../adapters/store/workspace.js';
import type { Context } from '../../domain/context.js';
import { isRunnerSettings, isTestFile } from '../../domain/proof/file-roles.js';
import { finishedIn } from '../../domain/proof/terms.js';
import type { AttemptOrder, AttemptResult, Outcome } from '../../domain/shapes/attempt.js';
import { isCompleted } from '../../domain/state.js';
import { oneLine, unique } from '../../domain/text.js';
import { reload, type Session } from '../session.js';
import { performAttempt } from './attempt.js';
import { commitMessage, type Executor, type Landing, type Site } from './site.js';

/** One bead at a time, in the user's own folder. */
export class InPlace implements Executor, Site {
  readonly isolated = false;
  /** The last attempts' work, until it passes: the files that they changed, and snapshots from before and after. */
  private unfinished?: { id: string; paths: string[]; before: string; after: string };

  private constructor(
    private readonly ctx: Context,
    private readonly workspace: Workspace,
    private readonly journal: Journal,
    private readonly tree: Tree,
    private readonly commits: boolean,
    private readonly state: () => Session,
  ) {}

  static async open(ctx: Context, session: Session, journal: Journal): Promise<InPlace> {
    const { workspace } = session;
    const folder = localFolder(workspace, 'run');
    const own = await findRepository(workspace.root, ctx.env);
    const repository = own ?? (await Tree.standIn(workspace.root, join(folder, 'snapshots'), ctx.env));
    const tree = await Tree.open(repository, join(folder, 'index'), ['**/.intent/**']);
    return new InPlace(ctx, workspace, journal, tree, own !== undefined, () => reload(ctx, session));
  }

  capacity = () => 1;
  base = async () => undefined;
  current = async () => this.workspace.root;

  async perform(order: AttemptOrder): Promise<AttemptResult> {
    const { workspace, journal, tree } = this;
    const { id } = order.bead;
    const fault = await this.recover(order);
    if (fault) return { agent: 'agent', routes: [], questions: [], fault };
    if (this.unfinished?.id !== id) await this.setAside();
    const head = await this.head();
    let [usersOwn, start] = [new Set<string>(), ''];
    const { result, changes } = await performAttempt(this.ctx, order, {
      ...{ root: workspace.root, intentDir: workspace.dir, tree, workspace },
      unfinished: journal.of(id).changed,
      finished: () => finishedIn(this.state()),
      transcript: new Transcript(workspace, order.token),
      rules: new RuleFiles(workspace, order.session),
      begin: async (before) => {
        usersOwn = await this.uncommitted(before);
        journal.note(id, { before });
        start = before;
        const { carry, changed = [] } = journal.of(id);
        const apply = ['apply', '--whitespace=nowarn'];
        const resumed = carry && (await tree.repository.git.attempt(apply, Buffer.from(carry, 'base64'))).ok;
        return resumed || changed.length > 0;
      },
    });
    if (!changes) return result;
    const { changed = [], added = [] } = journal.of(id);
    const paths = changes.map(({ path }) => path);
    if (result.findings?.evidence?.kind === 'tampered')
      await this.uncommit(head, result.findings.evidence.files);
    const { before = start, paths: earlier = [] } = this.unfinished ?? {};
    // What an agent has committed is not the runner's to take out of the files.
    this.unfinished =
      head === (await this.head())
        ? { id, before, paths: unique([...earlier, ...paths]), after: await tree.snapshot() }
        : undefined;
    const mixed = paths.filter((path) => usersOwn.has(path));
    journal.note(id, {
      before: undefined,
      changed: unique([...changed, ...paths.filter((path) => !usersOwn.has(path))]),
      added: unique([...added, ...changes.flatMap(({ path, status }) => (status === 'added' ? path : []))]),
    });
    if (mixed.length > 0)
      this.ctx.progress(
        `! ${id}: left uncommitted, as they held your own changes: ${oneLine(mixed.join(', '))}`,
      );
    return result;
  }

  async land(order: AttemptOrder, result: AttemptResult): Promise<Landing> {
    const { changed = [] } = this.journal.of(order.bead.id);
    this.unfinished = undefined;
    return {
      outcome: result.findings as Outcome,
      commit: this.commits ? await this.commit(order, changed) : '',
    };
  }

  private head = async () => (this.commits ? this.tree.repository.git.text(['rev-parse', 'HEAD']) : '');

  /** Takes a bead's unfinished work out of the files until its next attempt, so that no other bead builds on it. */
  private async setAside(): Promise<void> {
    const { tree, journal, unfinished } = this;
    this.unfinished = undefined;
    if (!unfinished || isCompleted(this.state(), unfinished.id)) return;
    const { id, paths, before, after } = unfinished;
    const editedSince = (await tree.changes(after, await tree.snapshot())).map(({ path }) => path);
    const isOwn = (path: string) => paths.includes(path) && !editedSince.includes(path);
    const changes = (await tree.changes(before, after)).filter(({ path }) => isOwn(path));
    if (changes.length === 0) return;
    const carry = (await tree.patch(before, await tree.graft(before, changes))).toString('base64');
    journal.note(id, { carry, changed: journal.of(id).changed?.filter((path) => !isOwn(path)) });
    await tree.put(changes, 'before');
    this.ctx.progress(`› ${id}: its unfinished work is set aside until its next attempt`);
  }

  /** Takes back the commits since `head` if they hold a refused edit. The files stay as they are. */
  private async uncommit(head: string, refused: readonly string[]): Promise<void> {
    const now = await this.head();
    const changes = await this.tree.changes(head, now);
    if (changes.some(({ path }) => refused.includes(path)))
      await this.moveHead(now, head, changes, 'refused');
  }

  /** Moves the branch, and the user's index for these files only. */
  private async moveHead(from: string, to: string, changes: FileChange[], why: string): Promise<void> {
    const { git } = this.tree.repository;
    await git.text(['update-ref', '-m', `intent: ${why}`, 'HEAD', to, from]);
    const reset = ['reset', '-q', '--pathspec-from-file=-', '--pathspec-file-nul'];
    await git.with({ GIT_LITERAL_PATHSPECS: '1' }).text(reset, pathList(changes));
  }

  private async commit(order: AttemptOrder, paths: string[]): Promise<string> {
    const { tree } = this;
    const { git } = tree.repository;
    const head = await this.head();
    const changes = (await tree.changes(head, await tree.snapshot())).filter(({ path }) =>
      paths.includes(path),
    );
    if (changes.length === 0) return head;
    const commit = await git.commit(await tree.graft(head, changes), head, commitMessage(order));
    await this.moveHead(head, commit, changes, order.bead.id);
    return commit;
  }

  /** The files that differ from the last commit through no attempt's doing. */
  private async uncommitted(snapshot: string): Promise<Set<string>> {
    const left = new Set(this.journal.all().flatMap(([, notes]) => notes.changed ?? []));
    const dirty = this.commits ? await this.tree.changes('HEAD', snapshot) : [];
    return new Set(dirty.map(({ path }) => path).filter((path) => !left.has(path)));
  }

  /**
   * After a killed run nobody knows who changed what. New files and the bead's own count as the agent's.
   * An edit to a test is neither undone nor passed over: a person must see it first.
   */
  private async recover(order: AttemptOrder): Promise<AttemptResult['fault']> {
    const { tree, journal } = this;
    const { id, files } = order.bead;
    const { before, changed = [], added = [] } = journal.of(id);
    if (!before) return undefined;
    const usersOwn = await this.uncommitted(before);
    const changes = await tree.changes(before, await tree.snapshot());
    const agents = changes.filter(
      ({ path, status }) => (status === 'added' || files.includes(path)) && !usersOwn.has(path),
    );
    journal.note(id, { before: undefined, changed: unique([...changed, ...agents.map(({ path }) => path)]) });
    const edited = changes
      .filter(({ path, status }) => status !== 'added' && !added.includes(path))
      .map(({ path }) => path)
      .filter((path) => isTestFile(path) || isRunnerSettings(path))
      .join(', ');
    const fix = 'Look at the change, undo it if it is not yours, and run the same command.';
    return edited
      ? {
          code: 'tests_changed',
          message: `${edited} changed during or after the killed attempt at ${id}.`,
          fix,
        }
      : undefined;
  }
}
