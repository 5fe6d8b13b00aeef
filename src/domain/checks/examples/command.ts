import type { CheckDraft } from '../../shapes/check.js';
import { outline, unwrap, words } from './outline.js';

const list = (names: string) => new Set(names.split(/\s+/));

const PROGRAMS =
  list(`node nodejs npm npx pnpm pnpx yarn bun bunx deno tsx ts-node tsc vitest jest mocha eslint
  python py pytest uv uvx poetry pipenv pip pdm hatch tox ruff mypy cargo rustc java javac mvn gradle kotlin
  ruby rspec rake rails mix elixir gleam php dotnet swift perl lua sh bash zsh pwsh powershell cmd git docker
  kubectl curl wget jq yq sqlite3 psql mysql redis-cli duckdb dbt echo printf ls grep awk sed wc cmp xargs tr
  cmake ctest gcc clang mkdir cd env cue intent playwright cypress true false`);
/** Programs whose names are also ordinary English words, which may start a sentence. */
const EVERYDAY_PROGRAMS = list('go make cat test find sort head tail cut diff touch bundle just sleep exit');
const LINKING_WORDS =
  list(`a an the to of in on by at for from with without is are was has have that which when
  if and or not no it its than then into should must`);
const SENTENCE_STARTS =
  list(`click press tap open type enter select choose submit visit drag scroll hover user
  users given run running call calling pass passing send upload load save add delete missing empty invalid
  unknown bad wrong duplicate blank long large any every each two input file convert rename`);

const isPath = (word: string) =>
  /^(?:\.{1,2}[\\/]|~\/|(?:bin|scripts?|target|build|dist|\/usr|\/bin)\/)/.test(word);
const isShellSyntax = (word: string) => /^(?:--?[a-z]|["'|<>]|&&)|\w\.[a-z]{1,5}$/i.test(word);

/**
 * Reads the input as a command, or gives undefined if it is prose. After `$ ` or in backticks it is always a
 * command.
 */
export function readCommand(input: string): string | undefined {
  const marked = input.startsWith('$ ') ? input.slice(2) : unwrap(input, '`');
  if (marked !== undefined) return marked.trim() || undefined;
  const all = words(input);
  const start = all.findIndex((word) => !/^[A-Z_][A-Z\d_]*=/.test(word));
  const [program, ...rest] = start < 0 ? [] : all.slice(start);
  if (program === undefined) return undefined;
  if (PROGRAMS.has(program.replace(/(?<=^python|^pip)[\d.]+$|\.exe$/, '')) || isPath(program)) return input;
  if (/^["'/]|^[a-z]:\\/i.test(program)) {
    const isProgram = /[\\/](?:node|python[\d.]*|sh|bash)(?:\.exe)?["']?$/.test(program);
    return isProgram ? input : undefined;
  }
  if (!/^[a-z][\w./-]*$/.test(program) || LINKING_WORDS.has(program) || SENTENCE_STARTS.has(program)) {
    return undefined;
  }
  if (rest.some((word) => LINKING_WORDS.has(word)) && !rest.includes('|')) return undefined;
  return EVERYDAY_PROGRAMS.has(program) || start > 0 || rest.some(isShellSyntax) ? input : undefined;
}

type Expect = Extract<CheckDraft, { kind: 'command' }>['expect'];

/** `stderr "text"`, `stdout "text"` and `contains "text"`, wherever they stand among other words. */
function fragments(text: string): Expect {
  const found = { stdout_contains: [] as string[], stderr_contains: [] as string[] };
  let into: string[] | undefined;
  for (const word of words(text)) {
    const quoted = unwrap(word.replace(/[,;.]$/, ''), '"\'`');
    if (quoted) into?.push(quoted);
    else if (/^stderr:?$/i.test(word)) into = found.stderr_contains;
    else if (/^(?:stdout:?|prints)$/i.test(word)) into = found.stdout_contains;
    else if (/^contains$/i.test(word)) into ??= found.stdout_contains;
  }
  return Object.fromEntries(Object.entries(found).filter(([, parts]) => parts.length > 0));
}

function expectation(output: string): Expect {
  const exit = /^exits?(?: with)?(?: code| status)? (\d{1,3})(?!\w)/i.exec(output);
  if (exit) return { exit: Number(exit[1]), ...fragments(output.slice(exit[0].length)) };
  if (/^(?:(?:stdout|stderr)(?: contains)?|contains) (["'`])_+\1/i.test(outline(output)))
    return fragments(output);
  if (['""', "''", '(nothing)'].includes(output)) return { stdout: '' };
  return { stdout: (unwrap(output, '`') ?? output).trim() };
}

export function commandCheck(input: string, output: string): CheckDraft | undefined {
  const run = readCommand(input);
  return run === undefined ? undefined : { kind: 'command', run, expect: expectation(output) };
}

/** True for a command line of a well-known program. Stricter than `readCommand`, for code found in prose. */
export function isKnownCommand(text: string): boolean {
  const [program = '', argument] = words(text);
  if (program === 'pytest' || /^\.\/\S+\.sh$/.test(program)) return true;
  return (
    argument !== undefined &&
    (PROGRAMS.has(program.replace(/3$/, '')) || EVERYDAY_PROGRAMS.has(program) || isPath(program))
  );
}
