import { mkdirSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkFromExample } from '../../src/domain/beads/generate.js';
import { boardOpener, expectAccessible, placesOf } from '../support/board-page.js';
import { project, ROOT } from '../support/project.js';
import { fileBehavior, plannedProject, scriptedAgent } from '../support/run.js';

const open = boardOpener();

const MARKUP = '<img src=x class=planted> [l](x)';
const LOG = '.intent/feedback-demo.cue';

/** A run that leaves DEMO-001 doubted, DEMO-002 wrong, DEMO-003 stuck and DEMO-004 for a person. */
async function afterRun() {
  const behaviors = [
    fileBehavior(1, { files: ['promised.txt'] }),
    fileBehavior(2),
    fileBehavior(3),
    { name: 'Tell the editors', kind: 'manual' },
  ];
  const files = { '.intent/config.yaml': { regenerate_budget_s: 0 }, 'notes.txt': 'one\ntwo\nthree\n' };
  const at = await plannedProject(behaviors, { files });
  const wrong = {
    '{id}.txt': 'ok',
    'notes.txt': `one\n${MARKUP}\u202E\nthree\n`,
    'logo.bin': 'a\0b',
    'long.txt': 'a line\n'.repeat(1500),
    'huge.txt': 'a line\n'.repeat(2500),
  };
  const agent = scriptedAgent({
    'DEMO-001': [{ write: { '{id}.txt': 'ok' } }],
    'DEMO-002': [{ write: wrong, say: `I also changed the notes. ${MARKUP}` }],
    'DEMO-003': [{ write: { '{id}.txt': 'no' } }],
  });
  await at.run(['run', 'demo', ...agent.option]);
  const usage = '"usage":{"input_tokens":1000,"output_tokens":200,"cost_usd":0.31}';
  at.write({ [LOG]: at.read(LOG).replace(/^(attempt: .*"DEMO-002".*)}$/m, `$1,${usage}}`) });
  return at;
}

test('after a run, a person finds the doubted and the stuck bead, and reads and rejects a third', async () => {
  const at = await afterRun();
  const tab = await open(at);
  const { page, see, view, button, column } = tab;
  const story = page.getByRole('dialog');
  const part = (name) => story.getByRole('region', { name });
  const shown = async (id) => (await at.ok(['bead', 'show', id])).bead;
  await see('doubted', column('Completed'));
  await see('stuck', column('Blocked'));
  await page.getByRole('link', { name: '1 decision, 1 doubted bead and 1 task for you' }).click();
  await expect.poll(() => page.title()).toMatch(/^\(3\)/);

  await page.getByRole('link', { name: 'DEMO-003' }).click();
  await see('The latest attempt, which was refused');
  await see('+no', part('Changes'));
  await page.keyboard.press('Escape');

  await page.getByRole('link', { name: 'Review DEMO-001' }).click();
  await see('promised.txt', part('Proof'));
  await see('No cost was reported.');
  expect(await part('Time and cost').textContent()).not.toMatch(/\$|tokens/);
  await button('Approve').dblclick();
  await see('approved by', story);
  expect(await shown('DEMO-001')).toMatchObject({ verified: true, approved_by: expect.any(String) });
  await page.keyboard.press('Escape');
  await see('This no longer waits for you.', page.locator('article.doubted'));

  await page.getByRole('link', { name: 'Open DEMO-004' }).click();
  await button('Approve').press('Enter');
  await see('approved by', story);
  expect((await shown('DEMO-004')).status).toBe('completed');
  await page.keyboard.press('Escape');

  await view('Board');
  await page.getByRole('link', { name: 'Write file 2' }).click();
  await see(`I also changed the notes. ${MARKUP}`, part('Closing note'));
  await see('1,200 tokens, $0.31', part('Time and cost'));
  await see('intent bead revert DEMO-002 --session demo');
  await see(at.git('log', '--format=%h', '--abbrev=7', '--grep=^DEMO-002'), part('Changes'));
  const file = (name) => story.locator('.file', { hasText: name });
  const lines = await file('notes.txt')
    .locator('.patch > div')
    .evaluateAll((rows) =>
      rows.map((row) => [...row.children].map((cell) => cell.dataset.number ?? cell.textContent)),
    );
  expect(lines.slice(1)).toEqual([
    ['1', '1', ' one'],
    ['2', '', '-two'],
    ['', '2', `+${MARKUP}⟨U+202E⟩`],
    ['3', '3', ' three'],
  ]);
  expect(await page.locator('.planted, a[href="x"]').count()).toBe(0);
  await see('binary', file('logo.bin'));
  await see('too large', file('huge.txt'));
  await expectAccessible(tab, { 'view=review': '.review', 'bead=demo/DEMO-002': '.patch' });
  expect(await file('long.txt').locator('.added').count()).toBe(0);
  await file('long.txt').locator('summary').press('Enter');
  await expect.poll(() => file('long.txt').locator('.added').count()).toBe(1500);
  await file('long.txt').locator('summary').press('Enter');

  await button('Reject', story).click();
  await page.getByLabel('Reason for rejecting').fill(`Leave the notes alone. ${MARKUP}`);
  expect((await shown('DEMO-002')).status).toBe('completed');
  await page.keyboard.press('Enter');
  await see(`Leave the notes alone. ${MARKUP}`, story.locator('.notice.failed'));
  expect(await shown('DEMO-002')).toMatchObject({
    status: 'pending',
    rejection: { reason: `Leave the notes alone. ${MARKUP}` },
  });
  await page.keyboard.press('Escape');
  await see('rejected', column('Pending'));

  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await view('Review');
  await see('Rejected, and not yet done again');
  await button('Copy').click();
  await see('Copied');
  const { stdout } = await at.run(['review', '--format', 'markdown']);
  expect((await page.evaluate('navigator.clipboard.readText()')).trim()).toBe(stdout.trim());
});

