// The words in a task's title that show what sort of work it is. `purpose.ts` sets the order in which they
// are tried.
import { anyOf, caseless, pattern } from '../../patterns.js';

/** Titles are matched in any letter case. */
const cue = (...alternatives: RegExp[]) => anyOf('i', ...alternatives);

export const BY_HAND = cue(
  /\bby hand\b|\(manual\)|\[manual\]|^manual(?:ly)?\s*:|^manually\b/,
  /^(?:test|verify|check)\b.{0,30}\bmanually\b/,
  /\bmanually(?:$| (?:test|verif|check|confirm|review))|\bwait for (?:the )?user\b|^manual \w+ (?:matrix|pass)\b/,
  /\bmanual(?: \w+)? (?:test|qa\b|verif|validat|check|review|smoke|walk|step)/,
);

/** A task that writes about manual work is not manual itself. */
export const DOCS_ABOUT = /^(?:update|write|document|create) (?:X|docs?\b|the readme|readme)/i;

const OPERATE_VERB = /start|restart|stop|launch|open|visit|navigate|call|curl|hit|log ?in|submit|trigger/;
const TRIAL = /workflows?|flows?|offline|end-to-end|responsiveness|deployment|functionality|operation/;
/** A task of trying the running program and watching what it does. */
export const TRIES_IT = cue(
  pattern`^${OPERATE_VERB}\b.{0,150}(?:\band|,) (?:confirm|verify|check|observe)(?:ing)?\b`,
  pattern`^test (?!that\b).{0,60}\b${TRIAL}\b|^test (?:in|on|across) `,
  /^(?:verify|confirm|check) (?:that )?.{1,80}\b(?:works?|still works?|is visible|appears?|loads?)\b/,
);

const COMMAND_TO_RUN = /(?:^|, |\bthen )(?:re-?)?run:? X/;
/** A step in a terminal, or a note that nothing is to be done. Neither leaves anything for a check to find. */
export const OPERATES = cue(
  COMMAND_TO_RUN,
  /^(?:start|restart|stop|kill|re-?lock|regenerate|freeze|finali[sz]e|tune|preserve|deploy)\b/,
  /\b(?:keep as[- ]is|no changes? (?:needed|required)|quality gates?|lint (?:issues|errors|warnings))\b/,
  /^(?:deferred|future (?:work|enhancements?|considerations))\b|\b(?:assets|build) (?:regenerated|produced)\b/,
  /\bgrep\b.{0,10}确认|回归.{0,80}PASS$/,
  /^(?:运行|执行|執行) X|^resolve (?:any|all|remaining)\b|\bworks (?:identically|as before|the same)\b/,
  /^(?:analy[sz]e|identify|conduct|navigate to)\b|^validate\b.{0,40}\b(?:integration|deployment|setup)\b/,
  /^X (?:通过|成功|\d+ ?错)|^(?:提交|启动|停止|访问|重启)|最终提交/,
);

