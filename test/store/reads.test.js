import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { reviewBead } from '../../dist/index.js';
import { connect } from '../support/mcp.js';
import { project } from '../support/project.js';

const BEHAVIORS = [
  { name: 'Join the words', input: 'node slug.js "A b"', output: 'a-b' },
  { name: 'Trim the ends', checks: ['a', 'b'].map((name) => ({ kind: 'command', run: `node ${name}.js` })) },
  { name: 'Lower the case', source: { format: 'checklist', id: '3', state: 'done' } },
];

const specFile = (session) => {
  const spec = JSON.stringify({ goal: 'Turn page titles into URL slugs', behaviors: BEHAVIORS }, null, 2);
  return {
    [`.intent/session-${session}.cue`]: `package intent\n\nversion: 1\nspec: "${session}": ${spec}\n`,
  };
};

/** A project as an interview leaves it: with specs, and with no beads yet. */
const unplanned = () => project({ ...specFile('demo'), ...specFile('other') });

/** What is in `.intent/`, apart from the caches in `local/`. */
const storedIn = (repo) => readdirSync(repo.path('.intent')).filter((name) => name !== 'local');

const SPECS = ['session-demo.cue', 'session-other.cue'];

test.each([
  ['history DEMO-001', { bead: { id: 'DEMO-001' }, revisions: [{ revision: 1 }] }],
  ['history DEMO-003', { bead: { status: 'completed' }, feedback: [{ result: 'success' }] }],
  ['bead show demo-002', { bead: { title: 'Trim the ends' } }],
  ['export demo --format csv', { count: 3 }],
  ['quality demo --fix --dry-run', { dry_run: true }],
  ['bead split DEMO-002 --dry-run', { dry_run: true }],
])('`%s` answers from a spec that has no beads yet, and stores nothing', async (line, data) => {
  const repo = unplanned();
  expect((await repo.json(line.split(' '))).data).toMatchObject(data);
  expect(storedIn(repo)).toEqual(SPECS);
});

test.each(['history NOPE-1', 'bead show DEMO-009', 'bead-status NOPE-1 --status failed'])(
  '`%s` names an unknown bead, and stores nothing',
  async (line) => {
    const repo = unplanned();
    expect(await repo.json(line.split(' '))).toMatchObject({ exit: 2, error: { code: 'bead_not_found' } });
    expect(storedIn(repo)).toEqual(SPECS);
  },
);

test("MCP's read-only `show` stores nothing", async () => {
  const repo = unplanned();
  const { call } = await connect(repo);
  expect(JSON.stringify(await call('show', { id: 'DEMO-001' }))).toContain('Join the words');
  expect(storedIn(repo)).toEqual(SPECS);
});

test("a bead's review knows of a report that is not stored yet", async () => {
  const repo = unplanned();
  expect(await reviewBead(repo.context(), { id: 'DEMO-003' })).toMatchObject({ imported: true });
  expect(storedIn(repo)).toEqual(SPECS);
});

test('a report stores the bead that a read showed, and only the beads of its own session', async () => {
  const repo = unplanned();
  const shown = await repo.ok(['bead', 'show', 'DEMO-001']);
  const { bead } = await repo.ok(['bead-status', 'DEMO-001', '--status', 'failed', '--reason', 'No slug.js']);
  expect(bead).toMatchObject({ title: shown.bead.title, checks: shown.bead.checks, status: 'failed' });
  expect(storedIn(repo)).toContain('beads-demo.cue');
  expect(storedIn(repo)).not.toContain('beads-other.cue');
});