test('Approve and Reject act only on the work that is on the page', async () => {
  const at = await plannedProject([fileBehavior(1, { files: ['promised.txt'] })]);
  const deliver = (text) => {
    at.write({ 'DEMO-001.txt': text });
    return at.ok(['bead-status', 'DEMO-001', '--status', 'success']);
  };
  await deliver('ok, first');
  const { page, see, button } = await open(at, 'bead=demo/DEMO-001');
  await see('+ok, first');
  await page.getByLabel('Reason for rejecting').fill('Too short');
  const controls = page.locator('.judge > *');
  const places = await placesOf(controls);

  // The page does not hear of the new work until the server has refused both.
  const looks = '**/api/{project,bead}*';
  await page.route(looks, (route) => route.abort());
  await deliver('ok, second');
  for (const name of ['Approve', 'Reject']) {
    const replied = page.waitForResponse(`**/api/${name.toLowerCase()}`);
    await page.locator('.judge').getByRole('button', { name }).click();
    expect((await (await replied).json()).error.code).toBe('work_changed');
  }
  await see('has been reported on again since you looked');
  await page.unroute(looks);
  await page.mouse.move(0, 0);
  await page.clock.fastForward(1000);
  await see('This bead has moved on');
  await see('+ok, first');
  expect(await placesOf(controls)).toEqual(places);
  expect(await button('Approve').isDisabled()).toBe(true);

  await button('Show the latest').click();
  await see('+ok, second');
  expect(await page.getByLabel('Reason for rejecting').inputValue()).toBe('Too short');
  await button('Approve').click();
  await see('approved by');
  const { events } = await at.ok(['history', 'DEMO-001']);
  expect(events.map(({ kind }) => kind).filter((kind) => /approval|rejection/.test(kind))).toEqual([
    'approval',
  ]);
});

test('a failed bead shows its suspects and its own screenshots, and the board serves no other file', async () => {
  const at = project({
    '.gitignore': 'node_modules\n',
    'server.js': `require('http').createServer((_, reply) => reply.end('Unpaid')).listen(process.env.PORT);`,
    'total.js': 'function total(items) {\n  return items.length.toFixed();\n}\nconsole.log(total());\n',
  });
  mkdirSync(at.path('node_modules'));
  const playwright = 'node_modules/playwright-core';
  symlinkSync(realpathSync(join(ROOT, playwright)), at.path(playwright));
  at.env.INTENT_BROWSER = process.env.CHROMIUM;
  const check = { ...checkFromExample('open / -> see "Settled"', 'ui'), wait_s: 0.1 };
  await at.plan({
    service: { start: 'node server.js' },
    behaviors: [
      { name: 'Settle the bill', checks: [check] },
      { name: 'Add it up', input: 'node total.js', output: '0', files: ['total.js'] },
    ],
  });
  at.commit();
  const { data } = await at.json(['bead-status', 'DEMO-001', '--status', 'success']);
  const [{ screenshot }] = data.feedback.checks;
  await at.json(['bead-status', 'DEMO-002', '--status', 'success']);
  const { regenerated } = await at.ok(['beads-regenerate', 'demo', '--bead', 'DEMO-002']);
  const [{ file, line }] = regenerated[0].suspects;

  const { page, see, url, port, token } = await open(at, 'bead=demo/DEMO-001');
  const image = page.getByRole('region', { name: 'Screenshots' }).getByRole('img');
  await image.evaluate((picture) => picture.decode());
  expect(await image.evaluate(({ naturalWidth }) => naturalWidth)).toBeGreaterThan(0);
  await page.goto(`${url}#bead=demo/DEMO-002`);
  await see(`${file}:${line}`, page.getByRole('region', { name: 'Suspects' }));

  const statusOf = async (id, path) => {
    const address = `http://127.0.0.1:${port}/api/screenshot?${new URLSearchParams({ id, path })}`;
    return (await fetch(address, { headers: { authorization: `Bearer ${token}` } })).status;
  };
  expect(await statusOf('DEMO-001', screenshot)).toBe(200);
  expect(await statusOf('DEMO-002', screenshot)).toBe(400);
  rmSync(at.path(screenshot));
  symlinkSync(at.path('server.js'), at.path(screenshot));
  await page.goto(`${url}#bead=demo/DEMO-001`);
  await see('This checkout has no such picture for DEMO-001.');
  const outside = '.intent/local/screenshots/../../../server.js';
  at.write({ [LOG]: at.read(LOG).replaceAll(screenshot, outside) });
  expect(await statusOf('DEMO-001', outside)).toBe(400);
});
