import fc from 'fast-check';
import { expect, test } from 'vitest';
import { teamFor } from '../../../src/domain/routing/escalation.js';
import { project } from '../../support/project.js';
import { fileBehavior, plannedProject, scriptedAgent, SUCCEED } from '../../support/run.js';

const agentsOf = ({ attempts }) => attempts.map(({ agent }) => agent);

test('the count survives a restart, and only the last agent can leave a bead stuck', async () => {
  const { argv: command } = scriptedAgent({ '*': [{}] });
  const agents = { cheap: { command, escalate: { to: 'strong', after: 4 } }, strong: { command } };
  const p = await plannedProject(1, { files: { '.intent/config.yaml': { agents, regenerate_budget_s: 0 } } });
  expect(agentsOf((await p.json(['run', 'demo', '--max-attempts', '1'])).data)).toEqual(['cheap']);
  const { data, stderr } = await p.json(['run', 'demo', '--max-attempts', '9']);
  expect(agentsOf(data)).toEqual(['cheap', 'cheap', 'cheap', 'strong', 'strong', 'strong']);
  expect(stderr.match(/.*takes over.*/g)).toEqual([
    '› DEMO-001: strong takes over from cheap, after 4 failed attempts',
  ]);
  expect(data.left[0].why).toContain('waits for decision');
});

test("the stronger agent gets the run's last attempt, and the rework that its reviewer asks for", async () => {
  const agent = scriptedAgent({
    cheap: [{}],
    strong: [{}, SUCCEED],
    reviewer: [{ say: 'INTENT_SIGNAL: again' }, {}],
  });
  const command = agent.argv;
  const config = {
    agents: {
      cheap: { command, escalate: { to: 'strong', after: 5 } },
      strong: { command, handoff: 'reviewer' },
      reviewer: { command },
    },
    routing: { handlers: [{ id: 'rework', signals: ['again'], target: 'cheap' }] },
  };
  const p = await plannedProject(1, { files: { '.intent/config.yaml': config } });
  await p.ok(['run', 'demo', '--max-attempts', '2']);
  expect(agent.calls().map((call) => call.agent)).toEqual([
    'cheap',
    'strong',
    'reviewer',
    'strong',
    'reviewer',
  ]);
});

test('the parts of a split bead go to the agent that the whole had come to', async () => {
  const { argv: command } = scriptedAgent({ cheap: [{}], strong: [{ write: { a: 'ok' } }] });
  const agents = { cheap: { command, escalate: { to: 'strong', after: 1 } }, strong: { command } };
  const checks = ['a', 'b'].map((path) => ({ kind: 'file', path, expect: { contains: ['ok'] } }));
  const p = await plannedProject([fileBehavior(1, { checks })], {
    files: { '.intent/config.yaml': { agents } },
  });
  await p.run(['run', 'demo', '--max-attempts', '1']);
  await p.ok(['bead', 'split', 'DEMO-001']);
  const { data } = await p.json(['run', 'demo', '--max-attempts', '1']);
  expect(agentsOf(data)).toEqual(['strong', 'strong']);
});

test.each([
  [{ claude: { escalate: { to: 'claud' } } }, 'agents.claude.escalate.to should be an agent'],
  [
    { claude: { escalate: { to: 'codex' } }, codex: { escalate: { to: 'claude' } } },
    'claude → codex → claude',
  ],
])('the agents %j are refused', async (agents, words) => {
  const { exit, stdout, stderr } = await project({ '.intent/config.yaml': { agents } }).run(['validate']);
  expect([exit, stdout + stderr]).toEqual([2, expect.stringContaining(words)]);
});

test('each agent of a ladder has its turn, in order, and none more often than it may', () => {
  const counts = fc.array(fc.integer({ min: 1, max: 6 }), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(counts, fc.nat(8), (afters, spare) => {
      const agents = Object.fromEntries(
        afters.map((after, at) => [`a${at}`, { escalate: { to: `a${at + 1}`, after } }]),
      );
      const team = { agent: 'a0', agents, routing: { handlers: [] } };
      const maxAttempts = afters.length + 1 + spare;
      const failedBy = [];
      while (failedBy.length < maxAttempts)
        failedBy.push(teamFor(team, { failedBy, attempts: failedBy.length, maxAttempts }).team.agent);
      expect([failedBy, new Set(failedBy).size]).toEqual([failedBy.toSorted(), afters.length + 1]);
      for (const [at, after] of afters.entries())
        expect(failedBy.filter((name) => name === `a${at}`).length).toBeLessThanOrEqual(after);
    }),
  );
});
