// The cues of tasks that write nothing: work by hand, looking over earlier work, and checkpoints.
import { anyOf, caseless, pattern } from '../../../patterns.js';
import { cue } from './cue.js';

export const BY_HAND = cue(
  /\bby hand\b|\(manual\)|\[manual\]|^manual(?:ly)?\s*:|^manually\b/,
  /^(?:test|verify|check)\b.{0,30}\bmanually\b/,
  /\bmanually(?:$| (?:test|verif|check|confirm|review))/,
  /\bwait for (?:the )?user\b|^manual \w+ (?:matrix|pass)\b/,
  /\bmanual(?: \w+)? (?:test|qa\b|verif|validat|check|review|smoke|walk|step)/,
  /^manual .{0,30}\bsession\b/,
);

/** A task that documents or tests manual work is not manual itself. */
export const ABOUT_MANUAL_WORK = cue(
  /^(?:update|write|document|create) (?:X|docs?\b|the readme|readme)/,
  /^(?:write|add) (?:\w+ ){0,2}tests? for\b/,
);

const OPERATE_VERB = /start|restart|stop|launch|open|visit|navigate|call|curl|hit|log ?in|submit|trigger/;
const TRIAL = anyOf(
  /workflows?|flows?|offline|end-to-end|responsiveness|functionality|operation/,
  /deployment|build$|installer/,
);
/** A task of trying the running program and watching what it does. */
export const TRIES_IT = cue(
  pattern`^${OPERATE_VERB}\b.{0,150}(?:\band|,) (?:confirm|verify|check|observe)(?:ing)?\b`,
  pattern`^test (?!that\b).{0,60}\b${TRIAL}\b|^test (?:in|on|across) `,
  /^(?:verify|confirm|check) (?:that )?.{1,80}\b(?:works?|still works?|is visible|appears?|loads?)\b/,
  pattern`^(?:verify|confirm|validate)\b.{0,60}\b${TRIAL}\b`,
  /^test\b.{0,80}\b(?:across|on (?:real|different|multiple)|console errors)\b|^cross-browser\b/,
  /動作確認$|(?:動作|表示され).{0,4}ことを確認する$|正常工作$/,
);

