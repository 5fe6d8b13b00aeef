// Finds two faults in a refactor that the old tests cannot show: it drops text that they never checked, or it
// adds new code and leaves the old code in use.
import type { BeadContent } from '../shapes/bead.js';
import { oneLine } from '../text.js';
import { proseOf, significantWords } from './bead-words.js';
import { ASKS_FOR_REMOVAL } from './careless-edits.js';
import { type ChangedFile, functionsOf, identifiersIn } from './change.js';
import { contains, importsOf, without } from './outline.js';
import { doubt, type Remark } from './remarks.js';

/**
 * Text that is meant for a person: a phrase, or a word in capitals. A single lower-case word is more often an
 * option or a key.
 */
const FOR_A_READER = /^[A-Z]{3,}$|\p{L}{2} \p{L}{2}/u;
const IMPORT_KEYWORDS = new Set(['import', 'from', 'as', 'type', 'const', 'let', 'var', 'require']);

/**
 * Finds the first message or label that one of the file's functions held before the change, and that no
 * changed file holds after it.
 */
function lostText(file: ChangedFile, kept: ReadonlySet<string>): string | undefined {
  const { text = '', outline } = file.before;
  const remaining = new Set(functionsOf(file.after).map(({ name }) => name));
  const rewritten = functionsOf(file.before).filter(({ name }) => remaining.has(name));
  const lost = outline?.literals.find((literal) => {
    const isDocstring = /^\w?(?:"""|''')/.test(text.slice(literal.start, literal.end));
    if (isDocstring || !FOR_A_READER.test(literal.value)) return false;
    const words = significantWords(literal.value);
    const isGone = words.filter((word) => kept.has(word)).length * 2 < words.length;
    return isGone && rewritten.some((each) => contains(each, literal));
  });
  return lost?.value;
}

/** A message or a label that a refactor dropped. */
export function lostTexts(bead: BeadContent, sources: readonly ChangedFile[]): Remark[] {
  if (/\b(?:dead|unused|unreachable|obsolete)\b/i.test(proseOf(bead))) return [];
  const asked = ASKS_FOR_REMOVAL.test(proseOf(bead)) ? proseOf(bead) : '';
  const kept = new Set(significantWords([asked, ...sources.map(({ after }) => after.text)].join('\n')));
  return sources.flatMap((file) => {
    const lost = lostText(file, kept);
    if (lost === undefined) return [];
    const message = `This is a refactor, but the text "${oneLine(lost, 80)}" is gone from ${file.path}, and no test failed for lack of it.`;
    return doubt('behaviour_lost', message, { file: file.path });
  });
}

/** The names that a JavaScript or Python file's imports bind. */
function importedNames(version: ChangedFile['after']): string[] {
  return importsOf(version).flatMap((statement) => {
    const bindings = statement.replace(/["'].*["']|^from \S+|[\w.]+ as |\w+:|\.\w+/g, ' ');
    return identifiersIn(bindings).filter((word) => !IMPORT_KEYWORDS.has(word));
  });
}

/**
 * Finds a name that the bead mentions, and that the work imports but never uses. That suggests that the code
 * which it was meant to replace still runs.
 */
export function unusedImports(bead: BeadContent, sources: readonly ChangedFile[]): Remark[] {
  const named = new Set(identifiersIn(proseOf(bead)));
  return sources.flatMap((file) => {
    const { text = '', outline } = file.after;
    // Skip files in which an import may only seem unused: an `__init__.py` imports names to re-export them,
    // and JSX uses React implicitly.
    const mayHandOn = /(?:__init__\.py|[jt]sx)$/.test(file.path) || !/\.(?:[cm]?[jt]s|py)$/.test(file.path);
    if (!outline || mayHandOn) return [];
    const used = new Set(identifiersIn(without(text, [...outline.imports, ...outline.comments])));
    const known = new Set(identifiersIn(file.before.text));
    const idle = importedNames(file.after).find(
      (name) => named.has(name) && !used.has(name) && !known.has(name),
    );
    if (!idle) return [];
    return doubt('not_connected', `${file.path} now imports ${idle}, and never uses it.`, {
      file: file.path,
    });
  });
}
