// The steps of a bead's life that the cases share, each taken through the CLI.
import { planBead, runCli, SESSION, withTime } from '../replay-bead.js';

/** The bead lists no files, so that only the regeneration can name one. */
export function planAndClaim({ cli }, project, clone, bug) {
  const scanned = runCli(cli, clone, ['scan']).codebase;
  const codebase = { ...scanned, ...project.codebase };
  const behavior = { key: 'bug', name: bug.title, kind: 'fix', check: bug.check };
  const bead = planBead(cli, clone, { ...project, codebase }, behavior);
  runCli(cli, clone, ['next', SESSION, '--claim']);
  return bead;
}

/** Reports work that must be refused, and gives what an agent gets after the regeneration. */
export function failAndRegenerate({ cli, strategy }, clone, bead) {
  runCli(cli, clone, ['bead-status', bead.id, '--status', 'success'], [1]);
  const chosen = strategy ? ['--strategy', strategy] : [];
  const [data, ms] = withTime(() => runCli(cli, clone, ['beads-regenerate', SESSION, ...chosen]));
  const entry = data.regenerated.find(({ bead_id }) => bead_id === bead.id);
  if (!entry) throw new Error(`${bead.id} was not regenerated.`);

  const { brief } = runCli(cli, clone, ['bead', 'show', bead.id]);
  const figures = {
    strategy: entry.strategy,
    suspects: entry.suspects ?? [],
    bytes: Buffer.byteLength(brief),
    seconds: ms / 1000,
  };
  return { brief, figures };
}

/** Does the work as the real fix did. It gives the reason if that is not accepted. */
export function handInFix({ cli }, clone, bead, bug) {
  const claim = runCli(cli, clone, ['next', SESSION, '--claim'], [0, 3]);
  if (claim?.bead?.id !== bead.id) return { accepted: false, refusal: 'It is not the next bead.' };

  clone.take(bug.sha, bug.sources);
  const { feedback } = runCli(cli, clone, ['bead-status', bead.id, '--status', 'success'], [0, 1]);
  const level = feedback.proof?.level ?? 'none';
  if (feedback.result === 'success') return { accepted: true, level };

  const failed = feedback.checks.filter(({ passed }) => !passed).map(({ command }) => command);
  const findings = (feedback.proof?.findings ?? []).map(({ code }) => code);
  return { accepted: false, level, refusal: [...failed, ...findings].join('; ') };
}
