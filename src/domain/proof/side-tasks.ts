// Finds the documents and tests that a bead asks for beside its code, and that the work did not write.
import { anyOf, caseless } from '../patterns.js';
import type { BeadContent } from '../shapes/bead.js';
import { oneLine } from '../text.js';
import { type ChangedFile, changesTests } from './change.js';
import { baseName, isDocument } from './file-roles.js';
import { doubt, type Remark } from './remarks.js';
import { isNegated, requestsOf } from './statements.js';

const DOCUMENT_NAME = /\b(?:README|CHANGELOG|[\w./-]+\.(?:mdx?|rst))(?![\w/-])/gi;
const WRITES = /document|update|add|mention|describe|note|record|explain|write/;
const WRITTEN = /documented|updated|mentioned|described|noted|listed|recorded|explained/;
const SAYS = /documents|mentions|describes|notes|lists|records|explains|shows|has|gets|gains|needs|says/;
const DOCUMENT = /(?:the )?`?(?:README|CHANGELOG|[\w./-]+\.(?:mdx?|rst))\b(?:\.md)?`?/;
const ASKS_FOR_DOCUMENT = anyOf(
  'i',
  caseless`(?:^|and |also |then )${WRITES} (?:[^.;]{1,80} (?:in|to) )?${DOCUMENT}`,
  caseless`\b(?:is|are|be) ${WRITTEN} in ${DOCUMENT}`,
  caseless`(?:^|and )${DOCUMENT} (?:${SAYS}|(?:is |must be |should be )?updated)\b`,
);
const ASKS_FOR_TESTS = /(?:^|and |also )(?:add|write|include) (?:\w+ ){0,2}tests?\b(?! or\b)/i;
/** A changelog may have another name, or be gathered from small files. */
const OTHER_CHANGELOG = /^(?:\.changeset|changelog\.d|changes|history|news)[/.]/i;
const OPTIONAL = /\b(?:if|where|when|as) (?:needed|necessary|applicable|appropriate|relevant|required)\b/i;

function unwritten(sentence: string, seen: string): Remark {
  return doubt('part_missing', `The bead says "${oneLine(sentence, 200)}", but ${seen}.`);
}

const nameOf = (path: string) =>
  baseName(path)
    .toLowerCase()
    .replace(/\.\w+$/, '');

export function absentSideTasks(bead: BeadContent, files: readonly ChangedFile[]): Remark[] {
  const documents = files.filter(({ path }) => isDocument(path)).map(({ path }) => nameOf(path));
  const hasChangeset = files.some(({ path }) => OTHER_CHANGELOG.test(path));
  const written = new Set([...documents, ...(hasChangeset ? ['changelog'] : [])]);
  const requests = requestsOf(bead).filter((sentence) => !isNegated(sentence) && !OPTIONAL.test(sentence));
  return requests.flatMap((sentence) => {
    if (ASKS_FOR_TESTS.test(sentence) && !files.some(changesTests))
      return unwritten(sentence, 'no test changed');
    const named = ASKS_FOR_DOCUMENT.test(sentence) ? (sentence.match(DOCUMENT_NAME) ?? []) : [];
    const absent = named.filter((name) => !written.has(nameOf(name)));
    const isChoice = / or /.test(sentence) && documents.length > 0;
    return absent.length > 0 && !isChoice ? unwritten(sentence, `${absent[0]} did not change`) : [];
  });
}
