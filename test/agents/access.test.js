// What an agent is given: its environment, its commands, and a way to try the checks.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { askAgent } from '../../dist/index.js';
import { project } from '../support/project.js';
import { fileBehavior, plannedProject } from '../support/run.js';
import { standIn } from '../support/stand-in.js';

const SECRETS = {
  SLACK_BOT_TOKEN: 'withheld-1',
  SLACK_APP_TOKEN: 'withheld-2',
  DISCORD_BOT_TOKEN: 'withheld-3',
  INTENT_QUEUE_PASSWORD: 'withheld-4',
};

async function ask(p, agent, env) {
  const ctx = p.context({ HOME: p.home, ...env });
  await askAgent(ctx, { agent, prompt: 'Advise me.' });
}

describe.skipIf(process.platform === 'win32')('an agent', () => {
  test("gets none of intent's own secrets, in a run or when asked a question", async () => {
    const p = await plannedProject(1);
    const [inRun, asked] = [0, 1].map(() => standIn('codex', { exit: 0 }));
    const env = { ...SECRETS, MODEL_KEY: 'passed-on' };
    await p.run(['run', 'demo', '--agent-command', 'codex', '--max-attempts', '1'], {
      env: { ...env, PATH: inRun.PATH },
    });
    await ask(p, 'codex', { ...env, PATH: asked.PATH });
    for (const agent of [inRun, asked])
      expect(agent.env().match(/withheld-\d|passed-on/g)).toEqual(['passed-on']);
  });

  test('may run the command of each check, and its steps where those can be told apart', async () => {
    const stepsByCommand = {
      'node a.js "x | y" && node b.js; node c.js': ['node a.js "x | y"', 'node b.js', 'node c.js'],
      'node d.js 2>&1 | grep -q ok': ['node d.js 2>&1', 'node d.js', 'grep -q ok'],
      'node e.js a\\|b': [],
      'node f.js $(node g.js; rm h)': [],
      'node i.js # then; rm j': [],
    };
    const commands = Object.keys(stepsByCommand);
    const checks = commands.map((run) => ({ kind: 'command', run, expect: { stdout: 'hello' } }));
    const p = await plannedProject([fileBehavior(1, { files: ['a.js'], checks })]);
    const claude = standIn('claude', { exit: 0 });
    await p.run(['run', 'demo', '--agent', 'claude', '--max-attempts', '1'], { env: { PATH: claude.PATH } });
    const allowed = JSON.parse(claude.files()).permissions.allow.map((rule) =>
      rule.slice('Bash('.length, -1).replace(/\\(.)/g, '$1'),
    );
    const expected = Object.entries(stepsByCommand).flat(2);
    expect(allowed.filter((command) => !command.includes('intent check'))).toEqual(expected);
  });

  test.each([
    ['the project', (p) => ({ [p.dir]: 'TRUST_FOLDER' }), true],
    ['the parent of a folder in it', (p) => ({ [p.path('src')]: 'TRUST_PARENT' }), true],
    ['another folder', (p) => ({ [p.home]: 'TRUST_FOLDER' }), false],
    ['all but the project', (p) => ({ '/': 'TRUST_FOLDER', [p.dir]: 'DO_NOT_TRUST' }), false],
  ])("gets Gemini's trust only from the user, who trusts %s", async (_what, rules, trusted) => {
    const p = project();
    const file = join(p.home, 'trusted.json');
    writeFileSync(file, JSON.stringify(rules(p)));
    const gemini = standIn('gemini', { exit: 0 });
    await ask(p, 'gemini', { PATH: gemini.PATH, GEMINI_CLI_TRUSTED_FOLDERS_PATH: file });
    expect(gemini.env().includes('GEMINI_CLI_TRUST_WORKSPACE=true')).toBe(trusted);
  });
});

test.runIf(process.platform === 'linux')(
  "in Codex's sandbox a check has pipes, and keeps its result",
  async () => {
    const run =
      'test -p /dev/stdin && test -p /dev/stdout && test -p /dev/stderr && echo out && echo err >&2; exit 3';
    const wanted = { exit: 3, stdout: 'out', stderr_contains: ['err'] };
    const p = await plannedProject([{ name: 'Greet', checks: [{ kind: 'command', run, expect: wanted }] }]);
    const { data } = await p.json(['check', 'DEMO-001'], { env: { CODEX_SANDBOX_NETWORK_DISABLED: '1' } });
    expect(data.checks).toMatchObject([{ passed: true, exit_code: 3 }]);
  },
);