/** A line that only says what one of the project's tools gives, such as "`npm run build` succeeds". */
export const STATES_TOOL_RESULT = /^`(?:(?:npm|pnpm|yarn|bun) run|make|cargo|openspec) [^`]*` \w+s\b/;

const CLOUD_SERVICE =
  /aws|gcp|azure|google cloud|firebase|supabase|vercel|netlify|stripe|cloudflare|github|heroku/;
const WEB_CONSOLE = /dashboard|console|portal|ui|settings/;
const DECIDE_VERB = /decide|choose|evaluate|determine/;
const MEETING_VERB = /agree|discuss|meet|announce|research|investigate|spike|r&d/;
const OBTAIN_VERB = /conduct|perform|do|run|get|obtain|request|await|wait for/;
const HUMAN_REVIEW = /approval|sign-?off|review|audit|acceptance test\w*|usability|walk-?through/;
const RELEASE_TARGET = /prod|staging|npm|pypi|crates|the app store|vercel|netlify/;
const NEW_ACCOUNT = /(?:create|register)(?: an?| the)? \w+ (?:developer )?account (?:at|on|with)/;
/**
 * Work for a person. A program can also decide, ask and evaluate, so these count only in a task that names no
 * code.
 */
export const BY_A_PERSON = cue(
  /\b(?:in|from|through|via|on) (?:the )?(?:[\w.]+ )?(?:admin )?(?:web console|developer portal)\b/,
  pattern`\b(?:in|from|through|via|on) (?:the )?${CLOUD_SERVICE}(?: \w+)? ${WEB_CONSOLE}\b`,
  pattern`^${DECIDE_VERB} (?:whether|between|which|on|if)\b|^${MEETING_VERB}\b|^decide:`,
  pattern`^${OBTAIN_VERB}\b.{0,40}\b${HUMAN_REVIEW}\b`,
  /^(?:code|security|design|peer|final) review\b|\buser acceptance\b|\bcode review(?:$| \()/,
  pattern`^(?:deploy|release|publish|ship|roll out)\b.{0,40}\b(?:to|on) ${RELEASE_TARGET}`,
  pattern`^(?:sign up|buy|purchase|${NEW_ACCOUNT})\b`,
  /^(?:run|validate|follow|execute|walk through|verify)\b.{0,40}\bquickstart\b/,
  /手動(?:で|テスト|動作|確認)|手动(?:测试|验证)|人工(?:验证|测试|审核)|수동 (?:테스트|확인)/,
);

const CONFIRM_VERB = /verify|confirm|double-check|smoke[- ]test|audit|self-review/;
const INSPECT_VERB = /scan|check|review|inspect|push|commit|merge|tag|observe|monitor|smoke|run|execute/;
const OVERALL_QUALITY = /end-to-end|experience|works?(?: well| correctly|$)|flows?$|against|compatib\w+/;
/** A task that only inspects earlier work. */
export const INSPECTS = cue(
  pattern`^${CONFIRM_VERB}\b(?! an? )`,
  /^search for (?:any|all|remaining|outdated)\b/,
  /^(?:check|validate) (?:that|if|whether)\b/,
  /\b(?:spike|research)\b|^branch\b/,
  pattern`^${INSPECT_VERB}\b(?! (?:an? |out |in |for (?:a|an|duplicate)|if|the \w+ before))`,
  pattern`^(?:validate|ensure|make sure)\b.{0,80}\b${OVERALL_QUALITY}`,
  /^(?:coverage|build|setup|install\w*) verification$/,
  /\b(?:verification|validation|qa|review) pass\b/,
  /^(?:final|full) (?:verif|valid|check|review|integration)/,
  /^fix (?:any|all|remaining)\b/,
  /(?:確認|検証|観察|調査|収集|調査・分析)(?:する|します)?$|^(?:验证|检查|确认|確認|调研|最終)|(?:验证成功|全部通过)$|(?:확인|검증)$/,
  /^.{0,3}(?:验证|驗證|確認|审计)\s*[:：]|動作確認$/,
  /^ensure\b.{0,60}\b(?:tree.shak\w+|no (?:\S+ )?(?:dependencies|regressions|warnings))/,
);

/**
 * Verbs that usually mean inspecting earlier work. In a task that names code, they describe what that code
 * has to do instead.
 */
export const CHECKS_AT_RUN_TIME =
  /^(?:scan|merge|tag|push|commit|monitor|run|execute|check (?!that|if|whether))/i;

const ON_SCREEN = anyOf(
  /browsers?|visual\w*|screen\w*|ui|ux|looks?|displays?|renders?|devices?|mobile/,
  /dashboard|production|staging|end-to-end/,
);
/** The task inspects something on a screen, so a person has to look. */
export const NEEDS_A_SCREEN = cue(pattern`\b${ON_SCREEN}\b`, /显示|看到|启动|界面|画面/);

const WHOLE = /all|full|whole|entire|complete|existing/;
const RUN_ALL = pattern`(?:${WHOLE}\b(?: \w+){0,2} tests?\b|\btest suite\b|\beverything pass)`;

const SUITE_PASSES = /compiles|builds|build (?:passes|succeeds)|(?:tests|lint\w*) pass\w*/;
export const CHECKPOINT = cue(
  /^(?:final )?checkpoint\b|^all (?:\w+ )?tests pass/,
  pattern`^(?:ensure|verify|run|re-?run|confirm|make sure|check)\b.{0,60}?${RUN_ALL}`,
  pattern`^(?:ensure|verify|confirm|make sure|check)\b.{0,40}\b${SUITE_PASSES}\b`,
  /^(?:re-?)?run (?:the )?(?:\w+ )?(?:tests|lint\w*|build|type ?check\w*)\b/,
);

const NODE_SCRIPT = /(?:npm|pnpm|yarn|bun)(?: run)? (?:test|lint|build)/;
const TOOL_TASK = /(?:go|cargo|dotnet|mix|make) (?:test|build|vet|clippy|lint)/;
export const RUNS_COMMAND = caseless`^(?:re-?)?run:? \`?(?:${NODE_SCRIPT}|pytest|${TOOL_TASK})\b`;

