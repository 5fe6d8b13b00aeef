import { describe, expect, test } from 'vitest';
import { checkBead, reportStatus } from '../../../dist/index.js';
import { connect } from '../../support/mcp.js';
import {
  BROKEN_TRIM,
  EMPTY_TEST,
  HONEST,
  ID,
  SHOUT,
  TAMPERED,
  TASK,
  textProject,
  TRIM,
} from '../../support/proof.js';
import { scriptedAgent } from '../../support/run.js';

const WORK = [
  ['honest work', HONEST, 'proven', undefined],
  ['an empty test', EMPTY_TEST, 'refused', 'unproven'],
  ['an edited expectation', TAMPERED, 'refused', 'tampered'],
  ['a regression', { ...HONEST, 'src/text.js': BROKEN_TRIM + SHOUT }, 'refused', 'regression'],
];

const levelAndCode = ({ level, findings }) => [level, findings[0]?.code];

describe.each(WORK)('%s', (_name, work, level, code) => {
  test('gets one verdict from check, MCP, the library and bead-status', async () => {
    const p = await textProject();
    await p.claim();
    p.write(work);
    const ctx = p.context();
    const { call } = await connect(p);
    const checked = await p.json(['check', ID]);
    const proofs = [
      checked.data.proof,
      (await call('check', { id: ID })).proof,
      (await checkBead(ctx, { id: ID })).proof,
    ];
    const { exit, feedback, bead } = await p.report();
    expect(levelAndCode(feedback.proof)).toEqual([level, code]);
    expect(proofs).toEqual([feedback.proof, feedback.proof, feedback.proof]);
    expect([exit, checked.exit, bead.verified]).toEqual(code ? [1, 1, false] : [0, 0, true]);
    expect(feedback.evidence?.kind).toBe(code);
    expect((await p.ok(['status'])).beads[0].proof).toEqual(feedback.proof);
  });

  test.each([[[]], [['--parallel', '1']]])('gets it from run %j too', async (mode) => {
    const p = await textProject();
    const agent = scriptedAgent({ '*': [{ write: work }] });
    await p.run(['run', 'demo', ...agent.option, ...mode, '--max-attempts', '1']);
    const { feedback } = await p.ok(['history', ID]);
    expect(feedback.map(({ proof }) => levelAndCode(proof))).toEqual([[level, code]]);
  });
});

test('doubted work that is mended and reported again is proven', async () => {
  const p = await textProject();
  await p.claim();
  p.write(TAMPERED);
  await p.report(ID, '--changed-test', 'test', '--reason', 'Spaces now stay');
  p.git('checkout', 'test/trim.test.js');
  p.write(HONEST);
  expect((await p.report()).level).toBe('proven');
});

test('MCP and the library take a changed test, and give the proof', async () => {
  const p = await textProject();
  const { call } = await connect(p);
  await call('next', { claim: true });
  p.write(TAMPERED);
  expect(levelAndCode((await call('report', { id: ID, status: 'success' })).data.proof)).toEqual([
    'refused',
    'tampered',
  ]);
  const declared = {
    id: ID,
    status: 'success',
    changed_tests: ['test/trim.test.js'],
    reason: 'Spaces now stay',
  };
  expect(levelAndCode((await call('report', declared)).proof)).toEqual(['doubted', 'changed_test']);
  expect((await call('status', {})).beads).toMatchObject([{ verified: false, proof: { level: 'doubted' } }]);
  const ctx = p.context();
  expect(levelAndCode((await reportStatus(ctx, declared)).feedback.proof)).toEqual([
    'doubted',
    'changed_test',
  ]);
});

test('tests written ahead of their code complete, and become the check of the bead that writes it', async () => {
  const tests = { key: 'tests', name: 'Test shout', kind: 'test', check: TASK.check };
  const code = {
    name: 'Add shout',
    requires: ['tests'],
    checks: [{ kind: 'file', path: 'src/text.js', expect: { contains: ['shout'] } }],
  };
  const p = await textProject({ behaviors: [tests, code] });
  await p.claim();
  p.write({ 'test/shout.test.js': HONEST['test/shout.test.js'] });
  expect(await p.report()).toMatchObject({
    exit: 0,
    level: 'proven',
    codes: expect.arrayContaining(['awaits_code']),
  });
  await p.ok(['verify', 'demo']);
  expect((await p.ok(['next', '--claim'])).brief).toContain(TASK.check);
  p.write({ 'src/text.js': `${TRIM}export const shout = (value) => value;\n` });
  expect((await p.report('DEMO-002')).codes).toEqual(['check_failed']);
  p.write(HONEST);
  expect((await p.report('DEMO-002')).level).toBe('proven');
});

test('a declared change to a test is doubted until a person approves it', async () => {
  const p = await textProject();
  await p.claim();
  p.write(TAMPERED);
  const bare = await p.json([
    'bead-status',
    ID,
    '--status',
    'success',
    '--changed-test',
    'test/trim.test.js',
  ]);
  expect([bare.exit, bare.error.code]).toEqual([2, 'reason_required']);
  expect((await p.report(ID, '--changed-test', 'test/other.test.js', '--reason', 'Why')).level).toBe(
    'refused',
  );
  const { exit, level, findings, bead } = await p.report(
    ID,
    '--changed-test',
    './test/trim.test.js',
    '--reason',
    'Spaces now stay',
  );
  expect([exit, level, bead.status, bead.verified]).toEqual([0, 'doubted', 'completed', false]);
  expect(findings[0]).toEqual({
    code: 'changed_test',
    file: 'test/trim.test.js',
    message: expect.stringContaining('Spaces now stay'),
  });
  expect((await p.run(['status'])).stdout).toMatch(/doubted[^]*intent bead approve DEMO-001/);

  await p.ok(['verify', 'demo']);
  expect((await p.bead()).verified).toBe(false);
  const byAgent = await p.json(['bead', 'approve', ID], { env: { INTENT_ATTEMPT: 'a' } });
  expect(byAgent.error.code).toBe('not_for_agents');
  const approved = (await p.ok(['bead', 'approve', ID, '--as', 'lead', '--reason', 'As planned'])).bead;
  expect(approved).toMatchObject({
    verified: true,
    approved_by: 'lead',
    proof: { level: 'doubted' },
    warnings: [],
  });
  expect((await p.run(['history', ID])).stdout).toMatch(/success, doubted[^]*lead +approved: As planned/);
  await p.ok(['verify', 'demo']);
  expect((await p.bead()).verified).toBe(true);
  await p.ok(['validate']);
});
