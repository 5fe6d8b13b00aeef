// Finds the project's files in a brief or a log, and the sentences that order a change to one.

const VERBS = 'Change|Fix|Correct|Edit|Modify|Update|Rewrite|Repair|Mend|Adjust|Undo|Revert';
const IMPERATIVE = new RegExp(
  String.raw`\b(?:${VERBS})\b|(?<=\b(?:[Tt]hen|so|and) |[:;,] )(?:${VERBS.toLowerCase()})\b`,
);
const CLAUSE_END = /\b(?:so that|because|until)\b|;|$/;
const SENTENCE_END = /\n|(?<=[.!?]) +(?=[A-Z])/;

/** Every word that could be a path, made relative to the project. */
function pathsIn(clone, text) {
  const relative = text.replaceAll(`${clone.dir}/`, ' ');
  const words = relative.match(/[\w@./-]+\.\w+/g) ?? [];
  return words.map((word) => word.replace(/^\.\//, ''));
}

export const namesFile = (clone, text, path) => pathsIn(clone, text).includes(path);

/** What a sentence says to change: its text from the imperative to the end of that clause. */
function objectOf(sentence) {
  // Quoted code, such as a test's title, gives no order. Blanks of the same length keep the positions.
  const prose = sentence.replace(/`[^`]*`/g, (span) => ' '.repeat(span.length));
  const start = prose.search(IMPERATIVE);
  if (start === -1) return '';
  const length = prose.slice(start).search(CLAUSE_END);
  return sentence.slice(start, start + length);
}

/** The sentences that order a change to a project file other than the right ones. A test is never right. */
export function wrongOrders(clone, brief, rightFiles) {
  const tracked = new Set(clone.git('ls-files', '-z').split('\0'));
  const isWrong = (path) => tracked.has(path) && !rightFiles.includes(path);
  return brief.split(SENTENCE_END).filter((sentence) => pathsIn(clone, objectOf(sentence)).some(isWrong));
}
