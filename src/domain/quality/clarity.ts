import { describeAction, describeExpectation } from '../checks/index.js';
import { anyOf, caseless, pattern, withFlags } from '../patterns.js';
import type { BeadContent } from '../shapes/bead.js';
import type { Check } from '../shapes/check.js';
import { canonical, oneLine, unique } from '../text.js';
import type { Finding } from './finding.js';

/** These only fill a sentence, as in "saves it correctly". The other vague words ask for something unstated. */
const FILLERS = /properly|proper|correctly|appropriate(?:ly)?|as expected|various/;
const IS_FILLER = caseless`^${FILLERS}$`;
const VAGUE_WORDS = anyOf(
  FILLERS,
  /fast(?:er)?|quickly|gracefully/,
  /robust(?:ly)?|user-friendly|intuitive|seamless(?:ly)?|efficient(?:ly)?|scalable/,
  /performant|nice(?:ly|r)?|better|good|reasonabl[ey]/,
  /as (?:needed|necessary)|if (?:needed|possible|necessary)|and so on/,
  /somehow|stuff|etc|schnell(?:er)?|ordentlich|angemessen/,
  /benutzerfreundlich|irgendwie|usw/,
);
const VAGUE_IN_JAPANESE = /適切に|いい感じ|ちゃんと|なるべく/;
/** Products whose names hold a vague word. */
const PRODUCT = /\bBetter[ -](?:Auth|Stack|SQLite3?)\b|\bFast (?:Refresh|API)\b/g;
const VAGUE = anyOf('gi', pattern`\b${VAGUE_WORDS}\b(?!-)`, VAGUE_IN_JAPANESE);
// Letter case matters here: a "todo" list is a product, while TODO marks something missing.
const PLACEHOLDER = anyOf(
  'gm',
  /\b(?:TBD|tbd|TBC|FIXME|XXX)\b|\bTODO(?=:|\.?$|\))|\bNEEDS CLARIFICATION/,
  /(?<=\[)needs clarification|\?\?\?/,
  /\b[Tt]o be (?:decided|determined|defined)\b|\b[Ll]orem ipsum\b|未定(?![義义])/,
);
const VERB = anyOf(
  /add|build|create|implement|write|fix|refactor|migrate|update|remove|delete|deploy/,
  /set up|configure|redesign|rewrite|integrate|upgrade|document|send|replace/,
);
const ANOTHER_JOB = withFlags(
  'gi',
  pattern`(?:[,;]|\b(?:and|then|plus)) (?:also )?${VERB} (?!(?:it|them|its|their|and|or)\b)\S`,
);

