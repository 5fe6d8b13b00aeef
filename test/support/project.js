import { execFileSync, spawn } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { syncBeads } from '../../dist/index.js';

export const ROOT = join(import.meta.dirname, '..', '..');
export const CLI = join(ROOT, 'dist', 'cli.cjs');

export function scratch() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'intent-test-')));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true, maxRetries: 5 }));
  return dir;
}

/**
 * The caller's environment, without its own intent, git, agent and test-runner settings. No test leaves this
 * machine, and loading more certificates triples the time that Node takes to start.
 */
function cleanEnv(home) {
  const inherited = Object.entries(process.env).filter(
    ([name]) =>
      !/^(INTENT_|GIT_|CLAUDE_CODE_|CODEX_|COPILOT_|CURSOR_|GEMINI_CLI|OPENCODE|VITEST|NODE_ENV$|NODE_EXTRA_CA_CERTS$|FORCE_COLOR$)/.test(
        name,
      ),
  );
  return {
    ...Object.fromEntries(inherited),
    NO_COLOR: '1',
    npm_config_update_notifier: 'false',
    XDG_CONFIG_HOME: home,
    GIT_CONFIG_GLOBAL: join(home, 'gitconfig'),
    GIT_AUTHOR_NAME: 'test',
    GIT_AUTHOR_EMAIL: 'test@example.com',
    GIT_COMMITTER_NAME: 'test',
    GIT_COMMITTER_EMAIL: 'test@example.com',
  };
}

/** A temporary folder with the given files, and the built CLI to run in it. */
export function project(files = {}, dir = scratch()) {
  const home = scratch();
  const env = cleanEnv(home);
  const self = {
    dir,
    home,
    env,
    /** What the library takes in place of a process: this folder and environment, with `more` added to it. */
    context: (more = {}) => ({ cwd: dir, env: { ...env, ...more }, now: () => new Date(), progress() {} }),
    path: (name) => join(dir, name),
    read: (name) => readFileSync(join(dir, name), 'utf8'),
    exists: (name) => existsSync(join(dir, name)),
    write(more) {
      for (const [name, content] of Object.entries(more)) {
        mkdirSync(dirname(join(dir, name)), { recursive: true });
        const plain = typeof content === 'string' || Buffer.isBuffer(content);
        writeFileSync(join(dir, name), plain ? content : JSON.stringify(content, null, 2));
      }
    },
    git: (...args) => execFileSync('git', args, { cwd: dir, env, encoding: 'utf8', stdio: 'pipe' }).trim(),
    commit(message = 'Save') {
      if (!self.exists('.git')) self.git('init', '-q', '-b', 'main');
      self.git('add', '-A');
      self.git('-c', 'maintenance.auto=false', 'commit', '-q', '--allow-empty', '-m', message);
    },
    /** Starts the CLI. Gives the process, its output so far, and `done`. */
    start(args, options = {}) {
      const child = spawn(process.execPath, [options.cli ?? CLI, ...args], {
        cwd: join(dir, options.cwd ?? '.'),
        env: { ...env, ...options.env },
      });
      const running = { child, stdout: '', stderr: '' };
      for (const stream of ['stdout', 'stderr']) {
        child[stream].setEncoding('utf8').on('data', (text) => {
          running[stream] += text;
        });
      }
      child.stdin.on('error', () => {}).end(options.input);
      running.done = new Promise((resolve) =>
        child.on('close', (exit, signal) =>
          resolve({ exit, signal, stdout: running.stdout, stderr: running.stderr }),
        ),
      );
      onTestFinished(() => void child.kill('SIGKILL'));
      return running;
    },
    /** Runs the CLI to its end: `{exit, stdout, stderr}`. */
    run: (args, options) => self.start(args, options).done,
    /** Runs it with --json: `{exit, ok, data, error, stderr}`. */
    async json(args, options) {
      const { exit, stdout, stderr } = await self.run([...args, '--json'], options);
      if (stdout === '')
        throw new Error(`intent ${args.join(' ')} printed no JSON (exit ${exit}): ${stderr}`);
      return { exit, stderr, ...JSON.parse(stdout) };
    },
    /** Runs it with --json, insists on exit 0, and gives `data`. */
    async ok(args, options) {
      const { exit, data, error, stderr } = await self.json(args, options);
      if (exit !== 0)
        throw new Error(`intent ${args.join(' ')} exited ${exit}: ${JSON.stringify(error)}\n${stderr}`);
      return data;
    },
    writeSpec(spec, session = 'demo') {
      const body = JSON.stringify({ goal: 'Turn page titles into URL slugs', ...spec }, null, 2);
      self.write({
        [`.intent/session-${session}.cue`]: `package intent\n\nversion: 1\nspec: "${session}": ${body}\n`,
      });
    },
    /** Writes a spec, generates its beads, and gives them. Most tests start so, and the library saves each a process. */
    async plan(spec, session = 'demo') {
      self.writeSpec(spec, session);
      const { beads } = await syncBeads(self.context(), session);
      return beads;
    },
  };
  self.write(files);
  return self;
}
