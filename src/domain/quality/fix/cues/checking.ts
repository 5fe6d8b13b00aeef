// The cues of tasks that write nothing: work by hand, looking over earlier work, and checkpoints.
import { anyOf, caseless, pattern } from '../../../patterns.js';
import { cue } from './cue.js';

export const BY_HAND = cue(
  /\bby hand\b|\(manual\)|\[manual\]|^manual(?:ly)?\s*:|^manually\b/,
  /^(?:test|verify|check)\b.{0,30}\bmanually\b/,
  /\bmanually(?:$| (?:test|verif|check|confirm|review))/,
  /\bwait for (?:the )?user\b|^manual \w+ (?:matrix|pass)\b/,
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

const NOTHING_TO_DO = anyOf(
  /\b(?:keep as[- ]is|no changes? (?:needed|required)|works (?:identically|as before|the same))\b/,
  /^(?:deferred|future (?:work|enhancements?|considerations))\b/,
);
const COMMAND_TO_RUN = /(?:^|, |\bthen )(?:re-?)?run:? X/;
/** A step in a terminal, or a note that nothing is to be done. Neither leaves anything for a check to find. */
export const OPERATES = cue(
  COMMAND_TO_RUN,
  /^(?:(?:start|stop)(?! \w+ing\b)|restart|kill|re-?lock)\b/,
  /^(?:regenerate|freeze|finali[sz]e|tune|deploy(?! pipeline))\b/,
  /^(?:analy[sz]e|identify|conduct|navigate to)\b|^resolve (?:any|all|remaining)\b/,
  /^validate\b.{0,40}\b(?:integration|deployment|setup)\b/,
  /\b(?:quality gates?|(?:lint|type\w*) (?:issues|errors|warnings))\b/,
  /\b(?:assets|build) (?:regenerated|produced)\b/,
  NOTHING_TO_DO,
  /^(?:运行|执行|執行) X|^X (?:通过|成功|\d+ ?错)|^(?:提交|启动|停止|访问|重启)|最终提交/,
  /\bgrep\b.{0,10}确认|回归.{0,80}PASS$/,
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
  /手動(?:で|テスト|動作|確認|驗證|測試)|手动(?:测试|验证)|人工(?:验证|测试|审核)|수동 (?:테스트|확인)/,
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
  /\bsuccess criteria\b|^(?:\d+\. )?(?:validation|verification)$/,
);
/** A task that may turn out to need no change. */
export const MAY_NEED_NO_CHANGE =
  /\bif (?:any|applicable|needed|necessary|required|(?:it )?exists?|present)\b|\bas needed\b/i;
export const EDITS_IF_NEEDED = /^(?:update|adjust|fix) X,? \(?(?:if|as) (?:needed|necessary)/i;
