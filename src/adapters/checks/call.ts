import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { importsInUse } from '../../domain/checks/index.js';
import { WINDOWS } from '../process/tree.js';
import { MARK, nodeScript, pythonScript } from './call-scripts.js';
import {
  type CheckEnvironment,
  type CheckOf,
  ending,
  type Observation,
  unavailable,
  unfinished,
} from './environment.js';

interface CallReply {
  passed: boolean;
  actual: string;
  threw?: boolean;
  unreadable?: boolean;
}

function runnerOf({ spec, root }: CheckEnvironment): string {
  if (spec.runner) return spec.runner;
  const language = spec.codebase.language.toLowerCase();
  if (/^(?:javascript|typescript|node)/.test(language)) return 'node';
  if (language === 'python') {
    const own = WINDOWS ? join(root, '.venv', 'Scripts', 'python.exe') : join(root, '.venv', 'bin', 'python');
    if (existsSync(own)) return `"${own}"`;
    return WINDOWS ? 'python' : 'python3';
  }
  throw unavailable(
    'runner_missing',
    `A call check needs Node or Python, and the spec has no runner (its language is ${language}).`,
    'Add runner: "node" or runner: "python3" to the spec, or use a command check.',
  );
}

export async function runCall(environment: CheckEnvironment, check: CheckOf<'call'>): Promise<Observation> {
  const runner = runnerOf(environment);
  const { imports } = importsInUse(check, environment.spec);
  const run = /(?:python|pypy|\bpy\b)/i.test(runner)
    ? await environment.run(`${runner} -`, check, { input: pythonScript(check, imports) })
    : await environment.run(`${runner} --input-type=module -`, check, { input: nodeScript(check, imports) });
  const stopped = unfinished(run, check);
  if (stopped) return stopped;

  const said = { lines: run.lines.filter((line) => !line.startsWith(MARK)), process: run };
  const line = run.stdout.split('\n').findLast((text) => text.startsWith(MARK));
  if (!line) {
    if ([126, 127, 9009].includes(run.exit ?? 0) || /^'.+' is not recognized as/.test(run.stderr))
      throw unavailable(
        'runner_missing',
        `The runner "${runner}" cannot be started.`,
        "Install it, or change the spec's runner.",
      );
    const actual = `${ending(run)} before the call returned`;
    return { ...said, passed: false, otherwise: 'crash', actual, message: actual };
  }
  const { passed, actual, threw, unreadable } = JSON.parse(line.slice(MARK.length)) as CallReply;
  if (passed) return { passed };
  const expected = check.expect.raises ? `raises ${check.expect.raises}` : (check.expect.value ?? 'no error');
  const failed = { ...said, passed, expected, actual };
  if (unreadable)
    return {
      ...failed,
      kind: 'broken_check',
      message: `expects ${expected}, which the runner cannot read as a value`,
    };
  if (threw) return { ...failed, otherwise: 'crash', message: actual };
  return { ...failed, kind: 'wrong_value', message: `returned ${actual}, expected ${expected}` };
}
