import { expect, test } from 'vitest';
import { connect } from '../../support/mcp.js';
import { project } from '../../support/project.js';
import { plannedProject } from '../../support/run.js';

const CODEX = 'codex-mcp-client';
const GEMINI = 'gemini-cli-mcp-client';
const SERVER = '[mcp_servers.intent]\ncommand = "intent"\n';
const CHOSEN = `${SERVER}env_vars = []\n`;

const command = (run) => ({ kind: 'command', run, expect: { stdout: 'hello' } });
const CHECKS = {
  'fails silently': command('node -e "process.exit(1)"'),
  'uses an unset variable': command('node -e "process.exit(1)" "$SHOP_URL"'),
  'complains of a variable': command('node complain.js'),
  'finds no file': { kind: 'file', path: 'a.txt' },
};

test.each([
  [CODEX, 'fails silently', SERVER, 'env_hidden'],
  [CODEX, 'finds no file', SERVER, 'check_failed'],
  [CODEX, 'fails silently', CHOSEN, 'check_failed'],
  [CODEX, 'uses an unset variable', CHOSEN, 'env_hidden'],
  [GEMINI, 'complains of a variable', SERVER, 'env_hidden'],
  [GEMINI, 'fails silently', SERVER, 'check_failed'],
  ['claude-code', 'complains of a variable', SERVER, 'check_failed'],
])('under %s, a check that %s with %j is %s', async (client, check, settings, code) => {
  const p = await plannedProject([{ name: 'Greet', files: ['a.js'], checks: [CHECKS[check]] }], {
    files: { '.codex/config.toml': settings, 'complain.js': "throw new Error('SHOP_KEY is not set');\n" },
  });
  const { call } = await connect({ dir: p.dir, env: { ...p.env, CODEX_HOME: p.home } }, client);
  const { error, data } = await call('report', { id: 'DEMO-001', status: 'success' });
  expect([error.code, data.checks[0].passed]).toEqual([code, false]);
  expect(await p.reports('DEMO-001')).toHaveLength(code === 'env_hidden' ? 0 : 1);
});

test('init and doctor name what is left to choose for Codex, and choose nothing', async () => {
  const p = project();
  const options = { env: { CODEX_HOME: p.path('codex-home') } };
  const { stderr } = await p.run(['init', '--agents', 'codex'], options);
  expect(stderr).toMatch(/trust the project[^]*default_tools_approval_mode[^]*env_vars/);
  const settings = p.read('.codex/config.toml');
  expect(settings).not.toMatch(/approval|env_vars/);
  const advice = async () =>
    (await p.ok(['doctor'], options)).findings.filter(({ subject }) => subject === 'codex');
  expect(await advice()).toHaveLength(3);
  p.write({
    '.codex/config.toml': `${settings}default_tools_approval_mode = "auto"\nenv_vars = []\n`,
    'codex-home/config.toml': `[projects.${JSON.stringify(p.dir)}]\ntrust_level = "trusted"\n`,
  });
  expect(await advice()).toEqual([]);
});
