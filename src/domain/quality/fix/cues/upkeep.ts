// The cues of tasks that add no behaviour: dependencies, tidying, refactors, setting up and types.
import { anyOf, caseless, pattern } from '../../../patterns.js';
import { cue } from './cue.js';

export const DEPENDENCY = cue(
  /^(?:add|install|define|declare)\b.{0,80}\b(?:dependenc(?:y|ies)|packages?)\b(?! injection)/,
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
  /^add\b.{0,20}\b(?:type (?:hints|annotations)|type_checking|imports?)\b/,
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
  /^(?:删|移除|刪)|削除$/,
);
export const MOVES_CODE = /^move .{1,60} (?:to|into) X$|^rename X|^address\b.{0,20}\bcomments\b/i;
/** A line of a description that takes code from one place to another. */
export const MOVING_STEP = /^(?:move|extract|keep|re-?export|rename|split)\b/i;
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
export const TOUCHES_TESTS =
  /^.*\b(?:move|migrate|rename)\b|\b(?:update|adjust|fix|modify:?)\b[^.\n]{0,40}\btests?\b/i;

const DATABASE_OR_DOCKER = /postgres\w*|mysql|prisma|docker/;
const SETUP_VERB = /set ?up|initiali[sz]e|init|bootstrap|scaffold|install|configure|bump|upgrade|chore/;
const SETUP_NOUN = /set-?up|scaffold(?:ing)?|initiali[sz]ation|config(?:uration)?/;
const PIPELINE = anyOf(
  /github actions?|ci(?:\/cd)? (?:pipeline|workflow)|workflow_dispatch|dockerfile/,
  /docker[- ]compose|deployment|secrets management|(?:release|ci|build) workflow/,
  /continuous (?:integration|quality|delivery)/,
);

const SCHEMA_CHANGE = /(?:database|db|sql) (?:schema|migration)|migrations?(?! test)/;
export const SETUP = cue(
  /^download\b.{0,60}\b(?:files|fonts?|assets)\b/,
  pattern`\b(?:string resources|build scripts)\b|^\S+ (?:local )?${DATABASE_OR_DOCKER}\b`,
  /^create (?:the |an? )?\S+ (?:directory|folder)\b|^(?:optional: )?ci$/,
  pattern`^${SETUP_VERB}\b|^(?:use|require|switch to|move to) [\w.]+ v?\d+\b`,
  /\b(?:project|folder|directory|package|module) (?:structure|skeleton|layout)\b|\bproject scaffold/,
  /^(?:add|create) (?:ci|workspace|repository|repositório)(?: \w+)?$/,
  /^create the (?:\w+ )?(?:solution|project)\b/,
  /^create X (?:module|file|package)$/,
  pattern`\b${SETUP_NOUN}(?:$| \(| and )`,
  pattern`\b${PIPELINE}\b`,
  /^update\b.{0,20}\b(?:config(?:uration)?|settings)(?: files?)?$/,
  pattern`^(?:(?:add|create|write|generate|run)\b.{0,40} )?${SCHEMA_CHANGE}\b`,
  /^(?:配置|初始化|搭建)|(?:包|目录|项目)结构|目录$|環境構築|セットアップ/,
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
const OPERATIONS =
  /config(?:uration)? files|compose stack|dashboard panels|cron job|(?:rollback|backup) procedures/;
/** Things to make that are no code, so that no test runner could try them. */
export const NOT_CODE = cue(
  pattern`^(?:(?! [—-] | with ).)*\b(?:${DATABASE_OBJECT}|${ASSET}|${OPERATIONS})\b|^implement triggers\b`,
  /^(?:create|add|set ?up)\b.{0,30}\b(?:fixtures?|test (?:data|helpers?|utilities|\w+ \w+ factory))\b/,
  /\bto your local X|^create X with .{0,30}\bplaceholders\b|^hygiene\b/,
  /^create\b.{0,30}\b(?:test(?:ing)? script|(?:main|index)\.[jt]sx?$)|設定ファイルを作成/,
);
export const CREATES_FILE = /^(?:create|add|update) `?(?:[\w-]*[./][\w./-]+|[A-Z]\w+file)`?$/i;

const DECLARE_VERB = /create|define|add|declare|extend|implement(?= (?:\w+ )?(?:state models|types)$)/;
const TYPE_QUALIFIER = / (?!with\b|for\b|to\b|that\b|in\b)\S+/;
const TYPE_WORD = anyOf(
  /types?|interfaces?|enums?|dtos?|data ?class(?:es)?|type definitions?/,
  /constants|protocols?|typedefs?|state models/,
);
/** A "user interface" or a "command line interface" is no type. */
const TYPE = pattern`(?<!user|web|upload|admin|line|chat|cli|management) ${TYPE_WORD}`;
export const DECLARATION = cue(
  pattern`^${DECLARE_VERB}\b${TYPE_QUALIFIER}{0,5}${TYPE}(?: X(?:(?:,| and) X)*)?(?:$| \(| (?:in|for|to|with)\b|:)`,
  /^define\b.{0,30}\bdata models\b/,
  /^定义.{0,40}(?:类型|接口|模型|ABC)|型定義.{0,20}$/,
);
export const TYPE_FILE =
  /(?:^|\/)(?:types?\/[^/]+|types?|constants|interfaces|[\w-]+\.(?:types|d))\.[cm]?tsx?$/;
