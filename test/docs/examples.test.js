import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'shell-quote';
import { expect, test } from 'vitest';
import { project, ROOT } from '../support/project.js';

const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];
const read = (page) => readFileSync(join(ROOT, page), 'utf8');
const fences = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'))].map(([, body]) => body);

/** The shown output as a pattern, in which `…` stands for anything. */
const patternOf = (shown) =>
  new RegExp(
    `^${shown
      .split(/\n?…\n?/)
      .map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
      .join('[^]*')}$`,
  );

/** A command tells of its progress only once it has taken two seconds, as it may on a busy machine. */
const PROGRESS = /^(?:Running .* \(\d+ s\)|.*, in a copy of the project)\n/gm;

test.each(PAGES.flatMap((page) => fences(page, 'console').map((body) => [page, body])))(
  'the session in %s is real',
  async (_page, body) => {
    const p = project();
    cpSync(join(ROOT, 'docs', 'example'), p.dir, { recursive: true });
    for (const step of body.split(/^\$ /m).slice(1)) {
      const [line, ...shown] = step.trimEnd().split('\n');
      const [program, ...args] = parse(line);
      if (program === 'cp') cpSync(...args.map(p.path));
      else {
        const { exit, stdout, stderr } = await p.run(args);
        const output = stdout + stderr.replace(PROGRESS, '');
        expect(output.trimEnd()).toMatch(patternOf(shown.join('\n')));
        expect(exit === 0, line).toBe(!shown.some((text) => text.startsWith('error:')));
      }
    }
  },
);

test.each(fences('docs/runner.md', 'yaml'))('example %# of the runner is a valid config', async (config) => {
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
