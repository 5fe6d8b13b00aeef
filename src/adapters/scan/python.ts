import { parse as parseToml } from 'smol-toml';
import { WINDOWS } from '../process/tree.js';
import {
  firstNamed,
  type PackageFolder,
  type ScannedFacts,
  type Stack,
  strings,
  table,
  type Table,
} from './project.js';

const LISTS = ['requirements.txt', 'requirements-dev.txt', 'setup.py', 'setup.cfg', 'Pipfile', 'tox.ini'];
const FRAMEWORKS = [
  'django',
  'fastapi',
  'flask',
  'litestar',
  'starlette',
  'aiohttp',
  'streamlit',
  'typer',
  'click',
];
const LOCKS = { 'uv.lock': 'uv', 'poetry.lock': 'poetry', 'pdm.lock': 'pdm', Pipfile: 'pipenv' };
const INSTALL: Record<string, string> = {
  uv: 'uv sync',
  poetry: 'poetry install',
  pdm: 'pdm install',
  pipenv: 'pipenv install --dev',
};

function packageManager(project: PackageFolder, manifest: Table): string {
  // Only uv has workspaces.
  if (project.setting.workspace) return 'uv';
  return (
    project.byFile(LOCKS) ?? ['uv', 'poetry', 'pdm'].find((name) => name in table(manifest.tool)) ?? 'pip'
  );
}

function interpreter(project: PackageFolder, manager: string): string {
  if (manager !== 'pip') return `${manager} run python`;
  // A package with no environment of its own uses the nearest one above it.
  for (let level = 0; level <= (project.setting.depth ?? 0); level += 1) {
    const folder = `${'../'.repeat(level)}.venv`;
    if (project.has(`${folder}/bin/python`)) return `${folder}/bin/python`;
    if (project.has(`${folder}/Scripts/python.exe`)) return `${folder}/Scripts/python`.replaceAll('/', '\\');
  }
  return WINDOWS ? 'python' : 'python3';
}

/** The parts of pyproject.toml that name packages and tools, without its prose. */
function declared(manifest: Table): string {
  const { dependencies, 'optional-dependencies': extras } = table(manifest.project);
  const poetry = table(manifest, 'tool', 'poetry');
  const tools = Object.keys(table(manifest.tool));
  return JSON.stringify([
    dependencies,
    extras,
    manifest['dependency-groups'],
    poetry.dependencies,
    poetry.group,
    poetry['dev-dependencies'],
    tools,
  ]);
}

/** The value of `addopts` in a file that uses INI, with the indented lines that continue it. */
const INI_OPTIONS = /^addopts *[=:].*(?:\r?\n[ \t]+\S.*)*/m;

/**
 * True if pytest's settings turn coverage on for every run. A threshold would then fail a run of one file,
 * however good its tests.
 */
