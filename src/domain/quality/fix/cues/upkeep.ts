// The cues of tasks that add no behaviour: dependencies, tidying, refactors, setting up and types.
import { anyOf, caseless, pattern } from '../../../patterns.js';
import { cue } from './cue.js';

const PACKAGES = /dependenc(?:y|ies)\b(?! injection)|packages?(?:$|[.,:]| (?:to|for|in|via)\b)/;
const DEV_TOOL = /jest|vitest|pytest|playwright|cypress|eslint|prettier|tailwind/;
export const DEPENDENCY = cue(
  pattern`^(?:add|install|define|declare)\b.{0,80}\b${PACKAGES}`,
  pattern`^add ${DEV_TOOL}\b(?! tests?\b)(?!.* tests\W*$)`,
  /^(?:bump|upgrade) (?:the )?`?[a-z@][\w./-]*`?(?: dependency| package)? to v?\d/,
  /^install (?:`|[a-z@][\w/-]*$)|^安[装裝]/,
);

/** The version of a language or of the project itself may be kept outside any manifest. */
export const UPGRADES_TOOL =
  /^(?:[Bb]ump|[Uu]pgrade) (?:the )?(?:[A-Z]|version\b|node|python|go |rust|java|ruby)/;

const MOVE_VERB = /move|rename|relocate|delete|remove|drop|replace/;
const FILE_ADJECTIVE = /old|legacy|existing|file|folder|directory/;
const REMOVE_VERB = /move|rename|delete|remove|drop/;
const CLUTTER = anyOf(
  /unused|dead code|duplicat(?:ion|ed code)|deprecated|obsolete|unnecessary|yagni/,
  /over-?engineer\w*|naming conventions?|coupling|docstrings/,
);
export const TIDYING = cue(
  pattern`^${MOVE_VERB}(?: the)?(?: ${FILE_ADJECTIVE})* \`?[\w.][\w./-]*(?:\.[a-z]{1,5}|\/)(?:\`|$|[ ,])`,
  pattern`^${REMOVE_VERB} (?:the )?(?:\`[^\`]+\`|[\w@/-]+)(?: \w+)? (?:from|in|out of) \`?[\w./-]+\.[a-z]{1,5}\b`,
  /^add\b.{0,20}\b(?:type (?:hints|annotations)|type_checking|imports?(?=$| (?:for|of|to|in)\b))\b/,
  /^simplify\b|^import (?:the )?\S+ (?:css|new)\b/,
  pattern`\b${CLUTTER}\b`,
  /^(?:clean ?up|tidy|code clean-?up|reformat|update (?:\w+ )?imports?)\b/,
);
const OLD_CODE = anyOf(
  /X|old|legacy|redundant|code|logic|wrappers?|parameters?|support|imports/,
  /integration|infrastructure|configurations?|test (?:files|directories)/,
);
/** A task of taking code out, for which no test can be written. "Delete a book" is no such task. */
export const REMOVES = cue(
  pattern`^(?:retire|remove|delete|drop) (?!\/|an?\b)(?:\S+ ){0,5}${OLD_CODE}\b(?!.* (?:when|after|if) )`,
  /^(?:删|移除|刪)|削除$|^(?:delete|remove) \w+$|^(?:update|modify) X [—–-] remove\b/,
);
export const DELETES_FILES = /^(?:delete|remove) (?:X(?:$|[.,]| and X)|(?:\S+ ){0,3}files$)/i;
export const MOVES_CODE = /^move .{1,60} (?:to|into) X$|^rename X|^address\b.{0,20}\bcomments\b/i;
const REWORK_VERB = anyOf(
  /migrate|standardi[sz]e|align|stabili[sz]e|slim|organi[sz]e|decouple|unify|centrali[sz]e/,
  /moderni[sz]e|streamline|encapsulate|modulari[sz]e|switch (?!between|to the)/,
  /inline|split out|adopt|reuse|isolate|relocate|revert|eliminate|deprecate|retire|rework|tighten/,
);
/** These verbs are said of the code as well as of what it does. Before "a", as in "Delete a book", they are the latter. */
const TWO_WAY_VERB = /remove|delete|drop|rename|replace|get rid of/;
const OTHER_MEANS = /.{0,60}\binstead of|(?:the |a )?(?:shared|common)/;
/** Work on how the code is written. It may leave the behaviour as it is, and then no new test could fail. */
export const REWORKS = cue(
  pattern`^${REWORK_VERB}\b`,
  pattern`^${TWO_WAY_VERB} (?!\/|(?:an?|each|every) |.* (?:when|after|if|on) )`,
  /^convert (?:\S+ )?to (?:modern|use|async|typescript)\b/,
  /^apply\b.{0,30}\b(?:features|patterns?|practices|conventions|syntax|rules)\b/,
  pattern`^(?:update|change|fix|rewrite)\b.{0,80} to use ${OTHER_MEANS}\b`,
  /^replace (?:X|\S+) with .{0,30}\btypes?\b|^update\b.{0,40}\b(?:imports?|signature)$/,
  /^(?:\S+ ){0,3}(?:refactoring|migration|memoization)(?:$| \(| [&+] | and )/,
);
/** Such a task may ask for new behaviour, or only that what is there stays so. */
export const MAY_HOLD_ALREADY = /^(?:ensure|make sure|preserve|maintain)\b/i;
export const BEHAVIOR_STAYS =
  /\bbehaviou?r (?:stays|remains|is) (?:the same|unchanged)|\bno behaviou?r(?:al)? changes?\b/i;
/** A step that only makes code known to other code. */
export const ONLY_LINKS = cue(/^(?:re-?)?export .{1,40} from (?:\w+ )?X|^import X (?:in|into|from)\b/);
/** The title of a plan whose tasks mostly move code, even where they speak of creating files. */
export const REFACTORING_PLAN = /^.{0,80}(?:\brefactori|\brestructur|\bmodulari[sz]|重构|リファクタ)/i;
export const ADDS_BEHAVIOR = /^(?:add|implement|fix|support|show|handle)\b/i;
/** A line of a description that takes code away, or from one place to another. */
export const MOVING_STEP = /^(?:move|extract|keep|re-?export|rename|split|delete|remove|replace|convert)\b/i;
export const TIDYING_LABEL = /^(?:clean-?up|dead-code|tech(?:nical)?-debt|code-quality)$/i;
const REFACTOR_VERB = /refactor|restructure|reorgani[sz]e|deduplicate|consolidate/;
const CODE_UNIT = /modules?|files?|helpers?|functions?|class(?:es)?|components?/;
export const REFACTOR = cue(
  pattern`^${REFACTOR_VERB}\b`,
  pattern`^(?:extract|split) .{0,80} (?:into|out of) .{0,60}\b${CODE_UNIT}\b`,
  /^(?:extract|split) .{0,80} into [\w./-]+\.[a-z]{1,4}\b/,
  /\bno (?:\w+ )?behaviou?r(?:al)? changes?\b|^重构|リファクタ/,
);

/** A refactor must leave the tests as they are, which one that moves code or edits them cannot. */
export const TOUCHES_TESTS = cue(
  /^.*\b(?:move|migrate|tests|to (?:use|replace))\b|\brenam/,
  /\b(?:update|adjust|fix|rewrite|modify:?)\b[^\n]{0,60}\btests?\b/,
);

const DATABASE_OR_DOCKER = /postgres\w*|mysql|prisma|docker/;
const SETUP_VERB = /set ?up|initiali[sz]e|init|bootstrap|scaffold|install|configure|bump|upgrade|chore/;
const SETUP_NOUN = /set-?up|scaffold(?:ing)?|initiali[sz]ation|config(?:uration)?/;
const PIPELINE = anyOf(
  /github actions?|ci(?:\/cd)? (?:pipeline|workflow)|workflow_dispatch|dockerfile/,
  /docker[- ]compose|deployment|secrets management|(?:release|ci|build) workflow/,
  /continuous (?:integration|quality|delivery)/,
);

const SCHEMA_CHANGE = /(?:database|db|sql) (?:schema|migration)|migrations?(?! test)/;
const FRAMEWORK = /next\.js|nuxt|vite|react|vue|svelte(?:kit)?|angular|expo|flutter|django|rails|tauri/;
/** "Project" alone may also be a thing in the program's own domain, as in "Create project form". */
const NEW_PROJECT_NOUN = anyOf(
  pattern`(?:${FRAMEWORK}(?: \d+)?|frontend|backend) (?:app|project|workspace|solution)(?:$|[,:]| \(| (?:with|in|using)\b)`,
  /(?<=the )(?:\w+ )?(?:solution|project)(?:$|[,:]| \(| (?:with|in|using)\b)/,
);
export const OPENS_WITH_SETUP = caseless`^${SETUP_VERB}\b(?!\/)`;
export const CREATES_FOLDER = cue(
  /^create (?:the |an? )?\S+ (?:director(?:y|ies)|folders?)\b/,
  /^create (?:the )?(?:director(?:y|ies)|folders?):? (?:X|\S+\/)(?:$|,| and )/,
);
export const SETUP = cue(
  OPENS_WITH_SETUP,
  /^download\b.{0,60}\b(?:files|fonts?|assets)\b/,
  pattern`\b(?:string resources|build scripts)\b|^\S+ (?:local )?${DATABASE_OR_DOCKER}\b`,
  CREATES_FOLDER,
  /^(?:optional: )?ci$/,
  /^(?:use|require|switch to|move to) [\w.]+ v?\d+\b|^enable\b.{0,30}\b(?:gcp|aws|azure|cloud)\b/,
  /\b(?:project|folder|directory|package|module) (?:structure|skeleton|layout)\b|\bproject scaffold/,
  /^(?:add|create) (?:ci|workspace|repository|repositório)(?: \w+)?$/,
  pattern`^create (?:the |an? )?(?:new )?${NEW_PROJECT_NOUN}`,
  /^create X (?:module|file|package)$|^test(?:ing)? (?:baseline|infrastructure|harness)\b/,
  pattern`\b${SETUP_NOUN}(?:$| \(| and )`,
  pattern`\b${PIPELINE}\b`,
  /^update\b.{0,20}\b(?:config(?:uration)?|settings)(?: files?)?$/,
  /^update (?:\w+ )?(?:version|metadata)\b/,
  pattern`^(?:(?:add|create|write|generate|run)\b.{0,40} )?${SCHEMA_CHANGE}\b`,
  /^(?:配置|初始化|搭建)|(?:包|目录|项目)结构|專案結構|目录$|環境構築|セットアップ|ディレクトリ構成を作成|プロジェクトを作成/,
);

const INFRASTRUCTURE = /schema|migrations?|docker\w*|deployment|ci|triggers|sql/;
/** A title that implements something is about behaviour, whatever settings it also mentions. */
export const BUILDS_BEHAVIOR = caseless`^(?:implement|support|develop|show|handle|实现)(?![a-z])(?!.*\b${INFRASTRUCTURE}\b)`;
const RUNNING_PART = /routing|routes|support|logging|authentication|middleware|handling|management|caching/;
/** "Set up" is also said of code, as in "Set up client-side routing". */
export const SETS_UP_BEHAVIOR = caseless`^set ?up (?!.*\b(?:project|ci|environment|secrets|package|dependency)\b).*\b${RUNNING_PART}\b`;

const DATABASE_OBJECT =
  /(?:database|db|sql|postgres\w*) (?:index(?:es)?|triggers?|functions?|views?|tables?)|functions sql/;
const ASSET = /illustrations?|favicons?|(?:app|tray) icons?|logos?|marker file|py\.typed|splash assets/;
const OPERATIONS = anyOf(
  /config(?:uration)? files|compose stack|terraform|helm chart/,
  /dashboard panels|cron job|(?:rollback|backup) procedures/,
);
/** Things to make that are no code, so that no test runner could try them. */
export const NOT_CODE = cue(
  pattern`^(?:(?! [—-] | with ).)*\b(?:${DATABASE_OBJECT}|${ASSET}|${OPERATIONS})\b|^implement triggers\b`,
  /^(?:create|add|set ?up)\b.{0,30}\b(?:fixtures?|test (?:data|helpers?|utilities|\w+ \w+ factory))\b/,
  /\bto your local X|^create X with .{0,30}\bplaceholders\b|^hygiene\b/,
  /^(?:create|创建) .{0,30}\b(?:(?:test(?:ing)?|automation) script|(?:main|index)\.[jt]sx?$)|設定ファイルを作成/,
  /^(?:add|create)\b.{0,30}\b(?:seed data|indexes|(?:db|database) columns?|columns to .{0,20}tables?)\b/,
);
/** Work in a file that is often not among a task's files: secrets, a plan's own document, or a user's settings. */
export const EDITS_UNLISTED_FILE =
  /(?:^|^(?:update|augment|create(?: example)?) | (?:to|in) )`[^` ]*(?:\.env[\w.]*|\.md|\.toml)`/i;
export const CREATES_SEVERAL = /^(?:add|create) X(?:(?:,| and|, and) X)+$/i;
export const CREATES_FILE = /^(?:create|add|update) `?(?:[\w-]*[./][\w./-]+|[A-Z]\w+file)`?$/i;

const DECLARE_VERB = /create|define|add|declare|extend|update|implement(?= (?:\w+ )?(?:state models|types)$)/;
const TYPE_QUALIFIER = / (?!with\b|for\b|to\b|that\b|in\b)\S+/;
const TYPE_WORD = anyOf(
  /types?|interfaces?|enums?|dtos?|data ?class(?:es)?|type definitions?/,
  /constants|protocols?|traits?|typedefs?|state models/,
);
/** A "user interface" or a "command line interface" is no type. */
const TYPE = pattern`(?<!user|web|upload|admin|line|chat|cli|management) ${TYPE_WORD}`;
export const DECLARATION = cue(
  pattern`^${DECLARE_VERB}\b${TYPE_QUALIFIER}{0,5}${TYPE}(?: X(?:(?:,| and) X)*)?(?:$| \(| (?:in|for|to|with)\b|:)`,
  /^define\b.{0,30}\bdata models\b/,
  /^定义.{0,40}(?:类型|接口|模型|ABC)|型定義.{0,20}$|^创建.{0,20}DTO$|类型定义$/,
);
/** Creates a file that marks a package or prepares a test runner, and so has no behaviour of its own. */
export const CREATES_MARKER = /^(?:create|创建) (?:\S*__init__\.py|\w+ setup file\b)/i;
export const TYPE_FILE =
  /(?:^|\/)(?:(?:types?|constants)\/[^/]+|types?|constants|interfaces|[\w-]+\.(?:types|d))\.[cm]?tsx?$/;
