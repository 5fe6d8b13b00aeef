// Looks for things that the bead asks for and the work left out. An agent's own tests cannot show those,
// since they cover only what it wrote.
import type { BeadContent } from '../shapes/bead.js';
import { oneLine } from '../text.js';
import { proseOf, significantWords } from './bead-words.js';
import { addedCode, type ChangedFile, changedFunctions, identifiersIn, shortName } from './change.js';
import {
  type Demand,
  enumerationsIn,
  errorsDemanded,
  exitCodesDemanded,
  limitsDemanded,
  messagesDemanded,
  namesDemanded,
  numbersDemanded,
  statusesDemanded,
} from './demands.js';
import { doubt, type Remark } from './remarks.js';
import { absentCases } from './untraced.js';
import { Vocabulary } from './vocabulary.js';

/** The texts that are searched for the details which the bead asks for. */
export interface Written {
  /** The changed source files. */
  code: readonly ChangedFile[];
  /** The bead's checks, the text of its own tests, and whatever the work added to other tests. */
  tests: string;
  /** The names of the functions that the changed tests define. */
  testHelpers: ReadonlySet<string>;
  /** The tests, the added lines and the changed functions. */
  own: string;
  /** The tests, together with the text of the changed files before and after the change. */
  all: string;
}

/**
 * Factors by which the code may hold a limit in another unit: cents, a fraction, seconds, milliseconds or
 * bytes.
 */
const UNITS = [1, 100, 0.01, 60, 3600, 86_400, 1000, 60_000, 3_600_000, 86_400_000, 1024, 1024 ** 2, 1e6];
/** A smaller limit is not looked for, since code can meet it without writing the number. */
const SMALLEST_LIMIT = 3;
const NAMED_STATUS = /\b(?:Http|HTTP)?Status(?:Codes?)?(?:[A-Z.]|::)|\bHTTP_\d|NotFound|BadRequest|Forbidden/;

const EXITS = /exit|returncode|\.status\b|\bcode\b/i;
const EXPECTS_ERROR =
  /throw|raise|reject|panic|catch|except\b|\berr\b|(?<!\bt\.)error|exception|_err\b|[!=]= nil/i;