const MENTION_VERB = /add|update|explain|mention|describe|note|rename|remove/;
const WRITE_DOCS_VERB = /add|write|create|update|improve|finali[sz]e|implement/;
const DOCUMENTATION =
  /documentation|docs?|readme|changelog|user guides?|docstrings?|(?:[jk]|js|ts|java)doc\w*|comments|instructions/;
const DOCS_END = /$|[.,]| (?:for|to|with|in|on|and|about|section)\b/;
/** A title that builds something, and names its documentation only as a second job. */
export const BUILDS_AND_MORE = /^(?:implement|build|develop)\b.* and /i;
export const DOCS = cue(
  pattern`^${MENTION_VERB}\b.{0,80}\b(?:to|in|from) (?:the )?(?:readme|changelog)\b(?!-)`,
  /^write\b.{0,30}\b(?:blog post|announcement|release notes|tutorial|guide)\b/,
  /^docs?:|^document\b/,
  /^(?:create|write|rewrite|update)(?: \w+){0,2} readme\b|^(?:full|complete) documentation\b/,
  /^(?:documentation|documentaç|documentaci|dokumentation|readme|changelog)|\bdocumentation(?: \w+)?$/,
  /^update (?:the )?(?:prd|spec|plan|design)$|^(?:add|write|create)\b.{0,20}\b(?:adrs?|openspec spec|runbook)\b/,
  pattern`^${WRITE_DOCS_VERB}\b(?: [\w/-]+){0,3} ${DOCUMENTATION}${DOCS_END}`,
  /文档(?:更新|编写)?$|(?:更新|编写).{0,8}文档|(?:ドキュメント|ガイド|手順|仕様書).{0,3}(?:作成|更新|整備)/,
);

const TEST_SORT =
  /unit|integration|contract|e2e|end-to-end|property(?:-based)?|regression|component|api|snapshot/;
