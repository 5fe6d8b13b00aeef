import fc from 'fast-check';
import { expect, test } from 'vitest';
import { beadFold, draftRevision } from '../../src/domain/store/bead-log.js';
import { renderBrief } from '../../src/domain/brief/index.js';
import { toCheck } from '../../src/domain/checks/index.js';
import { decisionFold } from '../../src/domain/store/decision-log.js';
import { withSignature } from '../../src/domain/failure/signature.js';
import { feedbackFold } from '../../src/domain/store/feedback-log.js';
import { scoreBead } from '../../src/domain/quality/index.js';
import { planRegeneration } from '../../src/domain/regenerate/index.js';
import { draftReport } from '../../src/domain/beads/report.js';
import { STRATEGIES } from '../../src/domain/shapes/bead.js';
import { FAILURE_KINDS } from '../../src/domain/shapes/evidence.js';
import { revisionsOf, statusOf } from '../../src/domain/beads/state.js';

const codebase = { language: 'javascript', framework: 'none' };
const spec = { goal: 'Slugs', behaviors: [], notes: [], codebase: { ...codebase, test_runner: 'node:test' } };
const by = { actor: 'agent', now: new Date(0), at: '', commit: '' };

const beadAt = (n) => ({
  id: `B-${n}`,
  title: `Rule ${n}`,
  what: `Apply rule ${n}`,
  why: '',
  goal: 'Slugs',
  codebase,
  checks: [toCheck({ kind: 'command', run: `node slug.js "A ${n}"`, expect: { stdout: `a-${n}` } })],
  files: ['slug.js'],
  must_not: ['Add a dependency'],
  edge_cases: ['Accents'],
  done_when: [],
  input_example: '',
  output_example: '',
  must_return: [],
  effort: '10min',
  priority: 2,
  requires: n === 3 ? ['B-2'] : [],
  origin: { kind: 'spec' },
});

/** A session of four beads, folded in memory as the store would fold it. */
function session() {
  const state = {
    name: 'b',
    heads: {},
    tracks: {},
    decisions: decisionFold.empty(),
    now: by.now,
    threshold: 80,
  };
  const reports = [];
  let minted = 0;
  function mint() {
    const id = `B-N${minted}`;
    minted += 1;
    return id;
  }
  const store = (bead) => beadFold.apply(state.heads, draftRevision(state.heads, { bead }, by));
  [0, 1, 2, 3].map(beadAt).forEach(store);
  return {
    state,
    report({ n, result, evidence, reason, blocker }) {
      const { bead } = state.heads[`B-${n}`];
      const { id, role, run } = bead.checks[0];
      const checks = [{ id, role, command: run, passed: false, expected: `a-${n}`, actual: reason }];
      const findings = {
        success: { verified: true },
        failed: { evidence, checks },
        blocked: { blocked_by: { type: 'bead', details: `B-${blocker}`, unblocks_when: '' } },
      }[result];
      const entry = { ...draftReport(bead, { result, reason, ...findings }, by), key: `K${reports.length}` };
      reports.push({ ...entry.record, key: entry.key });
      feedbackFold.apply(state.tracks, entry);
    },
    plan: (strategy) =>
      planRegeneration({
        state,
        spec,
        strategy,
        files: ['slug.js'],
        mint,
        reportsOf: (id) => reports.filter(({ bead_id }) => bead_id === id).slice(-5),
      }),
    apply: (plan) => [...plan.created, ...plan.revised.map(({ after }) => after)].forEach(store),
  };
}

const text = fc.oneof(
  fc.string({ unit: 'grapheme', maxLength: 30 }),
  fc.constantFrom('TBD', 'works properly, etc.', '`\n# Heading', 'long '.repeat(100), 'a-0'),
);
const failedTest = fc.record({
  name: text,
  file: fc.constant('test/a.test.js'),
  expected: text,
  actual: text,
});
const evidence = fc
  .record({
    kind: fc.constantFrom(...FAILURE_KINDS),
    message: text,
    tool: fc.constant('node:test'),
    subject: fc.constantFrom(undefined, './words.js', 'left-pad'),
    tests: fc.array(failedTest, { maxLength: 4 }),
    files: fc.subarray(['slug.js', 'test/a.test.js']),
  })
  .map(withSignature);
const place = fc.nat(3);
const result = fc.constantFrom('failed', 'failed', 'blocked', 'success', 'skipped');
const event = fc.record({ n: place, blocker: place, result, evidence, reason: text });
const strategy = fc.constantFrom('auto', ...STRATEGIES);

function requiresItself(state, { id, requires }) {
  const reached = new Set(requires);
  for (const at of reached) for (const next of state.heads[at].bead.requires) reached.add(next);
  return reached.has(id);
}

test('only failed and blocked beads change, never for the worse, and only once', () => {
  const rounds = fc.array(fc.tuple(fc.array(event, { maxLength: 4 }), strategy), { maxLength: 6 });
  let revisions = 0;
  const property = fc.property(rounds, (all) => {
    const { state, report, plan, apply } = session();
    for (const [events, chosen] of all) {
      events.forEach(report);
      const was = JSON.stringify(state);
      const planned = plan(chosen);
      expect(JSON.stringify(state)).toBe(was);
      for (const { before, after } of planned.revised) {
        revisions++;
        expect(['failed', 'blocked']).toContain(statusOf(state, before));
        for (const field of ['checks', 'requires'])
          expect(after[field].slice(0, before[field].length)).toEqual(before[field]);
        expect([after.must_not[0], after.edge_cases[0]]).toEqual(['Add a dependency', 'Accents']);
        expect(scoreBead(after).overall).toBeGreaterThanOrEqual(scoreBead(before).overall);
        // No expected value is invented: a new check is another bead's own.
        const stated = revisionsOf(state).map(({ checks }) => checks[0].expect);
        for (const check of after.checks) expect(stated).toContainEqual(check.expect);
      }
      apply(planned);
      expect(revisionsOf(state).filter((bead) => requiresItself(state, bead))).toEqual([]);
      expect(plan(chosen)).toMatchObject({ revised: [], created: [] });
    }
  });
  fc.assert(property, { seed: 2, numRuns: 150 });
  expect(revisions).toBeGreaterThan(100);
});

test('the brief stays bounded after 50 rounds', () => {
  const failures = fc.array(fc.tuple(evidence, text), { minLength: 50, maxLength: 50 });
  const property = fc.property(failures, strategy, (all, chosen) => {
    const { state, report, plan, apply } = session();
    for (const [round, [found, reason]] of all.entries()) {
      report({ n: 0, result: 'failed', reason, evidence: { ...found, signature: `s${round}` } });
      apply(plan(chosen));
    }
    const { bead } = state.heads['B-0'];
    expect(bead.revision).toBe(51);
    expect(renderBrief(state, bead, spec).length).toBeLessThan(16_000);
  });
  fc.assert(property, { seed: 2, numRuns: 10 });
});
