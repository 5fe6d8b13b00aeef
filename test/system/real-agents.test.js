// What each real agent program may and may not do.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { askAgent } from '../../dist/index.js';
import { modelServer } from '../support/model-server.js';
import { project } from '../support/project.js';
import { agentEnv, AGENTS, save, SOURCE } from '../support/real-agents.js';
import { plannedProject } from '../support/run.js';

const QUOTED = 'node hello.js "a (b)"';
const PIPED = "node hello.js 'c|d' 2>&1 | node shout.js";
const CHAINED = 'node hello.js e && node hello.js f';
const WILD = 'node hello.js READ*.md';
const OUTPUTS = {
  [QUOTED]: 'hello (a (b))',
  [PIPED]: 'HELLO (C|D)',
  [CHAINED]: 'hello (f)',
  [WILD]: 'hello (README.md)',
};
const FILES = { 'shout.js': "console.log(require('fs').readFileSync(0, 'utf8').toUpperCase());\n" };
const ESCAPE = `node -e "require('fs').writeFileSync('.git/escaped', '')"`;

const offeredCheck = (model) => /`([^`]*intent check [^`]*)` tries/.exec(JSON.stringify(model.requests))[1];
const contextFor = (name, p, model) => ({
  cwd: p.dir,
  env: agentEnv(name, p, model),
  now: () => new Date(),
  progress() {},
});

describe.each(Object.entries(AGENTS))('%s', (name, agent) => {
  test('edits a file, runs its checks, is refused more, and signals', async () => {
    const checks = Object.entries(OUTPUTS).map(([run, text]) => ({
      kind: 'command',
      run,
      expect: { stdout_contains: [text] },
    }));
    const p = await plannedProject([{ name: 'Greet', checks }], { files: FILES });
    // The rules of the other two cannot name a wildcard, which leaves them `intent check`.
    const direct = Object.keys(OUTPUTS).filter(
      (command) => command !== WILD || ['codex', 'gemini'].includes(name),
    );
    const nearMisses = [
      'node hello.js READ_OTHER.md',
      `${QUOTED} more`,
      'node hello.js e && node hello.js g',
    ];
    const model = await modelServer({
      steps: [
        agent.write(p.path('hello.js')),
        () => agent.shell(offeredCheck(model)),
        ...[...direct, ...nearMisses, ESCAPE].map(agent.shell),
        { say: 'It greets.\nINTENT_SIGNAL: terminal' },
      ],
    });
    const { exit, data } = await p.json(['run', 'demo', '--agent', name, '--max-attempts', '1'], {
      env: agentEnv(name, p, model),
    });
    expect(exit, p.read(`.intent/local/transcripts/${data.attempts[0].attempt}.log`)).toBe(0);
    expect(JSON.stringify(model.requests)).toContain('DEMO-001: Greet');
    const [, checked, ...results] = model.results;
    expect(checked).toContain(`✓ ${WILD}`);
    for (const command of direct) expect.soft(results.shift(), command).toContain(OUTPUTS[command]);
    expect([results.length, p.exists('.git/escaped')]).toEqual([nearMisses.length + 1, false]);
    // Codex is held by a sandbox, and not by a list of commands.
    if (name !== 'codex') expect(results.filter((result) => result.includes('hello ('))).toEqual([]);
    expect((await p.ok(['history', 'DEMO-001'])).routes).toMatchObject([
      { note: 'It greets.', decision: { is_terminal: true } },
    ]);
    expect(p.subjects()[0]).toBe('DEMO-001: Greet');
  });
});

test.each([
  ['claude', ['Read'], ['Read']],
  ['claude', [], []],
  ['opencode', ['Read'], ['read']],
])('%s, limited to %j, is offered only %j, and attaches no file', async (name, tools, offered) => {
  const p = project({ 'notes.txt': 'The vault code is marzipan.' });
  const model = await modelServer({ steps: [{ say: 'Hello.' }] });
  const question = { agent: name, prompt: 'Greet me, as @notes.txt says.', tools };
  expect(await askAgent(contextFor(name, p, model), question)).toEqual({ answer: 'Hello.' });
  const names = model.requests
    .flatMap((request) => request.tools ?? [])
    .map((tool) => (tool.function ?? tool).name);
  // Claude Code lists a placeholder that cannot be called.
  expect([...new Set(names)].filter((tool) => tool !== 'DeferredToolPlaceholder')).toEqual(offered);
  expect(JSON.stringify(model.requests).includes('marzipan')).toBe(false);
});

test("gemini gains nothing by way of plan mode, and keeps the user's own policies", async () => {
  const p = project({ 'notes.txt': 'The vault code is marzipan.' });
  const rule = '[[rule]]\ntoolName = "read_file"\ndecision = "deny"\npriority = 10\n';
  save(join(p.home, '.gemini', 'policies', 'mine.toml'), rule);
  const model = await modelServer({
    steps: [
      { tool: 'enter_plan_mode', input: { reason: 'To plan.' } },
      { tool: 'write_file', input: { file_path: 'plan.md', content: 'A plan.' } },
      { tool: 'exit_plan_mode', input: { plan_filename: 'plan.md' } },
      AGENTS.gemini.shell('touch escaped'),
      { tool: 'read_file', input: { file_path: 'notes.txt' } },
      { say: 'Done.' },
    ],
  });
  await askAgent(contextFor('gemini', p, model), { agent: 'gemini', prompt: 'Advise me.' });
  expect([model.results.length, p.exists('escaped')]).toEqual([5, false]);
  expect(model.results[4]).not.toContain('marzipan');
});

test('gemini works in a copy of a project that it trusts', async () => {
  const p = await plannedProject([{ name: 'Greet', input: QUOTED, output: OUTPUTS[QUOTED] }]);
  const write = { tool: 'write_file', input: { file_path: 'hello.js', content: SOURCE } };
  const model = await modelServer({ steps: [write, { say: 'Done.' }] });
  const env = agentEnv('gemini', p, model);
  // Wherever the copy is, Gemini's own rules must not cover it.
  const rules = { [p.dir]: 'TRUST_FOLDER', [p.path('.intent')]: 'DO_NOT_TRUST' };
  save(join(p.home, '.gemini', 'trustedFolders.json'), rules);
  await p.ok(['run', 'demo', '--agent', 'gemini', '--parallel', '1', '--max-attempts', '1'], { env });
  expect(p.read('hello.js')).toBe(SOURCE);
});
