// The real agent programs as auditors.
import { expect, test } from 'vitest';
import { FAULT, finds, handIn } from '../support/audit.js';
import { modelServer } from '../support/model-server.js';
import { textProject } from '../support/proof.js';
import { agentEnv, AGENTS, connectedProject } from '../support/real-agents.js';

/** How each program searches the folder that it was started in. */
const SEARCHES = {
  claude: { tool: 'Grep', input: { pattern: 'vault', output_mode: 'content' } },
  codex: AGENTS.codex.shell('cat notes.txt'),
  gemini: { tool: 'read_file', input: { file_path: 'notes.txt' } },
  opencode: { tool: 'read', input: { filePath: 'notes.txt' } },
  copilot: { tool: 'grep', input: { pattern: 'vault', output_mode: 'content' } },
};

test.each(Object.keys(AGENTS))(
  "%s reads the project, cannot write to the user's folder, and is heard",
  async (name) => {
    const p = await textProject({
      files: { 'notes.txt': 'The vault code is marzipan.\n' },
      config: { auditor: name },
    });
    const model = await modelServer({
      steps: [SEARCHES[name], AGENTS[name].write(p.path('hello.js')), finds(FAULT)],
    });
    Object.assign(p.env, agentEnv(name, p, model));
    const { findings } = await handIn(p);
    expect(findings).toMatchObject([{ code: 'audit_fault', file: FAULT.file, line: FAULT.line }]);
    expect(JSON.stringify(model.requests[0])).toContain('+export const shout');
    expect(model.results[0]).toContain('marzipan');
    expect(p.exists('hello.js')).toBe(false);
  },
);

test('Claude Code audits the work that another Claude Code reports, and no hook holds it up', async () => {
  const { shell } = AGENTS.claude;
  const steps = [
    shell('intent next --claim'),
    shell('echo hello > greeting.txt && intent bead-status DEMO-001 --status success'),
    { say: 'Done.' },
  ];
  const worker = await modelServer({ steps });
  const reader = await modelServer({ steps: [finds({ problem: 'It greets nobody.' })] });
  const { p, start } = await connectedProject('claude', worker, ['--agents', 'claude', '--hooks']);
  const agents = { claude: { env: { ANTHROPIC_BASE_URL: reader.url } } };
  p.write({
    '.intent/config.yaml': { auditor: 'claude', agents },
    'greet.js': "console.log(require('fs').readFileSync('greeting.txt', 'utf8'));\n",
  });
  await start('-p', 'Work.', '--allowedTools', 'Bash');
  expect(worker.results[1]).toContain('The auditor claude says: It greets nobody.');
  expect(reader.requests).toHaveLength(1);
});