const RAISES =
  /throw|raise|reject|panic|\berr\b|\berrors?[.(]|Errorf|\w(?:Error|Exception)\(|\?[;.]|exit|assert/i;
const CATCHES_ALL =
  /\bexcept(?: (?:Base)?Exception(?: as \w+)?)?:|\bcatch ?(?:\(\w*\) ?)?\{|catch \(Exception\b/;
const ALREADY_SO = /\b(?:still|as before|keeps?|stays?|remains?|continues?)\b/i;

/** A name in lower case and without separators, so that `--dry-run` matches `dryRun`. */
const plain = (name: string) => name.toLowerCase().replace(/[-_]/g, '');

function missing({ text, sentence }: Demand, written: Written): Remark {
  const lacks = written.testHelpers.has(text) ? 'only a test defines' : 'the work lacks';
  const message = `The bead says "${oneLine(sentence, 200)}", but ${lacks} ${oneLine(text, 80)}.`;
  return doubt('part_missing', message);
}

/**
 * The names that the bead mentions and this work lacks. They may still exist elsewhere in the project. A
 * function that only a test defines is lacking too.
 */
export function absentNames(bead: BeadContent, written: Written): Demand[] {
  const everywhere = plain(written.all);
  const inCode = plain(written.code.map(({ after }) => after.text).join('\n'));
  const isAbsent = ({ text }: Demand) =>
    !(written.testHelpers.has(text) ? inCode : everywhere).includes(plain(text));
  return namesDemanded(bead).filter(isAbsent);
}

const valueOf = ({ text }: Demand) => Number(text.replaceAll(',', ''));

const numbersIn = (text: string) =>
  new Set(text.match(/\d[\d_]*(?:\.\d+)?(?:e\d+)?/g)?.map((each) => Number(plain(each))));

/**
 * The numbers of each sentence that gives constants. Such a sentence is known by the new code holding one of
 * its numbers. The numbers of any other sentence may be just an illustration.
 */
function constantsDemanded(bead: BeadContent, written: Written): Demand[] {
  const inCode = numbersIn(written.code.map(addedCode).join('\n'));
  const numbers = numbersDemanded(bead).filter((number) => valueOf(number) >= SMALLEST_LIMIT);
  const sentences = new Set(
    numbers.filter((each) => inCode.has(valueOf(each))).map(({ sentence }) => sentence),
  );
  return numbers.filter(({ sentence }) => sentences.has(sentence));
}

/** The limits, constants and HTTP statuses that the bead gives and this work lacks. */
export function absentNumbers(bead: BeadContent, written: Written): Demand[] {
  const numbers = numbersIn(written.all);
  const isAbsent = (demand: Demand) => {
    const limit = valueOf(demand);
    // "At most 5" may be written as `< 6`, and "15% off" as `* 0.85` or `* 1.15`.
    const near = [limit - 1, limit + 1, 100 - limit, 100 + limit, 1 - limit / 100, 1 + limit / 100];
    const forms = [...near, ...UNITS.map((unit) => limit * unit)];
    return limit >= SMALLEST_LIMIT && !forms.some((form) => numbers.has(Number(form.toPrecision(12))));
  };
  const statuses = NAMED_STATUS.test(written.all) ? [] : statusesDemanded(bead);
  return [
    ...[...limitsDemanded(bead), ...constantsDemanded(bead, written)].filter(isAbsent),
    ...statuses.filter((status) => !numbers.has(valueOf(status))),
  ];
}

function absentExits(bead: BeadContent, written: Written): Demand[] {
  if (EXITS.test(written.own)) return [];
  return exitCodesDemanded(bead).map(({ text, sentence }) => ({ text: `the exit code ${text}`, sentence }));
}

/**
 * The messages that the bead gives and this work lacks. The code may build one from parts, so half of its
 * words are enough.
 */
export function absentMessages(bead: BeadContent, written: Written): Demand[] {
  const words = new Set(significantWords(written.all));
  return messagesDemanded(bead).filter(({ text }) => {
    const own = significantWords(text);
    return own.filter((word) => words.has(word)).length * 2 < own.length;
  });
}

/**
 * The items of a list that appear nowhere, although the new code has the list's other items word for word.
 */
function absentItems(bead: BeadContent, written: Written): Demand[] {
  const added = new Set(identifiersIn(written.code.map(addedCode).join('\n')).map(plain));
  const text = plain(written.all);
  const vocabulary = new Vocabulary(written.all);
  const isAbsent = (word: string) => !text.includes(word) && !vocabulary.abbreviates(word);
  return enumerationsIn(bead).flatMap(({ items, isQuoted, sentence }) => {
    const inCode = items.filter((item) => added.has(plain(item)));
    const absent = items.filter((item) => significantWords(item).some(isAbsent));
    const isLiteral = isQuoted ? inCode.length > 0 : inCode.length >= Math.max(2, items.length - 1);
    return isLiteral ? absent.map((item) => ({ text: item, sentence })) : [];
  });
}

/**
 * The items of a list of data, such as suffixes or sample inputs, that the work lacks although it has another
 * of them as a literal.
 */
function absentData(bead: BeadContent, written: Written): Demand[] {
  const isQuotedIn = (text: string, item: string) =>
    ['"', "'", '`'].some((mark) => text.includes(mark + item + mark));
  const words = new Set(written.all.split(/\W+/));
  const isAbsent = (item: string) =>
    item.length === 1 ? !words.has(item) && !words.has(item.toLowerCase()) : !written.all.includes(item);
  return enumerationsIn(bead).flatMap(({ items, sentence }) => {
    const data = items.filter((item) => /^[A-Z]$|\d\D|\D\d/.test(item));
    if (!data.some((item) => isQuotedIn(written.own, item))) return [];
    return data.filter(isAbsent).map((text) => ({ text, sentence }));
  });
}

/**
 * Finds an error that the bead asks for, when no test expects one and the new code raises none or catches
 * them all.
 */
function absentErrors(bead: BeadContent, written: Written): Remark[] {
  const added = written.code.map(addedCode).join('\n');
  if (EXPECTS_ERROR.test(written.tests) || RAISES.test(added)) return [];
  const swallows = CATCHES_ALL.test(added);
  const sentence = errorsDemanded(bead).find((each) => swallows || !ALREADY_SO.test(each));
  if (!sentence) return [];
  const code = swallows ? 'catches every error' : 'raises none';
  const message = `The bead says "${oneLine(sentence, 200)}", but no test expects an error, and the new code ${code}.`;
  return [doubt('part_missing', message)];
}

/** Finds a parameter that the bead mentions, and that a changed function accepts but never uses. */
function ignoredParameters(bead: BeadContent, code: readonly ChangedFile[]): Remark[] {
  const named = new Set(identifiersIn(proseOf(bead)));
  // A leading underscore only tells the compiler or the linter that the parameter is unused.
  const isNamed = (parameter: string) => named.has(parameter) || named.has(parameter.replace(/^_/, ''));
  return changedFunctions(code).flatMap(({ file, outline }) => {
    const { name, line, abstract, unusedParameters } = outline;
    const old = file.before.outline?.functions.find((each) => each.name === name);
    const ignored = unusedParameters.find((each) => isNamed(each) && !old?.unusedParameters.includes(each));
    if (!ignored || abstract || !named.has(shortName(outline))) return [];
    const message = `${name} at ${file.path}:${line} never uses its parameter ${ignored}, which the bead speaks of.`;
    return doubt('part_missing', message, { file: file.path, line });
  });
}

/**
 * The findings on what the work left out. `nowhere` holds the demands that the rest of the project does not
 * meet either.
 */
export function omissions(bead: BeadContent, written: Written, nowhere: readonly Demand[]): Remark[] {
  const absent = [
    ...nowhere,
    ...absentItems(bead, written),
    ...absentData(bead, written),
    ...absentCases(bead, written.own),
    ...absentExits(bead, written),
  ];
  const onceEach = absent.filter(
    ({ sentence }, index) => absent.findIndex((other) => other.sentence === sentence) === index,
  );
  return [
    ...onceEach.map((demand) => missing(demand, written)),
    ...absentErrors(bead, written),
    ...ignoredParameters(bead, written.code),
  ];
}
