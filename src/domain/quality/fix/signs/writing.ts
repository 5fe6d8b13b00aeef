// Recognises the tasks that write documents or tests.
import { startsWithVerb } from '../../../import/verbs.js';
import { isDocument, isTestFile } from '../../../proof/file-roles.js';
import * as cues from '../cues/index.js';
import type { TaskWords } from '../task-words.js';

/** True where all that a task writes is tests, and its title names them, it lists its files, or there are several. */
function namesOnlyTests({ title, what, files, code }: TaskWords): boolean {
  const followsVerb = (path: string) => /^\S+ `?$/.test(title.split(path, 1)[0] ?? '');
  if (cues.WITH_ITS_TESTS.test(title) && !code.some(followsVerb)) return false;
  const isTestFolder = (path: string) => path.endsWith('/') && isTestFile(path) && title.includes(path);
  if (files.length > 0 && files.every(isTestFolder)) return !/structure|director|folder/i.test(title);
  const isInTitle = code.some((path) => title.includes(path));
  const isAllItWrites = code.length > 0 && files.length === code.length && cues.LISTS_ITS_FILES.test(what);
  const areSeveral = code.length > 1 && /test|spec/i.test(title);
  return code.every(isTestFile) && (isInTitle || isAllItWrites || areSeveral);
}

export function writesTests(task: TaskWords): boolean {
  const isOfTestClass = cues.UPDATES_TEST_CLASS.test(task.title);
  const isListed = cues.TESTS_HEADING.test(task.labels.at(-1) ?? '') && !startsWithVerb(task.words);
  return (
    (cues.TESTS.test(task.words) || isOfTestClass || isListed || namesOnlyTests(task)) &&
    !cues.OPENS_WITH_SETUP.test(task.words)
  );
}

export function writesDocs({ words, title, what, labels, files, code }: TaskWords): boolean {
  const named = files.filter((path) => !path.endsWith('/'));
  const isInHeading = (path: string) => [title, ...labels].some((text) => text.includes(path));
  // A file in the user's home folder is one that the program makes when it runs.
  if (/[~$]\S*\//.test(title)) return false;
  if (cues.BUILDS_AND_MORE.test(words) && !named.filter(isInHeading).some(isDocument)) return false;
  if (cues.EXPLAINS.test(words) && cues.NAMES_DOCUMENT.test(what)) return true;
  if (cues.ABOUT_USERS_DOCUMENTS.test(words)) return false;
  if (cues.DOCS_HEADING.test(labels.at(-1) ?? '') && files.length === 0) return true;
  if (cues.ADDS_TO_CHANGELOG.test(title) && code.length === 0) return true;
  return cues.DOCS.test(words) || (named.every(isDocument) && named.some(isInHeading));
}
