import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, lstatSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { project, ROOT, scratch } from '../support/project.js';

const MAX_INSTALLED_MB = 97;
const npm = (cwd, ...args) =>
  execFileSync('npm', [...args, '--no-audit', '--no-fund'], { cwd, encoding: 'utf8', stdio: 'pipe' });

/** A repository with this checkout's files, and nothing installed or built. */
function freshClone() {
  const clone = project();
  const files = execFileSync('git', ['ls-files', '-z', '-co', '--exclude-standard'], {
    cwd: ROOT,
    encoding: 'utf8',
  }).split('\0');
  for (const file of files.filter((name) => name && existsSync(join(ROOT, name))))
    cpSync(join(ROOT, file), clone.path(file));
  clone.commit();
  return clone;
}

function installed(source) {
  const dir = scratch();
  writeFileSync(join(dir, 'package.json'), '{"private":true,"type":"module"}');
  npm(dir, 'install', source);
  return dir;
}

function runsTheLoop(dir) {
  const cwd = scratch();
  cpSync(join(ROOT, 'docs', 'example'), cwd, { recursive: true });
  const intent = (line) =>
    spawnSync(join(dir, 'node_modules', '.bin', 'intent'), line.split(' '), { cwd, encoding: 'utf8' });
  const attempt = (name) => {
    cpSync(join(cwd, 'tries', name), join(cwd, 'slug.js'));
    return intent('bead-status SLUG-001 --status success').status;
  };
  expect(intent('interview --light --session slug --answers answers.yaml').status).toBe(0);
  expect(intent('next --claim').stdout).toContain('# SLUG-001');
  expect(attempt('first.js')).toBe(1);
  expect(intent('beads-regenerate slug').stdout).toMatch(/hi,-you![^]*hi-you/);
  expect(attempt('second.js')).toBe(0);
  return intent;
}

/** Megabytes on a disk with 4 KB blocks. */
const sizeOf = (dir) =>
  readdirSync(dir, { recursive: true }).reduce(
    (sum, name) => sum + Math.ceil(lstatSync(join(dir, name)).size / 4096) * 4096,
    0,
  ) / 1e6;

test('in a fresh clone npm start runs the loop, and the packed CLI runs it elsewhere', () => {
  const clone = freshClone();
  expect(execFileSync('npm', ['start'], { cwd: clone.dir, encoding: 'utf8', stdio: 'pipe' })).toMatch(
    /come from a script[^]*Refused[^]*No code was changed[^]*Proven[^]*SLUG-001 is completed, verified/,
  );
  const dir = installed(clone.path(npm(clone.dir, 'pack').trim().split('\n').at(-1)));
  const intent = runsTheLoop(dir);
  expect(sizeOf(join(dir, 'node_modules'))).toBeLessThan(MAX_INSTALLED_MB);

  // Each of these loads a library that the loop does not.
  for (const line of [
    '--help',
    'export slug --format csv',
    'validate',
    'doctor',
    'mcp',
    'triage --message hello',
  ])
    expect(intent(line).status, line).toBe(0);
  expect(intent('worker --queue redis://').stderr).toMatch(/git repository/);

  const program =
    "import { getStatus, type RoutingDecision, Workflow } from 'intent-cli';\nconst decision: RoutingDecision = Workflow.from({}).next('claude');\n";
  writeFileSync(join(dir, 'use.ts'), `${program}console.log(decision.is_terminal, typeof getStatus);\n`);
  const types = ['--types', 'node', '--typeRoots', join(ROOT, 'node_modules', '@types')];
  const tsc = [
    join(ROOT, 'node_modules', 'typescript', 'bin', 'tsc'),
    'use.ts',
    '--strict',
    '--skipLibCheck',
    '--module',
    'nodenext',
    ...types,
  ];
  expect(spawnSync(process.execPath, tsc, { cwd: dir, encoding: 'utf8' }).stdout).toBe('');
  expect(execFileSync(process.execPath, ['use.js'], { cwd: dir, encoding: 'utf8' })).toBe('true function\n');
});

test('installed from a git URL, it runs the loop', () => {
  runsTheLoop(installed(`git+${pathToFileURL(freshClone().dir)}`));
});
