import { anyOf, pattern } from '../patterns.js';
import type { FailureKind } from '../shapes/evidence.js';

export interface FailureCause {
  kind: FailureKind;
  /** The index of the line that says so. */
  at: number;
  subject?: string;
}

/** The kinds of failure that, when one is present, are the cause of the other failures in the same run. */
export const UNDERLYING: FailureKind[] = ['missing_module', 'compile_error', 'connection_refused'];

const RUST_IMPORT_ERROR = anyOf(
  /unresolved import|can't find crate for|file not found for module/,
  /undeclared crate or module|unlinked crate/,
);
const SHELL_COMPLAINT = /not found|No such file or directory|Permission denied/;
const EXCEPTION_LEAD = /E +|cause: |Uncaught |Exception in thread "[^"]*" /;
/**
 * The patterns that identify each kind of failure. The first match wins, so the order matters: a missing
 * module also prints a stack trace, and a refused connection also prints a TypeError.
 */
const SIGNS: [FailureKind, RegExp[]][] = [
  [
    'missing_module',
    [
      /Cannot find (?:module|package) ['"]([^'"]+)['"]/,
      /(?:Failed to (?:resolve import|load url)|Could not resolve|Can't resolve) ['"]?([^'"\s]+)/,
      /No module named (?!pytest$)'?([\w.]+)/,
      /cannot import name '(\w+)'/,
      /does not provide an export named '([^']+)'/,
      /Named export '([^']+)' not found/,
      /no required module provides package ([^\s;]+)/,
      /package (\S+) is not in (?:std|GOROOT)/,
      pattern`${RUST_IMPORT_ERROR} \`([^\`]+)\``,
      /cannot load such file -- (\S+)/,
      /error: package (\S+) does not exist/,
      /can't open file '([^']+)': \[Errno 2\]/,
    ],
  ],
  [
    'broken_check',
    [
      pattern`^(?:\S{0,40}sh): (?:line )?(?:\d+: )?(\S+): (?:command )?${SHELL_COMPLAINT}$`,
      /^zsh:(?:\d+:)? command not found: (\S+)/,
      /^'([^']+)' is not recognized as an internal or external command/,
      /: No module named (pytest)$/,
      /Missing script: "?([\w:.-]+)/,
      /^Could not find '([^']+)'$/,
      /^ERROR: (?:file or directory )?not found: (\S+)/,
      /^(?:Error: )?No test(?:s| files| suite) found/i,
      /^\S{0,40}sh: .{0,20}[Ss]yntax error/,
      /\bno test specified\b(?!")/,
    ],
  ],
  [
    'compile_error',
    [
      /\berror TS\d+:/,
      /^error\[E\d+\]/,
      /^(?:E +)?(?:SyntaxError|IndentationError|TabError)\b(?!.*JSON)/,
      /Transform failed with|\[PARSE_ERROR\]|Parse failure|Failed to parse source|Parsing error:/,
      /^(?:vet: )?\S+\.go:\d+:\d+: /,
      /^\S+\.(?:java|c|cc|cpp|h):\d+(?::\d+)?: error:/,
      /^error: could not compile|COMPILATION ERROR|\*\* \(CompileError\)/,
    ],
  ],
  [
    'connection_refused',
    [
      /ECONNREFUSED ([\w.:[\]]+:\d+)/,
      /dial tcp (\S+): connect: connection refused/,
      /Failed to connect to (\S+ port \d+)/,
      /host='([^']+)', port=(\d+)\).{0,300}refused/,
      /ECONNREFUSED|ConnectionRefused|[Cc]onnection refused|actively refused/,
      /^TypeError(?: \[Error\])?: fetch failed/,
    ],
  ],
  [
    'timeout',
    [
      /[Tt]imed out (?:in|after|waiting)|Exceeded timeout of|Timeout of \d+ms exceeded|Failed: Timeout/,
      /\b(?:TimeoutError|TimeoutExpired|ETIMEDOUT)\b|context deadline exceeded|Timeout \(\d[\d:.]*\)!/,
    ],
  ],
  [
    'wrong_value',
    [
      /\bAssertionError\b|\bAssertionFailedError\b|\bERR_ASSERTION\b|^E +(?:assert |Failed: DID NOT RAISE)/,
      /\bexpect\(.{0,40}\)\.|\bassertion (?:`.{0,40}` )?failed|^Expected values to be/,
    ],
  ],
  [
    'crash',
    [
      /^panic: |^fatal error: |Segmentation fault|heap out of memory|has overflowed its stack/,
      pattern`^${EXCEPTION_LEAD}?(?:[\w$]+\.){0,8}(?:[A-Z]\w*)?(?:Error|Exception)(?: \[\w+\])?(?::|$)`,
      /^E +[\w.]+: /,
      /\bpanicked at /,
    ],
  ],
];

/**
 * True for a line of source code that a runner quotes. It is ignored, since it may hold the name of any
 * error.
 */
export const isQuotedSource = (line: string) => /^\s{0,20}(?:> {0,8})?\d+ ?\||^> {3}/.test(line);

/** True for the line of a passing test. It is ignored, since a test's title may name any error. */
const isPass = (line: string) =>
  /^(?:[✓✔√] |ok \d|# Subtest|--- PASS|=== RUN)|(?: \.\.\. ok|PASSED.{0,80})$/.test(line);

function firstSign(said: readonly string[], kinds: typeof SIGNS): FailureCause | undefined {
  for (const [kind, signs] of kinds) {
    for (const sign of signs) {
      const at = said.findIndex((line) => sign.test(line));
      if (at >= 0)
        return {
          kind,
          at,
          subject:
            sign
              .exec(said[at] ?? '')
              ?.slice(1)
              .join(':') || undefined,
        };
    }
  }
  return undefined;
}

/** The kind of failure that the lines show, and the line that shows it. */
export function diagnose(lines: readonly string[]): FailureCause | undefined {
  const said = lines.map((line, at) => {
    const inTraceback = /^ {4}/.test(line) && /^ +File "/.test(lines[at - 1] ?? '');
    return inTraceback || isQuotedSource(line) || isPass(line.trim()) ? '' : line.trim();
  });
  const found = firstSign(said, SIGNS);
  if (!found) return undefined;
  // Prefer an assertion that comes before the match. The match may then be part of the values that the
  // assertion printed, which can name any error.
  const assertion = firstSign(
    said,
    SIGNS.filter(([kind]) => kind === 'wrong_value'),
  );
  return assertion && assertion.at <= found.at ? assertion : found;
}

export function exceptionIn(text: string): string | undefined {
  return /\b(?:TS\d{4,5}|E\d{4}|(?:[A-Z][A-Za-z]{0,60})?(?:Error|Exception))\b/.exec(text)?.[0];
}
