import { cpSync, existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'shell-quote';
import { expect, test } from 'vitest';
import { exampleProject, expectAsShown, fences, GUIDE, read, stepsOf } from '../support/docs.js';
import { project, ROOT } from '../support/project.js';

const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];

// The system tests run the guide.
const SESSIONS = PAGES.filter((page) => page !== GUIDE).flatMap((page) =>
  fences(page, 'console').map((body) => [page, body]),
);

test.each(SESSIONS)('the session in %s is real', async (_page, body) => {
  const p = exampleProject();
  for (const step of stepsOf(body)) {
    const [program, ...args] = parse(step.line);
    if (program === 'cp') cpSync(...args.map(p.path));
    else {
      const { exit, stdout, stderr } = await p.run(args);
      expectAsShown(step, exit, stdout + stderr);
    }
  }
});

const CONFIGS = ['docs/runner.md', 'docs/audit.md'].flatMap((page) => fences(page, 'yaml'));

test.each(CONFIGS)('example %# of the runner and the auditor is a valid config', async (config) => {
  const p = project({ '.intent/config.yaml': config });
  expect((await p.ok(['validate'])).files).toHaveLength(1);
});

test.each(PAGES)('every link in %s leads somewhere', (page) => {
  const anchorOf = (heading) =>
    heading
      .replace(/^#+ /, '')
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].filter(
    ([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return (
        !existsSync(join(ROOT, target)) ||
        (anchor &&
          !read(target)
            .match(/^#+ .*/gm)
            .map(anchorOf)
            .includes(anchor))
      );
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("this repository's own spec is valid, and its beads follow it", async () => {
  const p = project();
  cpSync(join(ROOT, '.intent'), p.path('.intent'), { recursive: true });
  await p.ok(['validate']);
  expect((await p.ok(['status'])).sessions).toMatchObject([{ name: 'intent', stale: false, gated: 0 }]);
});
