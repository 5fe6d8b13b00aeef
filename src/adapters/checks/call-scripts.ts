import type { CheckOf } from './environment.js';

/** Starts the line on which a script reports `{passed, actual, threw?, unreadable?}`. */
export const MARK = '@@intent-call@@';

const isNodeStatement = (text: string) => /^\s*(?:import[\s{*'"]|(?:const|let|var)[\s{])/.test(text);
const isPythonStatement = (text: string) => /^\s*(?:import|from)\s/.test(text);

/**
 * An ES module to pass on the runner's stdin. It embeds the check's expressions as JSON, and evaluates them.
 */
export function nodeScript({ call, expect }: CheckOf<'call'>, imports: readonly string[]): string {
  const job = { call, ...expect, modules: imports.filter((entry) => !isNodeStatement(entry)) };
  return String.raw`
import * as $util from 'node:util';
import * as $url from 'node:url';
import * as $path from 'node:path';
import * as $fs from 'node:fs';
import * as $module from 'node:module';
const require = $module.createRequire($path.resolve('call.js'));
${imports.filter(isNodeStatement).join(';\n')};
const $job = ${JSON.stringify(job)};
const $scope = {};
for (const name of $job.modules) {
  let target = name;
  if (name.startsWith('.') || $fs.statSync(name, { throwIfNoEntry: false })?.isFile() || /^(?:src|lib)\/|^[^/]+\.[cm]?[jt]s$/.test(name)) {
    target = $path.resolve(name);
    try { target = require.resolve(target + (name === '.' ? '/' : '')); } catch {}
    target = $url.pathToFileURL(target).href;
  }
  const { default: main, ...named } = await import(target);
  const short = $path.parse(name).name.replace(/[-.](\w)/g, (_, letter) => letter.toUpperCase());
  Object.assign($scope, { [short]: main ?? named }, typeof main === 'function' ? { [main.name]: main } : {});
  Object.assign($scope, typeof main === 'string' ? {} : main, named);
}
const $usable = (name) => {
  try { return /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(name) && eval('(async (' + name + ') => 1)'); } catch { return false; }
};
const $names = Object.keys($scope).filter($usable).join();
const $evaluate = async (source) => eval('(async ({' + $names + '}) => (' + source.replace(/;\s*$/, '') + '\n))')($scope);
const $show = (value) => typeof value === 'string' ? JSON.stringify(value) : $util.inspect(value, { depth: 8, breakLength: Infinity, compact: true });
const $equal = (a, b) => {
  try { return a === b || $util.isDeepStrictEqual(a, b) || $util.isDeepStrictEqual(structuredClone(a), b); } catch { return false; }
};
const $judge = async () => {
  let value;
  try {
    value = await $evaluate($job.call);
  } catch (error) {
    const names = [error?.name, error?.code];
    for (let at = Object(error); (at = Object.getPrototypeOf(at)); ) names.push(at.constructor?.name);
    const callee = /^(.+) is not (?:a function|a constructor|defined)$/.exec(error?.message)?.[1];
    const unwritten = callee !== undefined && $job.call.includes(callee) && $job.raises !== 'ReferenceError';
    const passed = $job.raises !== undefined && names.includes($job.raises) && !unwritten;
    if (!passed) console.error(error);
    return { passed, threw: true, actual: 'raises ' + String(error) };
  }
  const actual = $show(value);
  if ($job.raises !== undefined || $job.value === undefined) return { passed: $job.raises === undefined, actual };
  try { return { passed: $equal(value, await $evaluate($job.value)), actual }; } catch { return { passed: false, unreadable: true, actual }; }
};
const $verdict = await $judge();
process.stdout.write('\n${MARK}' + JSON.stringify({ ...$verdict, actual: $verdict.actual.slice(0, 20000) }) + '\n', () => process.exit(0));
`;
}

export function pythonScript({ call, expect }: CheckOf<'call'>, imports: readonly string[]): string {
  const statements = imports.filter(isPythonStatement).map((statement) => statement.trim());
  const job = { call, ...expect, statements, modules: imports.filter((entry) => !isPythonStatement(entry)) };
  return String.raw`
import importlib, inspect, json, os, re, sys, traceback
job = json.loads(bytes.fromhex("${Buffer.from(JSON.stringify(job)).toString('hex')}"))
sys.path[:0] = [os.getcwd(), os.path.abspath("src")]
scope = {"true": True, "false": False, "null": None}
for statement in job["statements"]:
    exec(statement, scope)
for name in job["modules"]:
    name = re.sub(r"^(\./)?(src/)?|(/__init__)?\.py$|/$", "", name.replace("\\", "/")).replace("/", ".")
    module = importlib.import_module(name)
    scope[name.split(".")[0]] = sys.modules[name.split(".")[0]]
    scope[name.split(".")[-1]] = module
    scope.update({key: item for key, item in vars(module).items() if not key.startswith("__")})

def judge():
    wanted = job.get("raises")
    try:
        value = eval(job["call"], scope)
        if inspect.iscoroutine(value):
            import asyncio
            value = asyncio.run(value)
    except BaseException as error:
        names = [kind.__name__ for kind in type(error).__mro__]
        unwritten = isinstance(error, (NameError, AttributeError, SyntaxError)) and wanted != names[0]
        passed = wanted is not None and wanted.split(".")[-1] in names and not unwritten
        if not passed:
            traceback.print_exc()
        return {"passed": passed, "threw": True, "actual": "raises %s: %s" % (names[0], error)}
    actual = repr(value)
    if wanted is not None or "value" not in job:
        return {"passed": wanted is None, "actual": actual}
    try:
        expected = eval(job["value"], scope)
    except Exception:
        return {"passed": False, "unreadable": True, "actual": actual}
    return {"passed": bool(value == expected) and isinstance(value, bool) == isinstance(expected, bool), "actual": actual}

verdict = judge()
verdict["actual"] = verdict["actual"][:20000]
print("\n${MARK}" + json.dumps(verdict), flush=True)
`;
}