const WRITE_TESTS_VERB = /add|write|create|implement|update|extend|expand/;
const QUALIFIER = / (?!with\b|and\b|for\b|to\b|including\b)\S+/;
const TEST_NOUN = /tests?|specs|test (?:suite|cases|coverage)/;
const TESTS_END = /$|[.:,]| \(| (?:for|to|that|in|of|on|\w+ing|with|against|first)\b/;
const TEST_TOOLING = /runner|executor|result|report|framework|harness|mode|data|environment/;
const NOT_ONLY_TESTS =
  /(?:implement|build|configure|fix|run|verify|set ?up|remove|delete|manual|performance)\b|.*\bwith\b|.*\+/;
export const TESTS = cue(
  /^red\b|\btesting suite$|^(?:port|migrate|convert) (?:\w+ ){0,2}tests\b/,
  pattern`^(?!${NOT_ONLY_TESTS})(?:\S+ ){1,4}tests?(?::| (?:for|covering)\b)`,
  /test ?を?作成|^(?:新增|撰寫|添加) X.{0,40}(?:測試|测试)$|測試$|테스트$/,
  /^write(?: (?!with\b|and\b|for\b|to\b)\S+){0,4} tests\b/,
  pattern`^${WRITE_TESTS_VERB}\b(?:\/\w+)?${QUALIFIER}{0,4} ${TEST_NOUN}${TESTS_END}`,
  pattern`^(?:${TEST_SORT} )+test(?:s|ing)?\b`,
  /^tests?(?::| for\b)|^(?:no|missing) tests? for\b/,
  pattern`^\w+ tests (?:cover|with|for|pass for)\b|^test (?!${TEST_TOOLING})`,
  /^(?!.*\b(?:and|with|plus) |.*\+ )(?:\S+ ){1,4}(?:tests|testing|test suite)$|^fuzz/,
  /テスト(?:コード|ケース)?(?:の|を)?(?:実装|作成|追加|$)|测试$|^(?:编写|添加|补充|新增).{0,30}测试|테스트 (?:작성|추가)/,
);

/**
 * Matches a title that only mentions how its own work is tested, as in "with unit tests". That is not a task
 * of writing tests.
 */
export const WITH_ITS_TESTS =
  /\b(?:tested|covered|checked|verified) (?:in|by)\b|\bwith (?:an? |its )?(?:\w+ )?tests?\b/i;

export const DEPENDENCY =
  /^install [a-z@][\w/-]*$|^(?:add|install|define|declare)\b.{0,80}\b(?:dependenc(?:y|ies)|packages?)\b(?! injection)|^install `|^安装/i;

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
  /^add\b.{0,20}\b(?:type (?:hints|annotations)|type_checking|imports?)\b|^simplify\b|^import (?:the )?\S+ (?:css|new)\b/,
  pattern`\b${CLUTTER}\b`,
  /^(?:clean ?up|tidy|code clean-?up|reformat|update imports?)\b/,
);
/** A task of taking code out. No test can be written for code that is gone. */
export const REMOVES =
  /^(?:retire|remove|delete|drop) (?!\/|(?:an?|each|expired)\b)(?!.* (?:when|after|on|if) )|^(?:删|移除|刪)|削除$/i;
export const TIDYING_LABEL = /^(?:clean-?up|dead-code|tech(?:nical)?-debt|code-quality)$/i;
const REFACTOR_VERB = /refactor|restructure|reorgani[sz]e|deduplicate|consolidate/;
const CODE_UNIT = /modules?|files?|helpers?|functions?|class(?:es)?|components?/;
export const REFACTOR = anyOf(
  'i',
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
  /^(?:add|create) (?:ci|workspace|repository|repositório)(?: \w+)?$|^create the (?:\w+ )?(?:solution|project)\b/,
  /^create X (?:module|file|package)$/,
  pattern`\b${SETUP_NOUN}(?:$| \(| and )`,
  pattern`\b${PIPELINE}\b`,
  /^update\b.{0,20}\b(?:config(?:uration)?|settings)(?: files?)?$/,
  pattern`^(?:(?:add|create|write|generate|run)\b.{0,40} )?${SCHEMA_CHANGE}\b`,
  /^(?:配置|初始化|搭建)|(?:包|目录|项目)结构|目录$|環境構築|セットアップ/,
);

/** A title that implements something is about behaviour, whatever settings it also mentions. */
export const BUILDS_BEHAVIOR =
  /^(?:implement|support|develop|show|handle|实现)(?![a-z])(?!.*\b(?:schema|migrations?|docker\w*|deployment|ci|triggers|sql)\b)/i;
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
/** A verb of showing something makes a feature of it, as in "Display the favicon". */
export const SHOWS = /^(?:display|show|render|list)\b|^implement\b.*\b(?:controls|selector|toggle)$/i;

export const STYLES =
  /^(?:restyle|style)\b|^(?:update|add|adjust) (?:the )?(?:s?css|styles?)\b|\brestyle:|\(css\b/i;
export const STYLE_WORD = anyOf(
  'gi',
  /\d(?:dp|sp|px|rem)\b|#[\da-f]{6}\b/,
  /padding|margin|corner ?radius|\bradii\b|border|shadow|gradient|font ?(?:size|weight|family)|colou?rs?\b/,
);

/** Chinese and Japanese verbs for running something that already exists. */
export const RUNS_IT = /^(?:运行|执行|執行|運行|测试|測試)|実行(?:する)?$/;

export const CREATES_FILE = /^(?:create|add|update) `?(?:[\w-]*[./][\w./-]+|[A-Z]\w+file)`?$/i;

const DECLARE_VERB = /create|define|add|declare|extend|implement(?= (?:\w+ )?(?:state models|types)$)/;
const TYPE_QUALIFIER = / (?!with\b|for\b|to\b|that\b|in\b)\S+/;
const TYPE_WORD =
  /state models|types?|interfaces?|enums?|dtos?|data ?class(?:es)?|type definitions?|constants|protocols?|typedefs?/;
/** A "user interface" or a "command line interface" is no type. */
const TYPE = pattern`(?<!user|web|upload|admin|line|chat|cli|management) ${TYPE_WORD}`;
export const DECLARATION = cue(
  pattern`^${DECLARE_VERB}\b${TYPE_QUALIFIER}{0,5}${TYPE}(?: X(?:(?:,| and) X)*)?(?:$| \(| (?:in|for|to|with)\b|:)`,
  /^define\b.{0,30}\bdata models\b/,
  /^定义.{0,40}(?:类型|接口|模型|ABC)|型定義.{0,20}$/,
);
export const TYPE_FILE =
  /(?:^|\/)(?:types?\/[^/]+|types?|constants|interfaces|[\w-]+\.(?:types|d))\.[cm]?tsx?$/;

const QUALITY_TOPIC = anyOf(
  /responsive(?:ness| design| layout)|styling|polish|animations?|look and feel|branding|favicon/,
  /(?:app|application) icon|design tokens|accessibility compliance|roll-?out/,
  /performance|benchmarks?|type safety|prompt engineering/,
);
/**
 * Work on looks, speed or design. Code spans in a title are replaced by `X` before it is matched, so "X is a"
 * matches a title that only describes some code.
 */
export const QUALITY = cue(
  /^(?:style|polish|restyle|theme|optimi[sz]e|speed up|benchmark|measure|harden|prepare for)\b/,
  /^design (?!tokens?\b|and implement)|^X is an? |\bfixtures$|^acceptance test/,
  pattern`\b${QUALITY_TOPIC}\b`,
  /\b(?:architecture|design|readiness|quality assurance|ux|optimi[sz]ations?)$|^final\b/,
);
/**
 * Verbs that ask for an improvement without saying what it is. Such a task can be tested only if it has
 * criteria.
 */
export const IMPROVES = /^(?:improve|enhance)\b/i;
const CODE_IS_UNCHANGED = /\bno (?:code changes?|commit) (?:is |are )?(?:needed|required)\b/;
export const ONLY_VERIFIES = anyOf(
  'i',
  /\bthis (?:task|step) (?:only |just )?(?:verifies|confirms|checks)\b/,
  CODE_IS_UNCHANGED,
);
/** A heading over the last steps of a plan, which look at the work and add nothing to it. */
export const FINAL_CHECKS =
  /\b(?:validation|verification|acceptance|qa|testing) (?:checklist|criteria)\b|\bsuccess criteria\b|^(?:\d+\. )?(?:validation|verification)$/i;
/** A task that may turn out to need no change. */
export const MAY_NEED_NO_CHANGE =
  /\bif (?:any|applicable|needed|necessary|required|(?:it )?exists?|present)\b|\bas needed\b/i;
/** Japanese, Chinese and Korean words that show, anywhere in a description, that code is to be written. */
export const IMPLEMENTS = /実装|实现|實作|交付物|구현/;
/** Japanese, Chinese and Korean verbs for building something. */
export const BUILDS = anyOf(
  /実装|作成|追加|統合|対応|機能|修正|強化|拡張|変更/,
  /实现|添加|新增|创建|支持|修复|集成|开发|定义|增加|构建|構築|實作|建立|撰寫/,
  /更新|显示|展示|保存|处理|限制|执行|提示|重写|改为|改為|生成/,
  /구현|추가|생성|개선|강화|개편|수정/,
);
export const FIX = /^(?:fix|bug|hotfix|resolve|repair)\b|\bbug\b|^(?:修复|修正)/i;
