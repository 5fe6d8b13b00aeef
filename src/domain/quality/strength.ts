import { anyOf, pattern } from '../patterns.js';
import { isLook } from '../shapes/browser.js';
import type { CheckDraft } from '../shapes/check.js';

/**
 * How much a passing check proves, weakest first:
 * `hollow` cannot fail, `broad` is a whole suite or a bare exit code, `exists` is a file's presence,
 * `aimed` runs the bead's own test, and `specific` compares with a stated value.
 */
export const STRENGTHS = ['none', 'hollow', 'broad', 'exists', 'aimed', 'specific'] as const;
export type Strength = (typeof STRENGTHS)[number];

const QUOTED = /"(?:[^"\\]|\\.)*"|'[^']*'/g;
const IDLE_PROGRAM = /true|:|exit(?: 0)?|echo|printf|pwd|date|whoami|sleep|cd|rem|export|set/;
const ALWAYS_PASSES = pattern`^${IDLE_PROGRAM}(?:\s|$)|^ls(?: -\w+)*(?: \.)?$|^(?:test|\[) (\S+) (?:==?|-eq) \1(?: \])?$|^$`;
const HIDES_EXIT = /^(?:cat|tee|head|tail|sort|wc)(?:\s|$)/;
const INLINE_SCRIPT = /^(?:node|python3?|ruby|bash|sh)\s+(?:-e|-c|-p|--eval)\s+(["'])(.*)\1$/s;
const EXITS_WELL = /(?:(?:process|sys)\.)?exit\(0?\)/;
const ONLY_PRINTS = /(?:console\.log|print)\((?:\d*|"[^"]*"|'[^']*')\)/;
const IDLE_STATEMENT = pattern`^(?:|pass|true|:|\d+|exit 0|echo [^$\`|&]*|${EXITS_WELL}|${ONLY_PRINTS})$`;

function isIdle(command: string): boolean {
  const plain = command
    .trim()
    .replace(/^[({]\s*|\s*[)}]$/g, '')
    .replace(/^(?:\/usr)?\/bin\//, '');
  return ALWAYS_PASSES.test(plain) && !/\$\(|`/.test(plain);
}

/** True when no change to the project could make the command's result differ. */
function cannotFail(run: string, readsOutput: boolean): boolean {
  const script = INLINE_SCRIPT.exec(run.trim())?.[2];
  if (script?.split(';').every((statement) => IDLE_STATEMENT.test(statement.trim()))) return true;
  const shell = run
    .replace(QUOTED, (text) => (/^"[^]*(?:\$\(|`)/.test(text) ? '`' : 'Q'))
    .replace(/(?:^|\s)#.*/g, '')
    .replace(/\d?>&\d/g, '')
    .trim();
  if (shell.split(/&&|\|\||[;|&\n]/).every(isIdle)) return true;
  if (readsOutput || /\bset -\w*e|pipefail/.test(shell)) return false;
  if (/[^&]&$/.test(shell)) return true;
  // The exit code is the last command's: after `;`, after `||`, and at the end of a pipe.
  const statement = shell.split(/[;\n]/).findLast((part) => part.trim() !== '') ?? '';
  const steps = (statement.split('||').at(-1) ?? '').split('&&');
  return steps.every((step) => {
    const stages = step.split('|');
    const last = (stages.at(-1) ?? '').trim();
    return isIdle(last) || (stages.length > 1 && HIDES_EXIT.test(last));
  });
}

const TEST_FILE = anyOf(
  /[\w-][._-](?:test|spec)s?\.\w|(?:^|[\s/"'])test_\w|\wTests?\.\w/,
  /\b(?:tests?|spec|__tests__)\/[^\s*]*\w\.\w|\.feature\b|\w::\w/,
);
const NAME_FILTER_FLAG =
  /-t|-k|-run|-g|--grep|--test-name-pattern|--testNamePattern|--tests|--filter|--example|-Dtest/;
const TEST_NAME = anyOf(
  pattern`\s${NAME_FILTER_FLAG}[ =]\S|\s--test=\w`,
  /\bcargo test(?: -\S+)* [\w"']/,
  /\bunittest(?: -\w)* (?!discover)\w/,
  /\bgo test .*\.\/\w[\w/]*(?:\s|$)/,
  /\b(?:vitest(?: run)?|jest|npm test --) (?!run\b)[\w"']/,
);
const COMPARING_PROGRAM = /grep|diff|cmp|jq -e|test -|\[ /;
const CHECK_SCRIPT = /(?:check|verify|smoke|test)[\w-]*\.(?:sh|[cm]?[jt]s|py|rb)\b/;
const ASSERTS = anyOf(pattern`(?:^|[\s|&])${COMPARING_PROGRAM}|\bassert\b`, CHECK_SCRIPT);

export function strengthOf(check: CheckDraft): Strength {
  switch (check.kind) {
    case 'file':
      if (!check.expect.matching && /^\.?\/?$/.test(check.path)) return 'hollow';
      return check.expect.contains?.some(Boolean) ? 'specific' : 'exists';
    case 'call':
      if (!/[\p{L}_$]/u.test(check.call.replace(QUOTED, '').replace(/\b(?:true|false|null|none)\b/gi, ''))) {
        return 'hollow';
      }
      return check.expect.value !== undefined || check.expect.raises ? 'specific' : 'broad';
    case 'http':
      return Object.keys(check.expect).length > 0 ? 'specific' : 'broad';
    case 'browser': {
      const { see = [], not_see = [] } = check.expect;
      return check.steps.some(isLook) || see.length + not_see.length > 0 ? 'specific' : 'broad';
    }
    case 'tests':
      return 'aimed';
    case 'command': {
      const { exit, stdout, stdout_contains = [], stderr_contains = [] } = check.expect;
      const readsOutput = stdout !== undefined || [...stdout_contains, ...stderr_contains].some(Boolean);
      if (cannotFail(check.run, readsOutput) || /^exit \d+$|^false$/.test(check.run.trim())) return 'hollow';
      if (readsOutput || exit) return 'specific';
      if ([TEST_FILE, TEST_NAME, ASSERTS].some((pattern) => pattern.test(check.run))) return 'aimed';
      return exit === 0 && !/\b(?:test|build|lint|pytest|jest|vitest)\b/.test(check.run) ? 'aimed' : 'broad';
    }
  }
}
