// Classifies a fault by the wording of its error. This is the last resort, for a command's output or a
// preset's message that has no status or code.
import type { AgentFault, FaultKind } from '../../domain/agents/fault.js';

/** The first kind that matches decides. */
const WORDINGS: [FaultKind, RegExp[]][] = [
  ['credit', [/credit balance|\b(?:out of|insufficient) credits?\b|\bspend cap\b/i]],
  [
    'rate_limit',
    [
      /\brate[ _-]?limit(?:s|ed|_?error|_exceeded|_reached)?\b/i,
      /too many requests|usage limit|hit your .{0,20}limit|RESOURCE_EXHAUSTED/i,
      /(?<!disk )(?:\b|_)quota(?:\b|_exceeded|exceeded)|\boverloaded(?:_error)?\b/i,
      /(?:status|error|HTTP|code)\W{0,3}(?:429|529)\b/i,
    ],
  ],
  [
    'login',
    [
      /not (?:logged|signed) in|please (?:run \W?\w*\s?\/?)?(?:log|sign) ?in|(?:log|sign) in again/i,
      /(?:invalid|incorrect|missing|\bno) (?:x-)?api[ _-]?key/i,
      /api[ _-]?key (?:is )?(?:not valid|invalid|missing)/i,
      /authenticat(?:ion[ _]?(?:error|failed|required)|e\b)|auth method|login (?:required|expired)/i,
      /token (?:has |has been |was |is )?(?:expired|revoked)/i,
      /\bunauthori[sz]ed\b|(?:status|error|HTTP|code)\W{0,3}401\b/i,
    ],
  ],
  ['untrusted', [/trusted (?:directory|folder|workspace)/i]],
  ['model', [/\bmodel_?not_?found|issue with the selected model|\bunknown model\b/i]],
  [
    'outage',
    [
      /\bat capacity\b|experiencing high demand|stream disconnected before completion/i,
      /(?:API Error|unexpected status|last status|Error code)\W{0,3}5\d\d\b/i,
      /API Error\W{0,3}(?:connection|unable to connect|request timed out)|APIConnectionError/i,
    ],
  ],
];

/** A line of a test report. It is about the project's tests, even if it names a model's service. */
const TEST_REPORT = /\bexpected\b|\bassert|^\W*(?:FAIL(?:ED)?|not ok)\b(?! to )|^\s*[✗✕×✖●]/i;

/** Exit codes from sysexits.h, with which a command can say that the bead is not at fault. */
const SYSEXITS: Record<number, FaultKind> = { 69: 'other', 75: 'outage' };

export function kindOfWords(text: string): FaultKind | undefined {
  return WORDINGS.find(([, patterns]) => patterns.some((pattern) => pattern.test(text)))?.[0];
}

/** Looks for a fault in the last lines of a failed command. Lines that only echo the prompt are ignored. */
export function commandFault(exit: number | null, lastWords: string, prompt: string): AgentFault | undefined {
  const lines = lastWords
    .split('\n')
    .filter((line) => !prompt.includes(line.trim()) && !TEST_REPORT.test(line));
  for (const message of lines.toReversed()) {
    const kind = kindOfWords(message);
    if (kind) return { kind, message };
  }
  const kind = SYSEXITS[exit ?? 0];
  return kind && { kind, message: lastWords || `It exited ${exit}.` };
}