/** A line of a tester's list, which says what should be seen and gives no order. */
export const SAYS_IT_WORKS = cue(
  /^(?:\S+ ){1,5}(?:still )?works(?:$| \(| (?:identically|correctly|as |the same|in |on |and ))/,
  /^(?:\S+ ){1,3}(?:loads|starts|runs|launches) (?:without|with no|correctly|successfully)\b/,
);

const NOTHING_TO_DO = anyOf(
  /\b(?:keep as[- ]is|no changes? (?:needed|required))\b/,
  /^(?:deferred|future (?:work|enhancements?|considerations))\b/,
);
const GIT_OBJECT = /branch|commit|pull request|pr|github issues/;
const COMMAND_TO_RUN = /(?:^|[,:] |\bthen )(?:re-?)?run:? X/;
/** A step in a terminal, or a note that nothing is to be done. Neither leaves anything for a check to find. */
export const OPERATES = cue(
  COMMAND_TO_RUN,
  /^(?:(?:start|stop)(?! \w+ing\b)|restart|kill|re-?lock)\b/,
  /^(?:regenerate|freeze|finali[sz]e|tune|deploy(?! pipeline))\b/,
  /^resolve (?:any|all|remaining)\b|^apply\b.{0,20}\bmigrations?\b|^generate prisma client\b/,
  /\bcommit messages?\b/,
  pattern`^(?:create|open)\b.{0,20}\b${GIT_OBJECT}(?:$| (?:X|for|from|titled|against|off|with message)\b)`,
  /^run\b.{0,100}\b(?:and|then) (?:confirm|verify|check)\b(?!.*\bpass)/,
  /^run an? (?:\w+ )?(?:report|audit|scan)\b/,
  /^call X and confirm\b|^update \S*lock\b/,
  /^validate\b.{0,40}\b(?:integration|deployment|setup)\b/,
  /\b(?:quality gates?|(?:lint|type\w*) (?:issues|errors|warnings))\b/,
  /\b(?:assets|build) (?:regenerated|produced)\b/,
  NOTHING_TO_DO,
  /^(?:运行|执行|執行) X|^X (?:通过|成功|\d+ ?错)|^(?:提交|启动|停止|访问|重启)|最终提交/,
  /\bgrep\b.{0,10}确认|回归.{0,80}PASS$/,
);

const DESK_VERB = anyOf(
  /analy[sz]e|identify|conduct|navigate to|clarify|prepare|compare|understand|gather/,
  /locate|walk through|inventory/,
  /study|explore|assess|plan|outline|profile|estimate|coordinate|communicate|brainstorm/,
  /consider|revisit|re-?check|reproduce|diagnose|troubleshoot|mirror to/,
);
const DESK_NOUN = anyOf(
  /audit|review|verification|inspection|assessment|investigation|checklist|case study|specification/,
  /stabili[sz]ation|preparation|submission|launch|hand-?off|wrap-?up|finali[sz]ation|bug fixing/,
);
/** Work at a desk, such as reading, comparing or planning. It changes nothing that a test could run. */
export const DESK_WORK = cue(
  pattern`^${DESK_VERB}\b(?! (?:an?|each|every) )`,
  /^(?:search for|find all)\b.{0,30}\b(?:references|usages|occurrences|callers|files|X)\b/,
  /\bcodebase (?:search|analysis|review)\b/,
  /^validate\b.{0,30}\b(?:requirements|prd|spec|assumptions|surface|coverage)\b/,
  /^create\b.{0,30}\b(?:checklist|test plan|report template)$/,
  /^(?:申请|注册) ?\w* ?(?:第三方|项目|账号)|执行顺序|^实现前确认/,
  /^(?:分析|备份|创建分支)|^perform\b.{0,30}\b(?:validation|testing|analysis)$/,
);
/** The same, in a heading that gives no order. */
export const DESK_HEADING = cue(
  pattern`^(?:\S+ ){0,3}${DESK_NOUN}(?:$| \(| (?:and|&) (?:fixes|testing|polish|optimi[sz]ations?)\b)`,
  /^final\b/,
);

export const USES_GIT = /`git (?:add|commit|push|checkout|switch|tag|merge)\b/;
/** A line of a description that looks at something, and changes nothing. */
export const CHECKING_STEP = /^(?:verify|confirm|test|run|review|audit|measure|compare|document|identify)\b/i;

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
  /手動(?:で|テスト|動作|確認|驗證|測試)|手动(?:测试|验证)|人工(?:验证|测试|审核)|수동 (?:테스트|확인)/,
);

/** A task that sounds like a person's, but that also writes something. */
export const ALSO_WRITES = /\b(?:and|&) (?:clean-?up|refactor\w*)\b|建立|创建/i;

const CONFIRM_VERB = /verify|confirm|assert|double-check|smoke[- ]test|audit|self-review/;
const INSPECT_VERB = /scan|check|review|inspect|push|commit|merge|tag|observe|monitor|smoke|run|execute/;
/** After one of these verbs, such a noun shows that the verb is a noun too, as in "Review page". */
const PART_OF_PROGRAM = /management|system|logs?|page|screen|form|modal|queue|history|service|editor/;
const OVERALL_QUALITY = /end-to-end|experience|works?(?: well| correctly|$)|flows?$|against|compatib\w+/;
/** A task that only inspects earlier work. */
export const INSPECTS = cue(
  pattern`^${CONFIRM_VERB}\b(?! an? | ${PART_OF_PROGRAM}\b)`,
  /^search for (?:any|all|remaining|outdated)\b/,
  /^(?:check|validate) (?:that|if|whether)\b/,
  /\b(?:spike|research)\b(?!\.md)|^branch\b/,
  pattern`^${INSPECT_VERB}\b(?! (?:${PART_OF_PROGRAM}\b|an? |out |in |for (?:a|an|duplicate)|if|the \w+ before))`,
  pattern`^(?:validate|ensure|make sure)\b.{0,80}\b${OVERALL_QUALITY}`,
  /^(?:coverage|build|setup|install\w*) verification$/,
  /\b(?:verification|validation|qa|review) pass\b/,
  /^(?:final|full) (?:verif|valid|check|review|integration)/,
  /^fix (?:any|all|remaining)\b/,
  /(?:確認|検証|観察|調査|収集|調査・分析)(?:する|します)?(?:$| \()|^(?:验证|检查|确认|確認|调研|最終)|(?:验证成功|全部通过)$|(?:확인|검증)$/,
  /^.{0,3}(?:验证|驗證|確認|审计)\s*[:：]|動作確認$/,
  /^ensure\b.{0,60}\b(?:tree.shak\w+|no (?:\S+ )?(?:dependencies|regressions|warnings))/,
);

/** The same, after a label, as in "Leak check: confirm that…". */
export const INSPECTS_AFTER_LABEL = cue(
  pattern`^[^:]{1,60}: ${CONFIRM_VERB} (?!an? )`,
  /^[^:]{1,60} (?:check|audit|inspection|verification): |^.{1,80} (?:→|->) (?:verify|confirm)\b/,
);

/**
 * Verbs that usually mean inspecting earlier work. In a task that names code, they describe what that code
 * has to do instead.
 */
export const CHECKS_AT_RUN_TIME = cue(
  /^(?:scan|merge|tag|monitor|check (?!that|if|whether))/,
  /^(?:run|execute) (?:an?|each|every|the(?! tests?\b)) /,
);

const ON_SCREEN = anyOf(
  /browsers?|visual\w*|screen\w*|ui|ux|looks?|displays?|renders?|devices?|mobile/,
  /dashboard|production|staging|end-to-end/,
);
/** The task inspects something on a screen, so a person has to look. */
export const NEEDS_A_SCREEN = cue(pattern`\b${ON_SCREEN}\b(?!.*\bcoverage\b)`, /显示|看到|启动|界面|画面/);

const WHOLE = /all|full|whole|entire|complete|existing/;
const RUN_ALL = pattern`(?:${WHOLE}\b(?: \w+){0,2} tests?\b|\btest suite\b|\beverything pass)`;

const SUITE_PASSES = /compiles|builds|build (?:passes|succeeds)|(?:tests|lint\w*) pass\w*/;
export const CHECKPOINT = cue(
  /^(?:最终)?检查点|^all (?:\w+ )?tests pass/,
  // In "Checkpoint file format", a checkpoint is a thing that the program writes.
  /^(?:final )?checkpoint\b(?! (?!ensure|verify|confirm|run|all|after|and|for|final)[a-z]{3})/,
  pattern`^(?:ensure|verify|run|re-?run|confirm|make sure|check)\b.{0,60}?${RUN_ALL}`,
  pattern`^(?:ensure|verify|confirm|make sure|check)\b.{0,40}\b${SUITE_PASSES}\b`,
  /^(?:re-?)?run (?:the )?(?:\w+ )?(?:tests?|lint\w*|build|type ?check\w*)\b/,
);

/** Running something in a pipeline means writing that pipeline. */
export const IN_PIPELINE = /^run\b.{0,80}\b(?:in|on|from) (?:\w+ ){0,2}(?:ci|workflow|github actions)\b/i;

const NODE_SCRIPT = /(?:npm|pnpm|yarn|bun)(?: run)? (?:test|lint|build)/;
const TOOL_TASK = /(?:go|cargo|dotnet|mix|make) (?:test|build|vet|clippy|lint)/;
export const RUNS_COMMAND = caseless`^(?:re-?)?run:? \`?(?:${NODE_SCRIPT}|pytest|${TOOL_TASK})\b`;

/** Chinese and Japanese verbs for running something that already exists. */
export const RUNS_IT = /^(?:运行|执行|執行|運行|测试|測試)|実行(?:する)?$/;

const CODE_IS_UNCHANGED = /\bno (?:code changes?|commit) (?:is |are )?(?:needed|required)\b/;
export const ONLY_VERIFIES = cue(
  /\bthis (?:task|step) (?:only |just )?(?:verifies|confirms|checks)\b/,
  CODE_IS_UNCHANGED,
);
/** A heading over the last steps of a plan, which look at the work and add nothing to it. */
export const FINAL_CHECKS = cue(
  /\b(?:validation|verification|acceptance|qa|testing) (?:checklist|criteria)\b/,
  /\bsuccess criteria\b|^(?:\d+\. )?(?:validation|verification)$|\baudit$/,
);
/** A task that may turn out to need no change. */
export const MAY_NEED_NO_CHANGE = cue(
  /\bif (?:any|applicable|needed|necessary|required|(?:it )?exists?|present)\b|\bas needed\b/,
  /^(?:若|如果|如.{1,3}，)/,
);
export const EDITS_IF_NEEDED = /^(?:update|adjust|fix) X,? \(?(?:if|as) (?:needed|necessary)/i;
