import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'shell-quote';
import { expect, test } from 'vitest';
import { project, ROOT, scratch } from '../support/project.js';
import { INTENT } from '../support/run.js';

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

/** Each command of a session, with the lines that it is shown to print. */
function stepsOf(session) {
  const steps = session.split(/^\$ /m).slice(1);
  return steps.map((step) => {
    const [line, ...shown] = step.trimEnd().split('\n');
    return { line, shown };
  });
}

function expectAsShown({ line, shown }, exit, output) {
  expect(output.replace(PROGRESS, '').trimEnd(), line).toMatch(patternOf(shown.join('\n')));
  expect(exit === 0, line).toBe(!shown.some((text) => text.startsWith('error:')));
}

function exampleProject() {
  // A session may write a file beside the project.
  const p = project({}, join(scratch(), 'example'));
  cpSync(join(ROOT, 'docs', 'example'), p.dir, { recursive: true });
  return p;
}

const GUIDE = 'docs/guide.md';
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

// The guide's blocks build on each other, and use git and the shell.
test(`the session in ${GUIDE} is real`, () => {
  const p = exampleProject();
  for (const step of stepsOf(fences(GUIDE, 'console').join(''))) {
    const script = `intent() { ${INTENT} "$@"; }; exec 2>&1; ${step.line}`;
    const { status, stdout } = spawnSync('sh', ['-c', script], { cwd: p.dir, env: p.env, encoding: 'utf8' });
    expectAsShown(step, status, stdout);
  }
});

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
