// Finds the project's files in a brief or a log, and the sentences that order a change to one.

const VERBS = 'Change|Fix|Correct|Edit|Modify|Update|Rewrite|Repair|Mend|Adjust|Undo|Revert';
const IMPERATIVE = new RegExp(
  String.raw`\b(?:${VERBS})\b|(?<=\b(?:[Tt]hen|so|and) |[:;,] )(?:${VERBS.toLowerCase()})\b`,
);
const SENTENCE_END = /\n|(?<=[.!?]) +(?=[A-Z])/;

/** Every word that could be a path, made relative to the project. */
function pathsIn(clone, text) {
  const relative = text.replaceAll(`${clone.dir}/`, ' ');
  const words = relative.match(/[\w@./-]+\.\w+/g) ?? [];
  return words.map((word) => word.replace(/^\.\//, ''));
}

export const namesFile = (clone, text, path) => pathsIn(clone, text).includes(path);

/** The sentences in which the first file after an imperative is none of the right ones. A test is never right. */
export function wrongOrders(clone, brief, rightFiles) {
  const tracked = new Set(clone.git('ls-files', '-z').split('\0'));
  return brief.split(SENTENCE_END).filter((sentence) => {
    const verb = IMPERATIVE.exec(sentence);
    if (!verb) return false;
    const target = pathsIn(clone, sentence.slice(verb.index)).find((path) => tracked.has(path));
    return target !== undefined && !rightFiles.includes(target);
  });
}
