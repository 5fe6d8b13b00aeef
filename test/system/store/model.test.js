import fc from 'fast-check';
import { test, expect } from 'vitest';
import { idOf, plannedProject } from '../../support/run.js';
import { project } from '../../support/project.js';
import { cpSync } from 'node:fs';

// The model: three beads, each with a status, whether its file is written, and its reports.
const RULES = {
  work(bead, p) {
    bead.written = !bead.written;
    p.write({ [`${bead.id}.txt`]: bead.written ? 'ok' : 'no' });
  },
  claim(bead) {
    const free = bead.status !== 'completed' && !bead.claimed;
    bead.claimed ||= free;
    bead.agents += 1;
    return [
      ['bead-status', bead.id, '--status', 'in_progress', '--as', `agent-${bead.agents}`],
      free ? 0 : 2,
    ];
  },
  success: (bead) => report(bead, 'success', bead.written ? 'success' : 'failed'),
  failed: (bead) => report(bead, 'failed'),
  blocked: (bead) => report(bead, 'blocked'),
  skipped: (bead) => report(bead, 'skipped'),
  release(bead) {
    if (bead.status !== 'completed') Object.assign(bead, { status: 'pending', claimed: false });
    return [['bead', 'release', bead.id], bead.status === 'completed' ? 2 : 0];
  },
  reword(bead) {
    bead.revision += 1;
    return [['bead', 'edit', bead.id, '--what', `Wording ${bead.revision}`], 0];
  },
  verify(_bead, _p, beads) {
    const broken = beads.filter(({ status, written }) => status === 'completed' && !written);
    for (const bead of broken) report(bead, 'failed');
    return [['verify', 'demo'], broken.length > 0 ? 1 : 0];
  },
};

function report(bead, said, result = said) {
  Object.assign(bead, { status: result === 'success' ? 'completed' : result, claimed: false });
  bead.reports.push(result);
  return [['bead-status', bead.id, '--status', said], result === said ? 0 : 1];
}

test('random commands leave the state that a simple model predicts', async () => {
  const template = await plannedProject(3);
  const step = fc.tuple(fc.constantFrom(...Object.keys(RULES), 'work', 'success'), fc.nat(2));
  const property = fc.asyncProperty(fc.array(step, { minLength: 15, maxLength: 25 }), async (steps) => {
    const p = project();
    cpSync(template.path('.intent'), p.path('.intent'), { recursive: true });
    const beads = [1, 2, 3].map((number) => ({
      id: idOf(number),
      status: 'pending',
      revision: 1,
      agents: 0,
      reports: [],
    }));
    for (const [rule, index] of steps) {
      const [args, exit] = RULES[rule](beads[index], p, beads) ?? [];
      if (args) expect((await p.run(args)).exit, args.join(' ')).toBe(exit);
    }
    for (const { id, status, claimed, revision, reports } of beads) {
      const feedback = reports.map((result) => ({ result }));
      expect(await p.ok(['history', id])).toMatchObject({
        bead: { status: claimed ? 'in_progress' : status, revision },
        feedback,
      });
    }
    const ready = beads.find(({ status, claimed }) => !claimed && ['pending', 'failed'].includes(status));
    expect((await p.ok(['next'])).bead?.id).toBe(ready?.id);
  });
  await fc.assert(property, { numRuns: 10, endOnFailure: true });
});
