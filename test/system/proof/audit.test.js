import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkBead } from '../../../dist/index.js';
import { auditedProject, costing, FAULT, finds, handIn } from '../../support/audit.js';
import { connect } from '../../support/mcp.js';
import { scratch } from '../../support/project.js';
import {
  EMPTY_TEST,
  FILES,
  HONEST,
  ID,
  TAMPERED,
  TASK,
  testFile,
  textProject,
  TRIM,
} from '../../support/proof.js';
import { fileBehavior, INTENT, isRunning, RATE_LIMITED, scriptedAgent, until } from '../../support/run.js';

test('check, MCP, the library and bead-status share one audit of the same files', async () => {
  const { p, auditor } = await auditedProject([finds(FAULT), finds()]);
  await p.claim();
  p.write(HONEST);
  const { call } = await connect(p);
  const proofs = [
    (await p.ok(['check', ID])).proof,
    (await call('check', { id: ID })).proof,
    (await checkBead(p.context(), { id: ID })).proof,
    (await p.report()).feedback.proof,
    (await p.report()).feedback.proof,
  ];
  expect(proofs.map(({ findings }) => findings.map(({ code }) => code))).toEqual(
    Array(5).fill(['audit_fault']),
  );
  expect(auditor.calls()).toHaveLength(1);
  expect((await p.run(['review'])).stdout).toContain(FAULT.problem);
  await p.ok(['bead', 'approve', ID, '--reason', 'No mark is wanted']);
  expect((await p.bead()).verified).toBe(true);
});

test('only new work that would be verified is audited', async () => {
  const { p, auditor } = await auditedProject([finds()]);
  expect((await handIn(p, EMPTY_TEST)).level).toBe('refused');
  p.write(TAMPERED);
  expect((await p.report(ID, '--changed-test', 'test', '--reason', 'Spaces stay')).level).toBe('doubted');
  expect(auditor.calls()).toEqual([]);

  p.git('checkout', 'test/trim.test.js');
  p.write(HONEST);
  expect((await p.report()).codes).toEqual(['audited']);
  p.write({ 'notes.md': 'Later work.\n' });
  await p.ok(['verify']);
  expect((await p.report()).codes).toEqual(['audited']);
  expect(auditor.calls()).toHaveLength(1);
});

test.each([
  ['no fault', finds(), 'passed', ['passed_before', 'audited']],
  ['a fault', finds(FAULT), 'doubted', ['audit_fault', 'passed_before']],
])('a change that no test notices, and in which the auditor finds %s', async (_, turn, level, codes) => {
  const behaviors = [{ name: 'Trim each end by itself', check: 'node --test test/ends.test.js' }];
  const { p, auditor } = await auditedProject([turn], { behaviors });
  const verdict = await handIn(p, {
    'src/text.js': TRIM.replace('trim()', 'trimStart().trimEnd()'),
    'test/ends.test.js': testFile({ 'trims an end': "assert.equal(text.trim('a '), 'a');" }),
  });
  expect([verdict.level, verdict.codes]).toEqual([level, codes]);
  expect(auditor.calls()[0].brief).toContain('undone, every test still passes');
});

test.each([
  ['has no test', true, {}],
  ['was not claimed', false, { 'test/trim.test.js': FILES['test/trim.test.js'].replace('trims', 'cuts') }],
])('the auditor does not settle a change that no test notices and that %s', async (_, isClaimed, tests) => {
  const behaviors = [{ name: 'Trim each end by itself', check: 'node --test test/trim.test.js' }];
  const { p, auditor } = await auditedProject([finds()], { behaviors });
  if (isClaimed) await p.claim();
  p.write({ 'src/text.js': TRIM.replace('trim()', 'trimStart().trimEnd()'), ...tests });
  const { level, codes } = await p.report();
  expect([level, codes[0], auditor.calls()]).toEqual(['doubted', 'passed_before', []]);
});

test('work that cannot be looked at is not verified without its audit', async () => {
  const { p } = await auditedProject([finds()], { git: false });
  p.write(HONEST);
  const { level, codes } = await p.report();
  expect([level, codes]).toEqual(['doubted', ['not_audited', 'no_snapshot']]);
});

test('verified work that broke and was written anew is audited again', async () => {
  const { p } = await auditedProject([finds(), finds(FAULT)]);
  await handIn(p);
  p.write({ 'src/text.js': TRIM });
  await p.run(['verify']);
  const { level, codes } = await handIn(p, { 'src/text.js': `${TRIM}export const shout = () => 'A';\n` });
  expect([level, codes]).toEqual(['doubted', ['audit_fault']]);
});

test('a fault that quotes something like a secret is still read', async () => {
  const { p } = await auditedProject([
    finds({ problem: 'parse("https://x.test/?api_key=1234") drops the key.' }),
  ]);
  expect((await handIn(p)).findings).toEqual([
    { code: 'audit_fault', message: expect.stringContaining('drops the key') },
  ]);
});