/** Prose without its code and quotations, which are values rather than wording. */
const prose = (text: string) => text.replace(/```[^]*?```|`[^`\n]*`|"[^"\n]*"/g, ' ').replace(PRODUCT, ' ');

function fieldsOf(bead: BeadContent): [field: string, option: string, text: string][] {
  return [
    ['title', '--title', prose(bead.title)],
    ['done_when', '--clear done_when --done-when', bead.done_when.map(prose).join('\n')],
    ['what', '--what', prose(bead.what)],
  ];
}

/** Each distinct match once, with the first field that holds it. */
function matches(bead: BeadContent, pattern: RegExp) {
  const found = new Map<string, { field: string; option: string; word: string }>();
  for (const [field, option, text] of fieldsOf(bead)) {
    for (const word of text.match(pattern) ?? []) {
      if (!found.has(word.toLowerCase())) found.set(word.toLowerCase(), { field, option, word });
    }
  }
  return [...found.values()];
}

/** The parts of a check's expectation that can have only one value. */
function exactExpectations(check: Check): Record<string, unknown> {
  if (check.kind === 'command') return { exit: check.expect.exit ?? 0, stdout: check.expect.stdout };
  if (check.kind === 'http' || check.kind === 'browser') return { status: check.expect.status };
  if (check.kind === 'file') return { exists: check.expect.exists ?? true };
  if (check.kind === 'tests') return {};
  return { outcome: check.expect.raises ?? check.expect.value?.replace(/'/g, '"').replace(/\s/g, '') };
}

/** True when no single outcome could satisfy both expectations. */
function clash(a: Check, b: Check): boolean {
  const first = exactExpectations(a);
  const second = exactExpectations(b);
  return Object.entries(first).some(
    ([name, value]) => value !== undefined && second[name] !== undefined && second[name] !== value,
  );
}

function contradiction(bead: BeadContent): string | undefined {
  const seen = new Map<string, Check>();
  for (const check of bead.checks.length > 1 ? bead.checks : []) {
    // Skip a write request that expects 409 Conflict. Repeating a write may rightly give a different answer,
    // so that is no contradiction.
    if (
      check.kind === 'http' &&
      check.steps.at(-1)?.method.toUpperCase() !== 'GET' &&
      check.expect.status === 409
    )
      continue;
    const { id, role, expect, timeout_s, ...action } = check;
    const earlier = seen.get(canonical(action));
    if (earlier && clash(earlier, check)) {
      const one = describeExpectation(earlier);
      const other = describeExpectation(check);
      return oneLine(`${describeAction(check)} both ${one} and ${other}`, 300);
    }
    seen.set(canonical(action), earlier ?? check);
  }
  const forbidden = new Set(bead.must_not.map((rule) => rule.trim().toLowerCase()));
  const both = bead.must_return.find((rule) => forbidden.has(rule.trim().toLowerCase()));
  return both && `"${oneLine(both)}" is both required and forbidden`;
}

/**
 * True for a vague word that does not decide what is built: one in the description, or a filler in the criteria.
 * A long task nearly always has some, so they cost fewer points and at most two of them count.
 */
const isMinor = ({ field, word }: { field: string; word: string }) =>
  field === 'what' || (field === 'done_when' && IS_FILLER.test(word));

export function clarityFindings(bead: BeadContent): Finding[] {
  const findings: Omit<Finding, 'dimension'>[] = [];
  const gaps = matches(bead, PLACEHOLDER);
  if (/^(?:TBD|TODO|\?\?\?)$/i.test(bead.output_example.trim())) {
    gaps.push({ field: 'output_example', option: '--example', word: bead.output_example.trim() });
  }
  for (const { field, option, word } of gaps.slice(0, 1)) {
    const problem = `It holds the placeholder "${word}".`;
    findings.push({
      field,
      word,
      problem,
      question: 'What was decided there?',
      fix: `${option} 'TEXT'`,
      points: 75,
    });
  }
  const conflict = contradiction(bead);
  if (conflict) {
    findings.push({
      field: 'checks',
      problem: `Its examples contradict each other: ${conflict}.`,
      question: 'Which of the two is right?',
      fix: `--remove-check ID --reason 'WHY'`,
      points: 75,
    });
  }
  const jobs =
    unique(
      prose(bead.title)
        .replace(/\([^()]*\)/g, ' ')
        .match(ANOTHER_JOB) ?? [],
    ).length + 1;
  if (jobs > 1) {
    findings.push({
      field: 'title',
      problem: `It holds ${jobs} jobs.`,
      question: 'Which one is this bead? Add the others with `intent bead add`.',
      fix: `--title 'ONE JOB'`,
      points: jobs === 2 ? 25 : 75,
    });
  }
  const vague = matches(bead, VAGUE);
  const deciding = vague.filter((match) => !isMinor(match)).slice(0, 5);
  for (const match of [...deciding, ...vague.filter(isMinor).slice(0, 2)]) {
    const { field, option, word } = match;
    const question = `Which value or behaviour does "${word}" stand for?`;
    findings.push({
      field,
      word,
      problem: `"${word}" is vague.`,
      question,
      fix: `${option} 'TEXT'`,
      points: isMinor(match) ? 10 : 20,
    });
  }
  return findings.map((finding) => ({ dimension: 'clarity', ...finding }));
}
