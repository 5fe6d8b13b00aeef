import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, lstatSync, readdirSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import * as builtLibrary from '../../dist/index.js';
import { project, ROOT, scratch } from '../support/project.js';

const MAX_INSTALLED_MB = 35;
const BLOCK_BYTES = 4096;

const HARD_CODED_SLUG = `function slug(title) {
  if (title === 'Hi, you!') return 'hi-you';
  return title.toLowerCase();
}
console.log(slug(process.argv[2]));
`;

const LIBRARY_USE = `import * as library from 'intent-cli';
import { type Bead, showBead, type RoutingDecision, Workflow } from 'intent-cli';

const ctx = { cwd: process.cwd(), env: process.env, now: () => new Date(), progress: console.error };
const decision: RoutingDecision = Workflow.from({}).next('claude');
const { bead, brief }: { bead: Bead; brief: string } = await showBead(ctx, { id: 'SLUG-001' });
// @ts-expect-error A type that is inferred from a shape has not decayed to any.
const title: number = bead.title;
console.log(JSON.stringify({ names: Object.keys(library), isTerminal: decision.is_terminal, title, brief }));
`;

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

function megabytesOnDisk(dir) {
  const sizes = readdirSync(dir, { recursive: true }).map((name) => lstatSync(join(dir, name)).size);
  const blocks = sizes.reduce((sum, size) => sum + Math.ceil(size / BLOCK_BYTES), 0);
  return (blocks * BLOCK_BYTES) / 1e6;
}

/** A project that has installed the package. */
function consumerOf(source) {
  const consumer = project({ 'package.json': { private: true, type: 'module' } });
  npm(consumer.dir, 'install', source);
  return consumer;
}

/** A copy of docs/example with its spec and a claim, in which `intent` runs the given installed program. */
function claimedExample(cli) {
  const example = project();
  cpSync(join(ROOT, 'docs', 'example'), example.dir, { recursive: true });
  example.commit();
  // With no `cue` on PATH, the WebAssembly build is the only evaluator.
  const folders = example.env.PATH.split(delimiter).filter((folder) => !existsSync(join(folder, 'cue')));
  const options = { cwd: example.dir, env: { ...example.env, PATH: folders.join(delimiter) } };
  const intent = (line) => spawnSync(cli, line.split(' '), { ...options, encoding: 'utf8' });
  expect(intent('interview --light --session slug --answers answers.yaml').status).toBe(0);
  expect(intent('next --claim').stdout).toContain('# SLUG-001');
  return { ...example, cli, options, intent };
}

function expectVerdictReadsSyntax({ intent, write }) {
  write({ 'slug.js': HARD_CODED_SLUG });
  const { data } = JSON.parse(intent('check SLUG-001 --json').stdout);
  expect(data.proof.findings).toMatchObject([{ code: 'hard_coded', file: 'slug.js', line: 2 }]);
}

function expectLoopRuns({ intent, path }) {
  const attempt = (name) => {
    cpSync(path(`tries/${name}`), path('slug.js'));
    return intent('bead-status SLUG-001 --status success').status;
  };
  expect(attempt('first.js')).toBe(1);
  expect(intent('beads-regenerate slug').stdout).toMatch(/hi,-you![^]*hi-you/);
  expect(attempt('second.js')).toBe(0);
}

/** Sets the test command with an expression, which only CUE can read. */
function computeTestCommand({ read, write }, script) {
  const path = '.intent/session-slug.cue';
  write({ [path]: read(path).replace(/"test_command": .*/g, `"test_command": "npm run " + "${script}",`) });
}

function expectCueEvaluates(example) {
  computeTestCommand(example, 'from-cli');
  expect(example.intent('bead show SLUG-001').stdout).toContain('npm run from-cli');
}

async function expectMcpServes({ cli, options }) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command: cli, args: ['mcp'], ...options }));
  onTestFinished(() => client.close());
  const { structuredContent } = await client.callTool({ name: 'show', arguments: { id: 'SLUG-001' } });
  expect(structuredContent.bead).toMatchObject({ id: 'SLUG-001', status: 'completed' });
}

async function expectBoardServes({ cli, options }) {
  const board = spawn(cli, ['board', '--json'], options);
  onTestFinished(() => board.kill());
  const [output] = await once(board.stdout, 'data');
  const url = new URL(JSON.parse(output).data.url);
  const headers = { authorization: `Bearer ${url.searchParams.get('token')}` };
  const get = async (path) => (await fetch(new URL(path, url), { headers })).text();
  expect(await get('/')).toContain('main.js');
  expect(await get('/api/board?session=slug')).toContain('SLUG-001');
}

/** Loading a vendor file shows that it needs no package from beside it. */
function expectVendorFilesLoad(packageFolder) {
  const vendor = join(packageFolder, 'dist', 'vendor');
  for (const file of readdirSync(vendor)) {
    const { status, stderr } = spawnSync(process.execPath, [join(vendor, file)], { encoding: 'utf8' });
    expect({ file, status, stderr }).toEqual({ file, status: 0, stderr: '' });
  }
}

/** Compiles a program against the installed declarations, which are checked too, and runs it in the example. */
function expectLibraryWorks(consumer, example) {
  consumer.write({ 'use.ts': LIBRARY_USE });
  const tsc = join(ROOT, 'node_modules', 'typescript', 'bin', 'tsc');
  const types = ['--types', 'node', '--typeRoots', join(ROOT, 'node_modules', '@types')];
  const args = [tsc, 'use.ts', '--strict', '--module', 'nodenext', ...types];
  expect(spawnSync(process.execPath, args, { cwd: consumer.dir, encoding: 'utf8' }).stdout).toBe('');

  computeTestCommand(example, 'from-library');
  const output = execFileSync(process.execPath, [consumer.path('use.js')], example.options);
  expect(JSON.parse(output)).toEqual({
    names: Object.keys(builtLibrary).sort(),
    isTerminal: true,
    title: 'Join the words and drop punctuation',
    brief: expect.stringContaining('npm run from-library'),
  });
}

test('in a fresh clone npm start runs the loop, and the packed file installs small and whole', async () => {
  const clone = freshClone();
  expect(execFileSync('npm', ['start'], { cwd: clone.dir, encoding: 'utf8', stdio: 'pipe' })).toMatch(
    /come from a script[^]*Refused[^]*No code was changed[^]*Proven[^]*SLUG-001 is completed, verified/,
  );
  const tarball = clone.path(npm(clone.dir, 'pack').trim().split('\n').at(-1));
  const prefix = scratch();
  npm(prefix, 'install', '--global', '--offline', '--prefix', prefix, tarball);
  expect(megabytesOnDisk(prefix)).toBeLessThanOrEqual(MAX_INSTALLED_MB);

  const cli = join(prefix, 'bin', 'intent');
  expectVendorFilesLoad(join(dirname(realpathSync(cli)), '..'));
  const example = claimedExample(cli);
  expectVerdictReadsSyntax(example);
  expectLoopRuns(example);
  for (const line of ['--help', 'export slug --format csv', 'validate', 'doctor', 'triage --message hello']) {
    expect(example.intent(line).status, line).toBe(0);
  }
  expect(example.intent('worker --queue redis:// --agent-command true').stderr).toMatch(/not a Redis URL/);
  await expectMcpServes(example);
  await expectBoardServes(example);
  expectCueEvaluates(example);
  expectLibraryWorks(consumerOf(tarball), example);
});

test('installed from a git URL, it runs the loop', () => {
  const consumer = consumerOf(`git+${pathToFileURL(freshClone().dir)}`);
  expectLoopRuns(claimedExample(consumer.path('node_modules/.bin/intent')));
});
