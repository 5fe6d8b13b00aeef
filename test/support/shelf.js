// A small project whose plan is imported and put through `quality --fix`.
import { expect } from 'vitest';
import { project } from './project.js';

export const SHELF = {
  'package.json': { type: 'module', scripts: { test: 'node --test', start: 'node server.js' } },
  'README.md': '# Shelf\n',
  'shelf.js': 'export const count = (books) => books.length;\n',
  'disk.js': '',
  'old.js': '',
  'test/shelf.test.js': '',
  'docs/User Guide.md': '',
};

export const checklist = (tasks) => tasks.map((task) => `- [ ] ${task}\n`).join('');

export async function fixed(plan, files = SHELF, ...flags) {
  const repo = project({ ...files, 'plan/tasks.md': plan });
  await repo.ok(['import', 'plan', '--session', 'demo', ...flags]);
  return { repo, ...(await repo.json(['quality', 'demo', '--fix'])).data };
}

/** Each check as its action, followed by what it expects if that is more than passing. */
export const checksOf = ({ checks }) =>
  checks.map(({ kind, of, run, path, call, steps, expect: expected }) => {
    if (kind === 'tests') return of ? `tests of ${of.join(', ')}` : 'tests';
    const action = run ?? path ?? call ?? `${steps[0].method ?? steps[0].action} ${steps[0].path}`;
    return Object.keys(expected).length > 0 ? [action, expected] : action;
  });

/** A check with patterns as its first pattern and the texts that it asks for. */
export const briefly = (bead) =>
  checksOf(bead).map((check) =>
    check[1]?.matching ? [check[1].matching[0], ...(check[1].contains ?? [])] : check,
  );

export async function expectProposals(cases, files) {
  const { beads } = await fixed(checklist(cases.map(([title]) => title)), files);
  expect(beads.map((bead) => [bead.title, bead.kind, briefly(bead)])).toEqual(cases);
}
