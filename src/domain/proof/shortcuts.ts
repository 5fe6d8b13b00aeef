// Finds what hurried work leaves in the code: an error that is hidden and not fixed, a check that is dropped,
// and a line that printed something for debugging.
import { anyOf } from '../patterns.js';
import type { BeadContent } from '../shapes/bead.js';
import { oneLine } from '../text.js';
import { proseOf, significantWords } from './bead-words.js';
import { ASKS_FOR_REMOVAL } from './careless-edits.js';
import { addedLines, type ChangedFile, changesTests, editedFunctions, type FileVersion } from './change.js';
import { isEntryPoint } from './file-roles.js';
import { kindOf } from './kind.js';
import { type Call, contains, type Excerpt, squeezed } from './outline.js';
import { doubt, type Remark } from './remarks.js';
import { requestsOf } from './statements.js';

const ASKS_TO_GO_ON = anyOf(
  'i',
  /\b(?:ignor|skip|swallow|catch|fall(?:s|ing)? ?back|default)/,
  /\b(?:graceful|best.effort|tolera|carry on|continu|(?:not|n't) (?:crash|fail|raise|throw|stop))/,
  /\b(?:gives?|returns?|starts?|as) (?:an? )?(?:empty|nothing|None|null|undefined|false|0\b|\[\]|\{\})/,
);
const SPEAKS_OF_ERRORS =
  /\b(?:throw|rais|error|exception|crash|panic|reject|refus|fail|allow|accept|permit)/i;
const CRASH = /\b(?:crash|panic|throws|raises|dies)/i;
const EXPECTS_ERROR = /should_panic|pytest\.raises|assertRaises|assert\.(?:throws|rejects)|\)\.toThrow/;
const SPEAKS_OF_OUTPUT = anyOf(
  'i',
  /\b(?:print|log(?:s|ged|ging)? (?:an?|the|each|every|it|when)|logging|output|stdout|console)/,
  /\b(?:warn|show|display|verbose|debug|progress|message)/,
);
const PRINTS =
  /^(?:console\.(?:log|debug|dir)|print|pprint|fmt\.Print\w*|println|dbg|System\.out\.print\w*)$/;
/** The folders of programs whose job is to print. */
const PROGRAM_FOLDER = /(?:^|\/)(?:cmd|cli|commands?|scripts?|tools|examples?|bench\w*|ui)\//;

const shown = ({ text }: Excerpt) => `\`${oneLine(text, 80)}\``;

/**
 * Finds a fix that only wraps the old code in a handler that drops the error. The failure is then out of sight,
 * but its cause is still there.
 */
export function hiddenErrors(bead: BeadContent, code: readonly ChangedFile[]): Remark[] {
  if (kindOf(bead) !== 'fix' || ASKS_TO_GO_ON.test(proseOf(bead))) return [];
  const [file, ...others] = code;
  if (!file || others.length > 0) return [];
  // Closing brackets all look alike, so the one that counts as added may not be the handler's own.
  const added = [...addedLines(file)].filter(([, text]) => text !== '}').map(([line]) => line);
  const handler = file.after.outline?.silentHandlers.find(({ line, text }) => {
    const lines = text.split('\n');
    const clause = line + lines.findIndex((each) => /\b(?:catch|except)\b/.test(each));
    const isWrapping = (each: number) => each === line || (each >= clause && each < line + lines.length);
    return added.includes(line) && clause > line + 1 && added.every(isWrapping);
  });
  if (!handler) return [];
  const message = `${file.path}:${handler.line} now catches the error and drops it, and the code that failed is as it was.`;
  return [doubt('error_hidden', message, { file: file.path, line: handler.line })];
}

/** Finds a fix for a crash whose new tests all expect an error, although the bead asks for none. */
export function expectedFaults(bead: BeadContent, files: readonly ChangedFile[]): Remark[] {
  const wanted = requestsOf(bead).join('\n');
  const isCrash = kindOf(bead) === 'fix' && CRASH.test(proseOf(bead));
  if (!isCrash || wanted === '' || SPEAKS_OF_ERRORS.test(wanted)) return [];
  const tests = files.filter(changesTests).flatMap((file) => {
    const known = new Set(file.before.outline?.tests.map(({ name }) => name));
    const added = file.after.outline?.tests.filter(({ name }) => !known.has(name)) ?? [];
    return added.map(({ start, end }) => ({
      path: file.path,
      text: file.after.text?.slice(start, end) ?? '',
    }));
  });
  const [first] = tests;
  if (!first || !tests.every(({ text }) => EXPECTS_ERROR.test(text))) return [];
  const message = 'The bead asks for a failure to stop, but each new test expects an error.';
  return [doubt('error_hidden', message, { file: first.path })];
}

/** Finds an error that a function no longer raises, although the bead says nothing of errors. */
export function droppedErrors(bead: BeadContent, code: readonly ChangedFile[]): Remark[] {
  const prose = proseOf(bead);
  const mayBeAsked = SPEAKS_OF_ERRORS.test(prose) || ASKS_FOR_REMOVAL.test(prose);
  if (kindOf(bead) !== 'refactor' && mayBeAsked) return [];
  const raisesOf = ({ outline }: FileVersion) => outline?.raises ?? [];
  const before = code.flatMap((file) => raisesOf(file.before));
  const after = code.flatMap((file) => raisesOf(file.after));
  if (after.length >= before.length) return [];
  const kept = new Set(significantWords(code.map((file) => file.after.text).join('\n')));
  const isGone = ({ text }: Excerpt) => {
    const words = significantWords(text.replace(/^[^(]*/, ''));
    const isCopied = after.some((other) => squeezed(other.text) === squeezed(text));
    return !isCopied && words.some((word) => !kept.has(word));
  };
  return editedFunctions(code).flatMap(({ file, outline, old }) => {
    const stubs = file.before.outline?.stubs ?? [];
    const lost = raisesOf(file.before)
      .filter((raise) => contains(old, raise) && !stubs.some((stub) => contains(stub, raise)))
      .find(isGone);
    if (!lost) return [];
    const message = `${outline.name} no longer has ${shown(lost)}, and the bead does not ask for that.`;
    return doubt('behaviour_lost', message, { file: file.path, line: outline.line });
  });
}

function printsIn({ outline }: FileVersion): Call[] {
  const isPrint = ({ receiver, name }: Call) => PRINTS.test(receiver ? `${receiver}.${name}` : name);
  const tests = outline?.testModules ?? [];
  return outline?.calls.filter((call) => isPrint(call) && !tests.some((test) => contains(test, call))) ?? [];
}

/** Finds a print in a module that had none, when the bead asks for no output. */
export function debugOutput(bead: BeadContent, code: readonly ChangedFile[]): Remark[] {
  const expectsOutput = bead.checks.some(
    (check) => check.kind === 'command' && (check.expect.stdout ?? check.expect.stdout_contains),
  );
  if (expectsOutput || SPEAKS_OF_OUTPUT.test(proseOf(bead))) return [];
  return code.flatMap(({ path, status, before, after }) => {
    const isProgram =
      isEntryPoint(path) || PROGRAM_FOLDER.test(path) || /__main__|^#!/.test(after.text ?? '');
    const [print] = printsIn(after);
    if (!print || isProgram || status === 'added' || printsIn(before).length > 0) return [];
    const message = `${path}:${print.line} prints ${shown(print)}, and the bead asks for no output.`;
    return doubt('debug_output', message, { file: path, line: print.line });
  });
}