test('the auditor reads the task, the decisions, the rejections and the later beads, but no hidden example', async () => {
  const hidden = { kind: 'command', run: 'node -p 6*7', expect: { stdout_contains: ['42'] }, hidden: true };
  const behaviors = [
    { ...TASK, description: 'Shouting is loud.', must_not: ['Change how trim works'], checks: [hidden] },
    { name: 'Shout from the command line', requires: ['shout'], check: 'node --test test/cli.test.js' },
  ];
  const { p, auditor } = await auditedProject([finds()], { behaviors });
  const options = ['--option', 'marks', '--option', 'plain'];
  const asked = await p.ok(['decision', 'request', '--bead', ID, '--prompt', 'Add a mark?', ...options]);
  await p.ok(['decision', 'resolve', asked.decision.id, '--choice', 'plain']);
  await handIn(p);
  await p.ok(['bead', 'reject', ID, '--reason', 'It crashes on a number']);
  await handIn(p, {
    'src/text.js': HONEST['src/text.js'].replace('value.toUpperCase()', 'String(value).toUpperCase()'),
    'test/shout.test.js': HONEST['test/shout.test.js'].replace("shout('a'), 'A'", "shout(1), '1'"),
  });
  const { brief } = auditor.calls()[1];
  for (const text of [
    'Shouting is loud.',
    'Change how trim works',
    'Add a mark? Decided: **plain**',
    'It crashes on a number',
    'Shout from the command line',
    '+export const shout = (value) => String(value)',
  ])
    expect(brief).toContain(text);
  expect(brief).not.toContain('6*7');
});

test('an auditor works in a copy, may not approve, and its paths and secrets stay out of the report', async () => {
  const script = [
    `const faults = [{ file: process.cwd() + '/src/text.js', line: 2, problem: 'It needs ' + process.env.API_TOKEN + ' in ' + process.cwd() + '/src.' },`,
    "{ file: 'src/imagined.js', line: 9, problem: 'It is slow.' }, { file: '../..', problem: 'It is far.' }];",
    'console.log(JSON.stringify({ faults }));',
  ].join('\n');
  const log = join(scratch(), 'approval.json');
  const shell = `echo spoiled > src/text.js; ${INTENT} bead approve ${ID} --reason Fine --json > ${log}; node audit.cjs`;
  const { p, auditor } = await auditedProject([{ shell, say: '' }], { files: { 'audit.cjs': script } });
  Object.assign(p.env, { API_TOKEN: 'correct-horse-battery', INTENT_DIR: p.path('.intent') });
  const { findings, bead } = await handIn(p);
  expect(findings.map(({ file, line }) => [file, line])).toEqual([
    ['src/text.js', 2],
    [undefined, undefined],
    [undefined, undefined],
  ]);
  expect(findings[0].message).toMatch(/^The auditor reader says of src\/text.js:2: It needs \S+ in src\.$/);
  expect(findings[0].message).not.toContain('horse');
  expect([p.read('src/text.js'), bead.verified]).toEqual([HONEST['src/text.js'], false]);
  expect(JSON.parse(readFileSync(log, 'utf8')).error.code).toBe('not_for_agents');
  expect(existsSync(auditor.calls()[0].cwd)).toBe(false);
});

test.each([
  ['is rate limited', RATE_LIMITED, 'The agent reader is rate limited'],
  ['crashes', { exit: 3, complain: 'Out of memory' }, 'exited 3: Out of memory'],
  ['answers in prose', { say: 'Looks good to me.' }, 'but with "Looks good to me."'],
])('work whose auditor %s is doubted, and is audited when it is reported again', async (_, turn, why) => {
  const { p } = await auditedProject([turn, finds()]);
  const { exit, level, findings } = await handIn(p);
  expect([exit, level]).toEqual([0, 'doubted']);
  expect(findings).toEqual([{ code: 'not_audited', message: expect.stringContaining(why) }]);
  expect((await p.report()).level).toBe('proven');
});

test('an auditor that is not installed is named, and an unknown one is an error of the config', async () => {
  const p = await textProject({
    config: { auditor: 'reader', agents: { reader: { command: ['no-such-agent'] } } },
  });
  expect((await handIn(p)).findings[0].message).toContain('The agent reader cannot be started');
  p.write({ '.intent/config.yaml': 'auditor: gemini\n' });
  expect((await p.run(['doctor'], { env: { PATH: p.dir } })).stdout).toContain('needs gemini');
  p.write({ '.intent/config.yaml': 'auditor: cluade\n' });
  const { exit, error } = await p.json(['status']);
  expect([exit, error.message]).toEqual([2, expect.stringMatching(/auditor.*claude.*"cluade"/)]);
});

test('dropping the auditor after the claim is doubted', async () => {
  const { p } = await auditedProject([finds(FAULT)]);
  const { codes } = await handIn(p, { ...HONEST, '.intent/config.yaml': 'guards: []\n' });
  expect(codes).toEqual(['rules_changed']);
});

test('a diff that is too long for the prompt is named, and the code is still shown', async () => {
  const { p, auditor } = await auditedProject([finds()]);
  await handIn(p, { ...HONEST, 'data.txt': `${'x'.repeat(150)}\n`.repeat(1000) });
  const [{ brief }] = auditor.calls();
  expect(brief).toContain('`data.txt` (added)\n\nThere is no room for its diff here');
  expect(brief).toContain('+export const shout');
  expect(brief.length).toBeLessThan(10_000);
});

