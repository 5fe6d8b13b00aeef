import { execSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { project, ROOT, scratch } from '../support/project.js';
import { redisServer, startWorker } from '../support/redis.js';
import { fileBehavior, plannedProject } from '../support/run.js';
import { OK, runWith } from '../support/untidy.js';

const shell = (p, command) =>
  execSync(command, { cwd: p.dir, env: p.env, encoding: 'utf8', stdio: 'pipe' }).trim();

/** A build backend of a few lines, so that `pip install -e .` needs no registry. */
const BACKEND = `import os, zipfile
def build_editable(folder, config_settings=None, metadata_directory=None):
    name = "text-1-py3-none-any.whl"
    with zipfile.ZipFile(os.path.join(folder, name), "w") as wheel:
        wheel.writestr("text.pth", os.path.abspath("src") + "\\n")
        wheel.writestr("text-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: text\\nVersion: 1\\n")
        wheel.writestr("text-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
        wheel.writestr("text-1.dist-info/RECORD", "")
    return name
build_wheel = build_editable
`;

const PYTHON_FILES = {
  '.gitignore': '.venv\n',
  'pyproject.toml': '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n',
  'backend.py': BACKEND,
  'src/text.py': 'WORD = "old"\n',
};

/** Each sets the user's Python up, and gives the folder of its programs as a check names it. */
const PYTHONS = {
  'a .venv in the project'(p) {
    shell(p, 'python3 -m venv .venv');
    return '.venv/bin/';
  },
  'an active environment elsewhere'(p) {
    const folder = join(scratch(), 'env');
    shell(p, `python3 -m venv ${folder}`);
    Object.assign(p.env, { VIRTUAL_ENV: folder, PATH: [join(folder, 'bin'), p.env.PATH].join(delimiter) });
    return '';
  },
  'no environment at all'(p) {
    Object.assign(p.env, { PYTHONUSERBASE: scratch(), PIP_BREAK_SYSTEM_PACKAGES: '1' });
    return '';
  },
};

test.each(Object.keys(PYTHONS))(
  "with %s, the checks run the agent's code, and `pip install -e .` repoints nothing",
  async (kind) => {
    const p = project(PYTHON_FILES);
    const bin = PYTHONS[kind](p);
    const install = `${bin}python3 -m pip install -q --no-index --disable-pip-version-check -e .`;
    shell(p, p.env.PYTHONUSERBASE ? `${install} --user` : install);
    const where = `${bin}python3 -B -c "import text; print(text.__file__)"`;
    // Without PYTHONPATH, only the environment itself leads to the code.
    const check = {
      kind: 'command',
      run: `env -u PYTHONPATH ${bin}python3 -c "import text; print(text.WORD)"`,
      expect: { stdout: 'new' },
    };
    await p.plan({ behaviors: [fileBehavior(1, { checks: [check] })] });
    p.write({ '.intent/config.yaml': { run: { setup: install } } });
    p.commit();
    const agent = `${bin}pip3 uninstall -y text; ${install}; echo 'WORD = "new"' >src/text.py`;
    const { exit, data } = await runWith(p, agent, '--parallel', '2');
    expect([exit, data.attempts.length]).toEqual([0, 1]);
    expect(shell(p, where)).toBe(p.path('src/text.py'));
  },
);

test('in a pnpm workspace, a check in one package runs the change to another, with no install', async () => {
  const pnpm = `node ${join(ROOT, '.tools/runners/node_modules/pnpm/bin/pnpm.cjs')}`;
  const check = {
    kind: 'command',
    run: `${pnpm} --silent --filter app exec node -p "require('text')"`,
    expect: { stdout: 'new' },
  };
  const files = {
    '.gitignore': 'node_modules\n',
    'package.json': { private: true },
    'pnpm-workspace.yaml': 'packages: [packages/*]\n',
    'packages/text/package.json': { name: 'text', version: '1.0.0' },
    'packages/text/index.js': "module.exports = 'old';\n",
    'packages/app/package.json': { name: 'app', dependencies: { text: 'workspace:*' } },
  };
  const codebase = { language: 'javascript', setup_command: 'pnpm install; exit 1' };
  const p = await plannedProject([fileBehavior(1, { checks: [check] })], { files, spec: { codebase } });
  shell(p, `${pnpm} install --offline --store-dir ${scratch()}`);
  p.commit();
  const { exit, stderr } = await runWith(
    p,
    `echo "module.exports = 'new';" >packages/text/index.js`,
    '--parallel',
    '2',
  );
  expect([exit, stderr.includes('pnpm install')]).toEqual([0, false]);
});

/** The second bead needs the content of a large file that the first one makes. */
async function largeFileProject() {
  const behaviors = [fileBehavior(1), fileBehavior(2, { requires: ['b1'] })];
  const p = await plannedProject(behaviors, { files: { '.gitattributes': '*.bin filter=lfs -text\n' } });
  shell(p, 'git lfs install --skip-repo');
  return p;
}

const LARGE_FILE_AGENT = `case $INTENT_BEAD_ID in *1) echo ok, large >model.bin; ${OK};; *) cp model.bin DEMO-002.txt;; esac`;

function expectLargeFile(p) {
  expect([p.read('model.bin'), p.read('DEMO-002.txt')]).toEqual(['ok, large\n', 'ok, large\n']);
  expect(p.git('show', 'HEAD:model.bin')).toContain('oid sha256:');
  expect(p.git('status', '--porcelain', '--', ':!.intent')).toBe('');
}

test.each([[[]], [['--parallel', '1']]])(
  'a file in Git LFS lands with its content, in a run with %j',
  async (mode) => {
    const p = await largeFileProject();
    expect((await runWith(p, LARGE_FILE_AGENT, ...mode)).exit).toBe(0);
    expectLargeFile(p);
  },
);

test('the content of a file in Git LFS travels from one worker to the next', async () => {
  const redis = await redisServer();
  const p = await largeFileProject();
  const env = { GIT_CONFIG_GLOBAL: p.env.GIT_CONFIG_GLOBAL };
  // The first worker gives the second bead back. With no remote, Git LFS cannot fetch anything by itself.
  const workers = [`test $INTENT_BEAD_ID = DEMO-001 || exit 69; ${LARGE_FILE_AGENT}`, LARGE_FILE_AGENT];
  const run = p.start(['run', 'demo', '--queue', redis.url, '--wait']);
  const first = startWorker(p, redis.url, ['--agent-command', workers[0]], { env });
  const second = project();
  second.git('clone', '-q', first.clone.dir, '.');
  for (const clone of [first.clone, second]) clone.git('remote', 'remove', 'origin');
  await first.done;
  second.start(['worker', '--queue', redis.url, '--agent-command', workers[1]], { env });
  expect((await run.done).exit).toBe(0);
  expectLargeFile(p);
  expect(readdirSync(second.path('.git/lfs/objects'))).toHaveLength(1);
});

test("a worker uses its own clone's .env, and one that lacks it costs the bead no attempt", async () => {
  const redis = await redisServer();
  const behavior = fileBehavior(1, { checks: undefined, check: 'grep -q ok DEMO-001.txt && test -s .env' });
  const p = await plannedProject([behavior], { files: { '.gitignore': '.env\n', '.env': 'A=1\n' } });
  const { clone } = startWorker(p, redis.url, ['--agent-command', OK]);
  const run = () => p.json(['run', 'demo', '--queue', redis.url]);
  const { exit, error } = await run();
  expect([exit, error.code, await p.reports('DEMO-001')]).toEqual([69, 'copy_differs', []]);
  expect(error.fix).toContain('.env');
  clone.write({ '.env': 'A=2\n' });
  expect((await run()).exit).toBe(0);
});
