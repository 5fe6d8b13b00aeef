// Drives the CLI in a project's clone, and plans the one bead that a commit stands for.
import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const SESSION = 'replay';

export function withTime(job) {
  const began = performance.now();
  const result = job();
  return [result, Math.round(performance.now() - began)];
}

/** Runs the CLI with --json. It throws if the exit is not one of those expected. */
export function runCli(cli, clone, args, exits = [0]) {
  const options = { cwd: clone.dir, env: clone.env, encoding: 'utf8', maxBuffer: 2 ** 30 };
  const { status, stdout, stderr } = spawnSync(process.execPath, [cli, ...args, '--json'], options);
  if (!exits.includes(status)) throw new Error(`intent ${args[0]} exited ${status}: ${stdout}${stderr}`);
  return JSON.parse(stdout).data;
}

/** Makes the bead, waives the gate if need be, and commits the plan as a user would. */
export function planBead(cli, clone, project, behavior) {
  const { test_command, codebase, auditor } = project;
  const spec = { goal: behavior.name, test_command, codebase, behaviors: [behavior] };
  const text = `package intent\n\nversion: 1\nspec: "${SESSION}": ${JSON.stringify(spec, null, 2)}\n`;
  rmSync(join(clone.dir, '.intent'), { recursive: true, force: true });
  mkdirSync(join(clone.dir, '.intent'), { recursive: true });
  writeFileSync(join(clone.dir, '.intent', `session-${SESSION}.cue`), text);
  if (auditor) {
    const config = { auditor: 'reader', agents: { reader: { command: auditor } } };
    writeFileSync(join(clone.dir, '.intent', 'config.yaml'), JSON.stringify(config));
  }

  const [bead] = runCli(cli, clone, ['beads', SESSION]).beads;
  if (bead.gated) runCli(cli, clone, ['bead', 'waive', bead.id, '--reason', 'It is made from a commit']);
  clone.git('add', '.intent');
  clone.git('commit', '--quiet', '--no-verify', '--no-gpg-sign', '-m', 'Plan the work');
  return bead;
}
