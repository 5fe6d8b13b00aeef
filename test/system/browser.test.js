import { mkdirSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkFromExample } from '../../src/domain/beads/generate.js';
import { project, ROOT } from '../support/project.js';

const SERVER = `const { existsSync, readFileSync } = require('fs');
require('http').createServer(({ url }, reply) => {
  if (url === '/slow') return setTimeout(() => reply.end('Overdue'), 1200);
  const page = 'pages' + url.split('?')[0] + '.html';
  reply.writeHead(existsSync(page) ? 200 : 404, { 'content-type': 'text/html' });
  reply.end(existsSync(page) ? readFileSync(page) : 'Cannot GET ' + url);
}).listen(process.env.PORT);`;

const ACCOUNT = `<h1>Account</h1><p>Unsaved</p><p style="opacity: 0">Saved</p>
<form onsubmit="event.preventDefault(); said.innerText = 'Hello, ' + who.value + ' of ' + plan.value">
<label>Name <input id="who"></label><select id="plan" aria-label="Plan"><option>Free<option>Pro</select></form>
<p id="said" role="status"></p>
<button onclick="if (confirm('Are you sure?')) this.remove()">Delete account</button>`;

function site(pages) {
  const files = Object.entries(pages).map(([name, html]) => [`pages/${name}.html`, html]);
  const at = project({ 'server.js': SERVER, '.gitignore': 'node_modules\n', ...Object.fromEntries(files) });
  mkdirSync(at.path('node_modules'));
  symlinkSync(
    realpathSync(join(ROOT, 'node_modules/playwright-core')),
    at.path('node_modules/playwright-core'),
  );
  at.env.INTENT_BROWSER = process.env.CHROMIUM;
  const plan = async (...examples) => {
    const checks = examples.map((example) => ({ ...checkFromExample(example, 'ui'), wait_s: 0.6 }));
    await at.plan({
      service: { start: 'node server.js' },
      behaviors: [{ name: 'Mind the account', checks }],
    });
    at.commit();
  };
  return { at, plan };
}

test('work on a page is proven in a copy, where the check fails without it', async () => {
  const { at, plan } = site({ account: '<h1>Account</h1>' });
  await plan(
    `open /account, see heading "Account", not see "Saved", fill "Plan" with "Pro", fill label "Name" with "Ann", press enter,
     see status "Hello, Ann of Pro", click "Delete account", see "Are you sure?", click "OK" -> not see button "Delete account"`,
  );
  at.write({ 'pages/account.html': ACCOUNT });
  const { bead } = await at.ok(['bead-status', 'DEMO-001', '--status', 'success']);
  expect(bead).toMatchObject({ verified: true, proof: { level: 'proven' } });
  expect(at.exists('.intent/local/screenshots')).toBe(false);
});

test('a page that is late, blank, broken or missing proves no absence, and a failure keeps its evidence', async () => {
  const { at, plan } = site({
    late: `<h1>Bills</h1><script>fetch('/slow').then((r) => r.text()).then((t) => document.body.append(t))</script>`,
    blank: '<div id="app"></div>',
    broken: `<h1>Keys</h1><input aria-label="Key" oninput="console.error('Bad key ' + this.value); render()">`,
  });
  await plan(
    'open /broken, fill "Key" with "${env.DOOR}" -> not see "Refused"',
    'open /late -> not see "Overdue"',
    'open /blank -> not see "Overdue"',
    'open /bills -> see "bills"',
  );
  const env = { DOOR: 'open-sesame' };
  const { exit, data } = await at.json(['bead-status', 'DEMO-001', '--status', 'success'], { env });
  const { checks } = data.feedback;
  expect([exit, ...checks.map(({ actual }) => actual)]).toEqual([
    1,
    expect.stringMatching(/threw ReferenceError: render is not defined[^]*heading "Keys"[^]*\[masked\]/),
    expect.stringContaining('showed "Overdue"'),
    expect.stringContaining('the page is blank'),
    expect.stringContaining('status 404'),
  ]);
  expect(checks[0].output).toContain('Console error: Bad key [masked]');
  const log = at.read(`.intent/local/logs/${data.feedback.log}`);
  expect(log).toContain(checks[0].screenshot);
  expect(log + at.read('.intent/feedback-demo.cue')).not.toContain('sesame');
  expect(readFileSync(at.path(checks[0].screenshot), 'latin1')).toMatch(/^.PNG/);
  expect(at.git('status', '--short', '-uall')).toBe('?? .intent/feedback-demo.cue');
});

test('without a browser the exit is 69, and nothing is recorded', async () => {
  const { at, plan } = site({ account: ACCOUNT });
  await plan('open /account -> see "Account"');
  const env = { INTENT_BROWSER: at.path('no-browser') };
  const { exit, error } = await at.json(['bead-status', 'DEMO-001', '--status', 'success'], { env });
  expect([exit, error.fix]).toEqual([69, expect.stringContaining('npx playwright-core install chromium')]);
  expect(at.exists('.intent/feedback-demo.cue')).toBe(false);
});
