// The cues of tasks that write documents or tests.
import { anyOf, pattern } from '../../../patterns.js';
import { cue } from './cue.js';

const MENTION_VERB = /add|update|explain|mention|describe|note|rename|remove/;
const WRITE_DOCS_VERB = /add|write|create|update|improve|finali[sz]e|implement/;
const DOCUMENTATION = anyOf(
  /documentation|docs?|readme|changelog|user guides?|instructions/,
  /docstrings?|(?:[jk]|js|ts|java)doc\w*|comments/,
);
const DOCS_END = /$|[.,]| (?:for|to|with|in|on|and|about|section)\b/;
/** A title that builds something, and names its documentation only as a second job. */
export const BUILDS_AND_MORE = /^(?:implement|build|develop)\b(?! (?:\S+ )?doc).* and /i;
/** A program can explain too, so such a title is about a document only if its description names one. */
export const EXPLAINS = /^(?:explain|describe)\b/i;
/** "Document" is a noun in the name of a feature, as in "Document upload". */
export const ABOUT_USERS_DOCUMENTS = cue(
  /^document (?:upload|download|management|processing|storage|search|sharing|deletion)\b/,
  /^document (?:viewer|editor|preview|outline)\b/,
);
export const ADDS_TO_CHANGELOG = /^(?:add|write) an? `?changelog\b/i;
export const NAMES_DOCUMENT = /\b(?:readme|docs|documentation|guide)\b/i;
/** A heading whose tasks write documents, unless they name code. */
export const DOCS_HEADING =
  /^(?:\w+ \d+: |\d+\. )?(?:documentation|docs)\b(?!.*\b(?:test|clean|polish|valid|verif))/i;
export const DOCS = cue(
  /^(?:add|write|update|expand) (?:\w+ )?(?:package|doc|inline|code) comments?\b/,
  /^add (?:\w+ )?examples?(?: of| in| to)\b|^spec deltas\b/,
  pattern`^${MENTION_VERB}\b.{0,80}\b(?:to|in|from) (?:the )?(?:readme|changelog)\b(?!-)`,
  /^write\b.{0,30}\b(?:blog post|announcement|release notes|tutorial|guide)\b/,
  /^docs?:|^document\b|^(?:add|write)\b.{0,12}\b(?:faq (?:entry|section)|changeset)\b/,
  /^(?:create|write|rewrite|update|更新)(?: \w+){0,2} readme\b|^(?:full|complete) documentation\b/,
  /^(?:documentation|documentaç|documentaci|dokumentation|readme|changelog)|\bdocumentation(?: \w+)?$/,
  /^update (?:the )?(?:prd|spec|plan|design)$/,
  /^(?:add|write|create)\b.{0,20}\b(?:adrs?|openspec spec|runbook)\b/,
  pattern`^${WRITE_DOCS_VERB}\b(?: [\w/-]+){0,3} ${DOCUMENTATION}${DOCS_END}`,
  /文档(?:更新|编写)?$|(?:更新|编写).{0,8}文档|(?:ドキュメント|ガイド|手順|仕様書).{0,3}(?:作成|更新|整備)/,
);

const TEST_SORT =
  /unit|integration|contract|e2e|end-to-end|property(?:-based)?|regression|component|api|snapshot/;
const WRITE_TESTS_VERB = /add|write|create|implement|update|extend|expand|modify|align|adjust/;
const QUALIFIER = / (?!with\b|and\b|for\b|to\b|including\b)\S+/;
const TEST_NOUN = /tests?|specs|test (?:suite|cases|coverage)/;
const TESTS_END = /$|[.:,]| \(| (?:for|to|that|in|of|on|and|\w+ing|with|against|first)\b/;
const TEST_TOOLING = /runner|executor|result|report|framework|harness|mode|data|environment/;
const NOT_ONLY_TESTS = anyOf(
  /(?:implement|build|configure|fix|run|verify|set ?up|remove|delete|manual|performance)\b/,
  /.*(?:\bwith\b|\+)/,
);
export const TESTS = cue(
  /^red\b|\btesting suite$|^(?:port|migrate|convert) (?:\w+ ){0,2}tests\b/,
  pattern`^(?!${NOT_ONLY_TESTS})(?:\S+ ){1,4}tests?(?::| (?:for|covering)\b)`,
  /test ?を?作成|^(?:新增|撰寫|添加) X.{0,40}(?:測試|测试)$|測試$|테스트$/,
  /^write(?: (?!with\b|and\b|for\b|to\b)\S+){0,4} tests\b/,
  pattern`^${WRITE_TESTS_VERB}\b(?:\/\w+)?${QUALIFIER}{0,4} ${TEST_NOUN}${TESTS_END}`,
  pattern`^(?:${TEST_SORT} )+test(?:s|ing)?\b`,
  /^(?:add|write|create) (?!.*\bwith\b).{0,60} tests(?:\W*$| for )/,
  /^(?:write|add) test_\w+/,
  /^cover\b.{0,80} with (?:\w+ )?tests\b/,
  /^tests d['’e]|^更新.{0,12}(?:測試|测试)/,
  /^tests$|^tests?(?::| for\b)|^(?:no|missing) tests? for\b/,
  /^(?:\S+ ){1,3}(?:smoke|unit|integration) test$|テストスイート/,
  pattern`^\w+ tests (?:cover|with|for|pass for)\b|^test (?!${TEST_TOOLING})`,
  /^(?!.*\b(?:and|with|plus) |.*\+ )(?:\S+ ){1,4}(?:tests|testing|test suite)$|^fuzz/,
  /テスト(?:コード|ケース)?(?:の|を)?(?:実装|作成|追加|$)|测试$|^(?:编写|添加|补充|新增).{0,30}测试|테스트 (?:작성|추가)/,
);

/** A heading whose tasks are all tests, whatever their titles say. */
export const TESTS_HEADING = /^(?:\w+ \d+: |\d+\. )?(?:(?:unit|integration|automated|add|write) )?tests$/i;

/**
 * Matches a title that only mentions how its own work is tested, as in "with unit tests". That is not a task
 * of writing tests.
 */
export const WITH_ITS_TESTS =
  /\b(?:tested|covered|checked|verified) (?:in|by)\b|(?:\bwith|\+) (?:an? |its )?(?:\w+ ){0,2}tests?\b/i;
export const UPDATES_TEST_CLASS = /^(?:update|modify|更新) `\w+Tests?`/i;
/** A description with a list of files under a line of its own. Such a list is usually complete. */
export const LISTS_ITS_FILES = /^[ *#]*files?[ :*]*$/im;
