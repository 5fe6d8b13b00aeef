// Reads the sessions that the docs show, and compares them with what the CLI prints.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { project, ROOT, scratch } from './project.js';

export const GUIDE = 'docs/guide.md';

export const read = (page) => readFileSync(join(ROOT, page), 'utf8');
export const fences = (page, language) =>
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
export function stepsOf(session) {
  const steps = session.split(/^\$ /m).slice(1);
  return steps.map((step) => {
    const [line, ...shown] = step.trimEnd().split('\n');
    return { line, shown };
  });
}

export function expectAsShown({ line, shown }, exit, output) {
  expect(output.replace(PROGRESS, '').trimEnd(), line).toMatch(patternOf(shown.join('\n')));
  expect(exit === 0, line).toBe(!shown.some((text) => text.startsWith('error:')));
}

export function exampleProject() {
  // A session may write a file beside the project.
  const p = project({}, join(scratch(), 'example'));
  cpSync(join(ROOT, 'docs', 'example'), p.dir, { recursive: true });
  return p;
}
