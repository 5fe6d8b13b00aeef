import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeStep } from '../../src/domain/checks/browser-wording.js';
import { describeAction } from '../../src/domain/checks/index.js';
import { checkFromExample } from '../../src/domain/beads/generate.js';
import { ARIA_ROLES } from '../../src/domain/shapes/browser.js';
import { project } from '../support/project.js';

const read = (text) => checkFromExample(text, 'ui');

const PIECES = [...'a é世"\'`\\,;:()[{→', ' -> ', ' then ', ' and ', ' with ', 'not see', '${env.A}'];
const text = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 8 });
const name = text.filter((value) => value.trim() !== '');
const target = fc.oneof(
  fc.record({ name }),
  fc.record({ by: fc.constantFrom('label', 'text', ...ARIA_ROLES), name }),
  fc.record({ by: fc.constantFrom(...ARIA_ROLES) }),
);
const open = fc.record({ action: fc.constant('open'), path: text.map((rest) => `/${rest}`) });
const step = fc.oneof(
  open,
  fc.record({ action: fc.constantFrom('click', 'see', 'not_see'), target }),
  fc.record({ action: fc.constant('fill'), target, value: text }),
  fc.record({
    action: fc.constant('press'),
    key: fc.oneof(name, fc.constantFrom('Enter', 'and', 'Shift+Tab')),
  }),
);
const targets = fc.array(target, { minLength: 1, maxLength: 3 });

test('any check reads back from its own words, whatever its texts hold', () => {
  const joint = fc.constantFrom(', ', '; ', ' then ', ', and ');
  const parts = [open, fc.array(step, { maxLength: 5 }), targets, targets, joint];
  const readsBack = (first, rest, see, not_see, between) => {
    const steps = [first, ...rest];
    const sights = [
      ...see.map((each) => ({ action: 'see', target: each })),
      ...not_see.map((each) => ({ action: 'not_see', target: each })),
    ];
    const [input, output] = [steps, sights].map((side) => side.map(describeStep).join(between));
    expect(read(`A name: ${input} -> ${output}`)).toEqual({
      kind: 'browser',
      steps,
      expect: { see, not_see },
    });
  };
  fc.assert(fc.property(...parts, readsBack), { numRuns: 500 });
});

test('a jumble of its words is either prose, or a check that leaves none of its quoted texts out', () => {
  const word = fc.constantFrom(...'click fill with press not see button then , "A" \'B\' Enter'.split(' '));
  const losesNothing = (words) => {
    const check = read(`open / , ${words.join(' ')} -> see "Z"`);
    const count = (line) => line.match(/\b[AB]\b/g)?.length ?? 0;
    if (check) expect(count(describeAction(check))).toBe(count(words.join(' ')));
  };
  fc.assert(fc.property(fc.array(word, { maxLength: 5 }), losesNothing), { numRuns: 2000 });
});

test.each([
  'open /account, click Save -> see "Saved"',
  'open /account, hover "Save" -> see "Saved"',
  'open /account -> a toast shows',
  'open /account -> see "Saved" in red',
  'open /account -> 200',
  'open the account page -> see "Saved"',
])('prose stays prose: %s', (line) => expect(read(line)).toBeUndefined());

test('a status may come first, and a command named open is still a command', () => {
  expect(read('open /gone -> 404, see "Not found"').expect).toEqual({
    status: 404,
    see: [{ name: 'Not found' }],
  });
  expect(read('`open /Applications` -> exit 0').kind).toBe('command');
});

test('it counts as exact, is worded in the brief, and without Playwright is nobody’s failure', async () => {
  const at = project({ 'package.json': { scripts: { dev: 'vite --port 3000 --open' } } });
  const behaviors = [
    'Ask first: open /account, click "Delete account" -> see "Are you sure?"',
    { name: 'Thank', input: "open /secret then click 'Go'", output: 'see "Thanks"', hidden: true },
  ];
  const input = JSON.stringify({ goal: 'Let people leave', behaviors });
  const { spec } = await at.ok(['interview', '--session', 'demo', '--answers', '-'], { input });
  expect(spec).toMatchObject({ profile: 'ui', service: { start: 'vite --port $PORT --strictPort' } });
  const { bead, brief } = await at.ok(['bead', 'show', 'DEMO-001']);
  expect(bead).toMatchObject({ gated: false, quality: { testability: 100 } });
  expect(brief).toContain('`open /account, click "Delete account"` shows "Are you sure?" in a browser');
  expect((await at.ok(['bead', 'show', 'DEMO-002'])).brief).not.toMatch(/secret|Thanks/);

  const { exit, error } = await at.json(['bead-status', bead.id, '--status', 'success']);
  expect([exit, error.fix]).toEqual([69, expect.stringContaining('npm install -D playwright')]);
  expect((await at.ok(['history', bead.id])).feedback).toEqual([]);
});