function measuresCoverage(project: PackageFolder, manifest: Table): boolean {
  const settings = table(manifest, 'tool', 'pytest');
  const inToml = [settings.addopts, table(settings.ini_options).addopts].flat().join(' ');
  const ini = project.text('pytest.ini', 'tox.ini', 'setup.cfg').replace(/^[ \t]*[#;].*\r?\n/gm, '');
  return /--cov(?![\w-])/.test(`${inToml} ${INI_OPTIONS.exec(ini)?.[0] ?? ''}`);
}

function tests(project: PackageFolder, manifest: Table, named: string, python: string): ScannedFacts {
  const files = project.files.filter((path) => /(?:^|\/)(?:test[^/]*|[^/]*_test)\.py$/.test(path));
  const sample = project.text(...files.slice(0, 10));
  const configured = project.has('pytest.ini') || project.files.some((path) => path.endsWith('conftest.py'));
  const found = (test_runner: string, runner_command: string, test_command = runner_command) => ({
    test_runner,
    runner_command,
    test_command,
    test_pattern: 'tests/test_{name}.py',
  });
  if (configured || firstNamed(named, ['pytest']) || /^(?:import pytest|def test_)/m.test(sample)) {
    const suite = `${python} -m pytest`;
    return found('pytest', measuresCoverage(project, manifest) ? `${suite} --no-cov` : suite, suite);
  }
  if (project.has('manage.py')) return found('django', `${python} manage.py test`);
  if (!/\bunittest\b/.test(sample)) return {};
  // Discovery enters only folders that are packages.
  const folder = /^(tests?)\//.exec(files[0] ?? '')?.[1];
  const start = folder && !project.has(`${folder}/__init__.py`) ? ` discover -s ${folder}` : '';
  return found('unittest', `${python} -m unittest`, `${python} -m unittest${start}`);
}

function scan(project: PackageFolder): ScannedFacts {
  const manifest = project.parsed('pyproject.toml', parseToml);
  const named = `${declared(manifest)}\n${project.text(...LISTS)}`;
  const manager = packageManager(project, manifest);
  const python = interpreter(project, manager);
  const linter =
    project.byFile({ 'ruff.toml': 'ruff', '.flake8': 'flake8' }) ?? firstNamed(named, ['ruff', 'flake8']);
  const pip = project.byFile({
    'requirements.txt': '-r requirements.txt',
    'pyproject.toml': '-e .',
    'setup.py': '-e .',
  });
  const builds = manifest['build-system'] && ['uv', 'poetry', 'pdm'].includes(manager);
  return {
    language: 'python',
    framework: firstNamed(named, FRAMEWORKS),
    package_manager: manager,
    ...tests(project, manifest, named, python),
    lint_command: linter && `${python} -m ${linter === 'ruff' ? 'ruff check .' : linter}`,
    build_command: builds ? `${manager} build` : undefined,
    setup_command: INSTALL[manager] ?? (pip && `${python} -m pip install ${pip}`),
    workspaces: strings(table(manifest, 'tool', 'uv', 'workspace').members),
  };
}

/** The text of a tool's section in the files that use INI, if one has it. */
function iniSection(project: PackageFolder, name: string, ...paths: string[]): string | undefined {
  const sections = project.text(...paths).split(/^(?=\[)/m);
  return sections.find((section) => section.startsWith(`[${name}]`));
}

function mypyCommand(project: PackageFolder, tools: Table): string | undefined {
  const section = iniSection(project, 'mypy', 'mypy.ini', '.mypy.ini', 'setup.cfg');
  if (section === undefined && !tools.mypy) return undefined;
  const namesFiles = ['files', 'packages', 'modules'].some(
    (key) => key in table(tools.mypy) || new RegExp(`^${key} *=`, 'm').test(section ?? ''),
  );
  return namesFiles ? 'mypy' : 'mypy .';
}

function ruffCommand(project: PackageFolder, tools: Table): string | undefined {
  const file = ['.ruff.toml', 'ruff.toml'].find((path) => project.has(path));
  if (!file && !tools.ruff) return undefined;
  const settings = file ? project.parsed(file, parseToml) : table(tools.ruff);
  if (settings['fix-only']) return undefined;
  return settings.fix ? 'ruff check --no-fix .' : 'ruff check .';
}

/**
 * Guards for only the tools that the project configures. One that is merely installed may never have been
 * run.
 */
function guards(project: PackageFolder): string[][] {
  const manifest = project.parsed('pyproject.toml', parseToml);
  const tools = table(manifest.tool);
  const python = interpreter(project, packageManager(project, manifest));
  const flake8 = iniSection(project, 'flake8', '.flake8', 'setup.cfg', 'tox.ini') && 'flake8';
  const commands = [mypyCommand(project, tools), ruffCommand(project, tools), flake8];
  return commands.filter(Boolean).map((command) => [`${python} -m ${command}`]);
}

export const python: Stack = {
  manifests: ['pyproject.toml', 'setup.py', 'setup.cfg', 'requirements.txt', 'Pipfile', 'manage.py'],
  source: /\.py$/,
  scan,
  nameOf: (project) => table(project.parsed('pyproject.toml', parseToml).project).name,
  guards,
};
