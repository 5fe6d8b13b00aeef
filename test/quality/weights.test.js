// Where the weights of a task's words correct the cues of `--fix`, and where they must not.
import { expect, test } from 'vitest';
import { checklist, checksOf, fixed } from '../support/shelf.js';

async function kindsOf(titles) {
  const { beads } = await fixed(checklist(titles));
  return Object.fromEntries(beads.map(({ title, kind, gated }) => [title, gated ? 'question' : kind]));
}

const allAs = (kind, titles) => Object.fromEntries(titles.map((title) => [title, kind]));

test('an order that adds no behaviour gets no test, though no cue knows its wording', async () => {
  const titles = [
    'Build and run the linter until every test passes',
    'Create a git tag and push the release commit to main',
    'Update this checklist once the work is reviewed and merged',
  ];
  expect(await kindsOf(titles)).toEqual(allAs('question', titles));
});

test('looking over a release is left to a person', async () => {
  const title = 'Release notes and deployment of the lending page';
  expect(await kindsOf([title])).toEqual({ [title]: 'manual' });
});

test('a feature that sounds like other work is never given a weaker check by its words alone', async () => {
  const kinds = await kindsOf([
    'Fix the README generator dropping code blocks',
    'Add a guide tour for first-time users',
    'Generate API documentation from the route table',
    'Add a test mode that skips real payments',
    'Add a --json flag to the test command',
    'Publish a draft post at its scheduled time',
  ]);
  const weakened = Object.entries(kinds).filter(([, kind]) => !['feature', 'fix', 'question'].includes(kind));
  expect(weakened).toEqual([]);
});

test('short plain features keep their tests', async () => {
  const titles = [
    'Sort the list by due date',
    'Reject a reader with an empty name',
    'Retry a failed download three times',
    'Send a reminder two days before a loan ends',
    'Add a coupon field to the checkout',
  ];
  expect(await kindsOf(titles)).toEqual(allAs('feature', titles));
});

test('a test file "with tests" is a task of writing tests, and a function "with tests" is a feature', async () => {
  const kinds = await kindsOf([
    'Write test/loans.test.js with tests for late returns',
    'Add `renew()` with tests in test/renew.test.js',
  ]);
  expect(Object.values(kinds)).toEqual(['test', 'feature']);
});

test('saying where its tests go does not make a feature doubtful', async () => {
  const step = 'Keep the first five words\n  - Cut a longer title. Test it in `test/limit.test.js`.';
  const { beads } = await fixed(checklist([step]));
  expect([beads[0].kind, ...checksOf(beads[0])]).toEqual(['feature', 'node --test test/limit.test.js']);
});

test('a folder is only a folder, whatever it is for', async () => {
  const { beads } = await fixed(
    checklist(['Create directory `test/services/`', 'Create directory `src/api/`']),
  );
  expect(beads.map((bead) => [bead.kind, ...checksOf(bead)])).toEqual([
    ['chore', 'test/services/'],
    ['chore', 'src/api/'],
  ]);
});
