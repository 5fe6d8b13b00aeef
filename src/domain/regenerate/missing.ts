import { toCheck } from '../checks/index.js';
import { pythonOf } from '../checks/own-runner.js';
import { nearMatches } from '../errors.js';
import type { Revision } from '../shapes/bead.js';
import type { CheckDraft } from '../shapes/check.js';
import type { FailureCase } from './case.js';
import { filesOf, moduleName } from './session-index.js';

export interface Missing {
  /** A file of the project, a name that an existing module lacks, or a package. */
  what: 'file' | 'export' | 'package';
  name: string;
  /** The paths where it could be. */
  paths: string[];
}

function resolved(from: string, specifier: string): string {
  const parts = from.split('/').slice(0, -1);
  for (const part of specifier.split('/')) {
    if (part === '..' && parts.length > 0) parts.pop();
    else if (part !== '.') parts.push(part);
  }
  return parts.join('/');
}

export function missingOf({ evidence, bead, around }: FailureCase): Missing | undefined {
  const { kind, subject, message, location, tests } = evidence;
  if (kind !== 'missing_module' || !subject) return undefined;
  if (/export named|Named export|cannot import name/.test(message))
    return { what: 'export', name: subject, paths: [] };
  const importer = /imported from (\S+)/.exec(message)?.[1] ?? location ?? tests[0]?.file ?? '';
  if (
    /^\.|^\/|^[^@].*\.(?:[cm]?[jt]sx?|py|json)$|^(?:src|lib)\//.test(subject) &&
    !/find package/.test(message)
  ) {
    const name = subject.startsWith('.') ? resolved(importer, subject) : subject;
    return { what: 'file', name, paths: [name] };
  }
  if (!/No module named/.test(message)) {
    const name = /^(?:@[^/]+\/)?[^/:]+/.exec(subject)?.[0] ?? subject;
    return { what: 'package', name: /Cannot find|resolve/.test(message) ? name : subject, paths: [subject] };
  }
  // Python's error is the same for a project's own module as for a package, so check whether the project has
  // or plans a file of that name.
  const paths = ['', 'src/'].map((folder) => `${folder}${subject.replaceAll('.', '/')}.py`);
  const top = new RegExp(`^(?:src/)?${subject.split('.')[0]?.replace(/\W/g, '')}(?:/|\\.py$)`);
  const ours =
    [...filesOf(bead), ...around.files].some((file) => top.test(file)) ||
    around.spec.imports?.some((line) => line.split(/[\s.]/).includes(subject));
  const planned = around.ownersOf('open', paths, bead).length > 0;
  return ours || planned
    ? { what: 'file', name: paths[0] ?? subject, paths }
    : { what: 'package', name: subject, paths };
}

/** Existing files that the import may have meant. */
export function lookalikes({ around }: FailureCase, { name }: Missing): string[] {
  const base = (path: string) => moduleName(path).split('/').at(-1) ?? '';
  const moved = around.files.filter((file) => base(file).toLowerCase() === base(name).toLowerCase());
  const folder = name.slice(0, name.lastIndexOf('/') + 1);
  const siblings = around.files.filter(
    (file) => file.startsWith(folder) && !file.includes('/', folder.length),
  );
  const near = nearMatches(base(name), siblings.map(base));
  return (moved.length > 0 ? moved : siblings.filter((file) => near.includes(base(file)))).slice(0, 3);
}

export function ruleAgainstPackages({ bead }: FailureCase): string | undefined {
  return bead.must_not.find((rule) =>
    /^(?:add|use|install|introduce)\b.{0,40}\b(?:dependenc|package|librar)/i.test(rule),
  );
}

const ADD = new Map(
  Object.entries({
    npm: 'npm install',
    pnpm: 'pnpm add',
    yarn: 'yarn add',
    bun: 'bun add',
    uv: 'uv add',
    poetry: 'poetry add',
    pdm: 'pdm add',
    pipenv: 'pipenv install',
    pip: 'pip install',
    go: 'go get',
    cargo: 'cargo add',
    bundler: 'bundle add',
  }),
);
const PACKAGE_NAME = /^[@\w][\w./-]*$/;

export function installCommand({ around }: FailureCase, name: string): string | undefined {
  const add = ADD.get(around.spec.codebase.package_manager ?? '');
  return add && PACKAGE_NAME.test(name) ? `${add} ${name}` : undefined;
}

function proofOf(failure: FailureCase, { what, name }: Missing): [file: string, CheckDraft] | undefined {
  if (!PACKAGE_NAME.test(name) || name.includes('..') || what === 'export') return undefined;
  if (what === 'file')
    return /\.\w+$/.test(name) ? [name, { kind: 'file', path: name, expect: {} }] : undefined;
  const loads = (run: string): CheckDraft => ({
    kind: 'command',
    run,
    expect: { stdout_contains: ['loaded'] },
  });
  const { runner, codebase } = failure.around.spec;
  if (/script$/.test(codebase.language))
    return ['package.json', loads(`node -e "import('${name}').then(() => console.log('loaded'))"`)];
  if (codebase.language !== 'python') return undefined;
  const python = runner ?? pythonOf(failure.bead.checks) ?? 'python3';
  const manifest = failure.around.files.includes('requirements.txt') ? 'requirements.txt' : 'pyproject.toml';
  return [manifest, loads(`${python} -c "import ${name}; print('loaded')"`)];
}

/** A bead whose one job is to provide what is missing, if a check can prove that it did. */
export function prerequisiteFor(
  failure: FailureCase,
  missing: Missing,
): Omit<Revision, 'revision' | 'id'> | undefined {
  const [file, check] = proofOf(failure, missing) ?? [];
  if (!file || !check) return undefined;
  const { id, goal, priority, codebase, title } = failure.bead;
  const isFile = missing.what === 'file';
  return {
    title: isFile ? `Create ${missing.name}` : `Install the package that provides ${missing.name}`,
    what: isFile
      ? `Create \`${missing.name}\` with what its importers use.`
      : `Declare the package that provides \`${missing.name}\` in \`${file}\`, and install it. Confirm its name first: it comes from a log.`,
    why: `${id} (${title}) cannot load without it.`,
    goal,
    priority,
    codebase,
    checks: [toCheck(check)],
    files: [file],
    effort: '10min',
    done_when: [`\`${missing.name}\` can be imported`],
    edge_cases: [],
    input_example: '',
    output_example: '',
    must_return: [],
    must_not: [],
    requires: [],
    origin: { kind: 'regenerate', strategy: 'second_order_driven', reason: `a prerequisite of ${id}` },
  };
}