test.each(['SIGINT', 'SIGKILL'])(
  '%s during an audit records nothing, and leaves no auditor or copy',
  async (signal) => {
    const { p, auditor } = await auditedProject([{ until: 'never' }, finds()]);
    await p.claim();
    p.write(HONEST);
    const reporting = p.start(['bead-status', ID, '--status', 'success']);
    const { cwd, pids } = await until(() => auditor.calls()[0]);
    reporting.child.kill(signal);
    await reporting.done;
    await until(() => !pids.some(isRunning));
    expect((await p.bead()).status).toBe('in_progress');
    expect((await p.report()).level).toBe('proven');
    expect(existsSync(cwd)).toBe(false);
  },
);

describe.each([[[]], [['--parallel', '1']]])('run %j', (mode) => {
  test("audits once, after the agent's own tries, and counts the audit's cost", async () => {
    const { p, auditor } = await auditedProject([costing(finds(FAULT), 0.25)]);
    const shell = `${INTENT} check ${ID}`;
    const agent = scriptedAgent({ '*': [costing({ write: HONEST, shell, say: 'Done.' }, 1)] });
    const { data } = await p.json(['run', 'demo', ...agent.option, ...mode]);
    expect([auditor.calls().length, data.usage]).toEqual([1, { cost_usd: 1.25 }]);
    const { feedback, attempts } = await p.ok(['history', ID]);
    expect(feedback.map(({ proof }) => [proof.level, proof.findings[0].code])).toEqual([
      ['doubted', 'audit_fault'],
    ]);
    expect(attempts[0].usage).toEqual({ cost_usd: 1.25 });
    const transcript = p.read(`.intent/local/transcripts/${data.attempts[0].attempt}.log`);
    expect(transcript).toContain('The auditor reads the change only when you have finished.');
    expect(transcript).toContain('Answer of the auditor reader');
  });

  test('stops when the auditor is rate limited, and the next run audits the work that was kept', async () => {
    const { p, auditor } = await auditedProject([RATE_LIMITED, finds()]);
    const agent = scriptedAgent({ '*': [{ write: HONEST }, {}] });
    const { exit, error } = await p.json(['run', 'demo', ...agent.option, ...mode]);
    expect([exit, error.code, (await p.bead()).status]).toEqual([69, 'agent_rate_limited', 'pending']);
    await p.ok(['run', 'demo', ...agent.option, ...mode]);
    expect((await p.bead()).proof).toMatchObject({ level: 'proven', findings: [{ code: 'audited' }] });
    expect(auditor.calls()[1].brief).toContain('+export const shout');
  });
});

test.each([
  ['stands first among the agents', (worker) => ({ agents: { worker: { command: worker.argv } }, args: [] })],
  [
    'has the name of the agent that --agent-command replaces',
    (worker) => ({ args: ['--agent', 'reader', ...worker.option] }),
  ],
])('the auditor and the worker keep their roles when the auditor %s', async (_, arrange) => {
  const worker = scriptedAgent({ '*': [{ write: HONEST }] });
  const { agents, args } = arrange(worker);
  const { p, auditor } = await auditedProject([finds()], { agents });
  await p.ok(['run', 'demo', ...args]);
  expect([worker.calls().length, auditor.calls().length, (await p.bead()).verified]).toEqual([1, 1, true]);
});

test("a run audits a split bead's parts and then the whole, and counts each audit's cost", async () => {
  const checks = ['a', 'b'].map((path) => ({ kind: 'file', path, expect: { contains: ['ok'] } }));
  const { p, auditor } = await auditedProject([], { behaviors: [fileBehavior(1, { checks })] });
  const clean = costing(finds(), 0.25);
  auditor.rescript({ [ID]: [RATE_LIMITED, clean], '*': [clean] });
  const { parts } = await p.ok(['bead', 'split', ID]);
  const [first, second] = parts.map(({ id }) => id);
  const agent = scriptedAgent({ [first]: [{ write: { a: 'ok' } }], [second]: [{ write: { b: 'ok' } }] });
  const halted = await p.json(['run', 'demo', ...agent.option]);
  expect([halted.exit, halted.error.code, halted.data.usage]).toEqual([
    69,
    'agent_rate_limited',
    { cost_usd: 0.5 },
  ]);
  expect((await p.ok(['run', 'demo', ...agent.option])).usage).toEqual({ cost_usd: 0.25 });
  expect(auditor.calls().map(({ bead }) => bead)).toEqual([first, second, ID, ID]);
  expect((await p.bead()).verified).toBe(true);
});

test('a run with a limit of cost refuses an auditor that never reports one', async () => {
  const p = await textProject({ config: { auditor: 'codex' } });
  const { exit, error } = await p.json(['run', 'demo', '--agent', 'claude', '--max-cost', '5']);
  expect([exit, error.message]).toEqual([2, expect.stringContaining('The agent codex reports no cost')]);
});
