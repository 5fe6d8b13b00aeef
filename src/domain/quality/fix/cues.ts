// The words by which a task's title shows what sort of work it is. `purpose.ts` says which of them count first.

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join('|'), 'i');

export const BY_HAND = anyOf(
  /\bby hand\b|\(manual\)|\[manual\]|^manual(?:ly)?\s*:|^manually\b|^(?:test|verify|check)\b.{0,30}\bmanually\b|\bmanually(?:$| (?:test|verif|check|confirm|review))/,
  /\bmanual(?: \w+)? (?:test|qa\b|verif|validat|check|review|smoke|walk|step)/,
);
/** A program can decide, ask and evaluate too, so these count only for a task that names no code. */
export const BY_A_PERSON = anyOf(
  /\b(?:in|from|through|via|on) (?:the )?(?:[\w.]+ )?(?:admin )?(?:web console|developer portal)\b/,
  /\b(?:in|from|through|via|on) (?:the )?(?:aws|gcp|azure|google cloud|firebase|supabase|vercel|netlify|stripe|cloudflare|github|heroku)(?: \w+)? (?:dashboard|console|portal|ui|settings)\b/,
  /^(?:decide|choose|evaluate|determine) (?:whether|between|which|on|if)\b|^(?:agree|discuss|meet|announce|research|investigate|spike)\b|^decide:/,
  /^(?:conduct|perform|do|run|get|obtain|request|await|wait for)\b.{0,40}\b(?:approval|sign-?off|review|audit|acceptance test\w*|usability|walk-?through)\b/,
  /^(?:code|security|design|peer|final) review\b|\buser acceptance\b/,
  /^(?:deploy|release|publish|ship|roll out)\b.{0,40}\b(?:to|on) (?:prod|staging|npm|pypi|crates|the app store|vercel|netlify)/,
  /^(?:sign up|buy|purchase|(?:create|register)(?: an?| the)? \w+ (?:developer )?account (?:at|on|with))\b/,
  /^(?:run|validate|follow|execute|walk through|verify)\b.{0,40}\bquickstart\b/,
  /手動(?:で|テスト|動作|確認)|手动(?:测试|验证)|人工(?:验证|测试|审核)|수동 (?:테스트|확인)/,
);
/** Such a task only looks at earlier work. */
export const LOOKS_OVER = anyOf(
  /^(?:verify|confirm|double-check|smoke[- ]test|audit|self-review)\b(?! an? )|^search for (?:any|all|remaining|outdated)\b|^(?:check|validate) (?:that|if|whether)\b/,
  /\b(?:spike|research)\b|^branch\b|^(?:scan|check|review|inspect|push|commit|merge|tag|observe|monitor|smoke|run|execute)\b(?! (?:an? |out |in |for (?:a|an|duplicate)|if|the \w+ before))/,
  /^(?:validate|ensure|make sure)\b.{0,80}\b(?:end-to-end|experience|works?(?: well| correctly|$)|flows?$|against|compatib\w+)/,
  /^(?:coverage|build|setup|install\w*) verification$|\b(?:verification|validation|qa|review) pass\b|^(?:final|full) (?:verif|valid|check|review|integration)|^fix (?:any|all|remaining)\b/,
  /(?:確認|検証|観察|調査)(?:する|します)?$|^(?:验证|检查|确认|调研|最終)|(?:확인|검증)$/,
  /^(?:验证|驗證|確認)\s*[:：]|動作確認$|^(?:verificar|validar) que\b/,
);

/** Where a task names code, these are what the code is to do. */
export const CHECKS_AT_RUN_TIME =
  /^(?:scan|merge|tag|push|commit|monitor|run|execute|check (?!that|if|whether))/i;

/** What is looked at is on a screen. */
export const TAKES_EYES = anyOf(
  /\b(?:browsers?|visual\w*|screen\w*|ui|ux|looks?|displays?|renders?|devices?|mobile|dashboard|production|staging|end-to-end)\b/,
  /显示|看到|启动|界面|画面/,
);

const RUN_ALL =
  /(?:(?:all|full|whole|entire|complete|existing)\b(?: \w+){0,2} tests?\b|\btest suite\b|\beverything pass)/;
export const CHECKPOINT = anyOf(
  /^(?:final )?checkpoint\b|^all (?:\w+ )?tests pass/,
  new RegExp(`^(?:ensure|verify|run|re-?run|confirm|make sure|check)\\b.{0,60}?${RUN_ALL.source}`),
  /^(?:ensure|verify|confirm|make sure|check)\b.{0,40}\b(?:compiles|builds|build (?:passes|succeeds)|(?:tests|lint\w*) pass\w*)\b/,
  /^(?:re-?)?run (?:the )?(?:\w+ )?(?:tests|lint\w*|build|type ?check\w*)\b/,
);
export const RUNS_COMMAND =
  /^(?:re-?)?run:? `?(?:(?:npm|pnpm|yarn|bun)(?: run)? (?:test|lint|build)|pytest|(?:go|cargo|dotnet|mix|make) (?:test|build|vet|clippy|lint))\b/i;

export const DOCS = anyOf(
  /^(?:add|update|explain|mention|describe|note|rename|remove)\b.{0,80}\b(?:to|in|from) (?:the )?(?:readme|changelog)\b(?!-)/,
  /^write\b.{0,30}\b(?:blog post|announcement|release notes|tutorial|guide)\b/,
  /^docs?:|^document\b|^(?:documentation|readme|changelog)\b|\bdocumentation(?: \w+)?$|^update (?:the )?(?:prd|spec|plan|design)$/,
  /^(?:add|write|create|update|improve|finali[sz]e|implement)\b(?: [\w/-]+){0,3} (?:documentation|docs?|readme|changelog|user guides?|docstrings?|[jk]s?doc\w*|comments|instructions)(?:$|[.,]| (?:for|to|with|in|on|and|about|section)\b)/,
  /文档(?:更新|编写)?$|(?:更新|编写).{0,8}文档|(?:ドキュメント|ガイド|手順|仕様書).{0,3}(?:作成|更新|整備)/,
);

const TEST_SORT =
  '(?:unit|integration|contract|e2e|end-to-end|property(?:-based)?|regression|component|api|snapshot)';
export const TESTS = anyOf(
  /^red\b|\btesting suite$/,
  /^write(?: (?!with\b|and\b|for\b|to\b)\S+){0,4} tests\b/,
  /^(?:add|write|create|implement|update|extend|expand)\b(?:\/\w+)?(?: (?!with\b|and\b|for\b|to\b|including\b)\S+){0,4} (?:tests?|specs|test (?:suite|cases|coverage))(?:$|[.:,]| \(| (?:for|to|that|in|of|on|covering|verifying|with|against|using|first)\b)/,
  new RegExp(`^(?:${TEST_SORT} )+test(?:s|ing)?\\b|^tests?(?::| for\\b)|^(?:no|missing) tests? for\\b`),
  /^\w+ tests (?:cover|with|for|pass for)\b|^test (?!runner|executor|result|report|framework|harness|mode|data|environment)/,
  /^(?!.*\b(?:and|with|plus) |.*\+ )(?:\S+ ){1,4}(?:tests|testing|test suite)$|^fuzz/,
  /テスト(?:コード|ケース)?(?:の|を)?(?:実装|作成|追加|$)|测试$|^(?:编写|添加|补充|新增).{0,30}测试|테스트 (?:작성|추가)/,
);

/** The tests that such a title names are for its own work. */
export const WITH_ITS_TESTS =
  /\b(?:tested|covered|checked|verified) (?:in|by)\b|\bwith (?:an? |its )?(?:\w+ )?tests?\b/i;

export const DEPENDENCY =
  /^(?:add|install)\b.{0,80}\b(?:dependenc(?:y|ies)|packages?)\b(?! injection)|^install `/i;

export const TIDYING = anyOf(
  /^(?:move|rename|relocate|delete|remove|drop|replace)(?: the)?(?: (?:old|legacy|existing|file|folder|directory))* `?[\w.][\w./-]*(?:\.[a-z]{1,5}|\/)(?:`|$|[ ,])/,
  /^(?:move|rename|delete|remove|drop) (?:the )?(?:`[^`]+`|[\w@/-]+)(?: \w+)? (?:from|in|out of) `?[\w./-]+\.[a-z]{1,5}\b/,
  /^add\b.{0,20}\btype (?:hints|annotations)\b/,
  /\b(?:unused|dead code|duplicat(?:ion|ed code)|deprecated|obsolete|unnecessary|yagni|over-?engineer\w*|naming conventions?|coupling|docstrings)\b/,
  /^(?:clean ?up|tidy|code clean-?up|reformat|update imports?)\b/,
);
export const TIDYING_LABEL = /^(?:clean-?up|dead-code|tech(?:nical)?-debt|code-quality)$/i;
export const REFACTOR =
  /^(?:refactor|restructure|reorgani[sz]e|deduplicate|consolidate)\b|^(?:extract|split) .{0,80} (?:into|out of) .{0,60}\b(?:modules?|files?|helpers?|functions?|class(?:es)?|components?)\b|^(?:extract|split) .{0,80} into [\w./-]+\.[a-z]{1,4}\b|^重构|リファクタ/i;

export const SETUP = anyOf(
  /^download\b.{0,60}\b(?:files|fonts?|assets)\b|\b(?:string resources|build scripts)\b|^\S+ (?:local )?(?:postgres\w*|mysql|prisma|docker)\b/,
  /^create (?:the |an? )?\S+ (?:directory|folder)\b|^(?:optional: )?ci$/,
  /^(?:set ?up|initiali[sz]e|init|bootstrap|scaffold|install|configure|bump|upgrade|chore)\b|^(?:use|require|switch to|move to) [\w.]+ v?\d+\b/,
  /\b(?:project|folder|directory|package) (?:structure|skeleton|layout)\b|\b(?:set-?up|scaffolding|initiali[sz]ation|configuration)(?:$| \(| and )/,
  /\b(?:github actions?|ci(?:\/cd)? (?:pipeline|workflow)|workflow_dispatch|dockerfile|docker[- ]compose|deployment|secrets management|(?:release|ci|build) workflow|continuous (?:integration|quality|delivery))\b/,
  /^update\b.{0,20}\b(?:config(?:uration)?|settings)(?: files?)?$/,
  /^(?:(?:add|create|write|generate|run)\b.{0,40} )?(?:(?:database|db|sql) (?:schema|migration)|migrations?)\b/,
  /^(?:配置|初始化|搭建)|(?:包|目录|项目)结构|環境構築|セットアップ/,
);

/** These, in Chinese and Japanese, start something that is there already. */
export const RUNS_IT = /^(?:运行|执行)|実行(?:する)?$/;
export const IN_HAN_OR_KANA = /[\p{Script=Han}\p{Script=Hiragana}]{2}/u;

export const CREATES_FILE = /^(?:create|add|update) `?(?:[\w-]*[./][\w./-]+|[A-Z]\w+file)`?$/i;

const TYPE_WORD =
  '(?:types?|interfaces?|enums?|dtos?|data ?class(?:es)?|type definitions?|constants|protocols?|typedefs?)';
export const DECLARATION = anyOf(
  new RegExp(
    `^(?:create|define|add|declare|extend)\\b(?: (?!with\\b|for\\b|to\\b|that\\b|in\\b)\\S+){0,5}(?<!user|web|upload|admin|line|chat|cli|management) ${TYPE_WORD}(?:$| \\(| (?:in|for|to|with)\\b|:)`,
  ),
  /^define\b.{0,30}\bdata models\b/,
  /^定义.{0,40}(?:类型|接口|模型|ABC)|型定義.{0,20}$/,
);
export const TYPE_FILE =
  /(?:^|\/)(?:types?\/[^/]+|types?|constants|interfaces|[\w-]+\.(?:types|d))\.[cm]?tsx?$/;

/** `X` stands for a code span. A title that opens "X is a" describes the shape of code. */
export const QUALITY = anyOf(
  /^(?:style|polish|restyle|theme|optimi[sz]e|speed up|benchmark|measure|harden|prepare for)\b/,
  /^design (?!tokens?\b)|^X is an? |\bfixtures$|^acceptance test/,
  /\b(?:responsive|styling|polish|animations?|look and feel|branding|favicon|(?:app|application) icon|design tokens|accessibility compliance|roll-?out|performance|benchmarks?|type safety|prompt engineering)\b/,
  /\b(?:architecture|design|readiness|quality assurance|ux|optimi[sz]ations?)$|^final\b/,
);
/** These say that something is to get better. Only criteria can say how. */
export const IMPROVES = /^(?:improve|enhance)\b/i;
export const ONLY_VERIFIES =
  /\bthis (?:task|step) (?:only |just )?(?:verifies|confirms|checks)\b|\bno (?:code changes?|commit) (?:is |are )?(?:needed|required)\b/i;
/** Whether there is anything to change is for the work to find out. */
export const MAY_BE_IDLE =
  /\bif (?:any|applicable|needed|necessary|required|(?:it )?exists?|present)\b|\bas needed\b/i;
/** A title in Japanese or Chinese has its verb among these, if it builds something. */
export const BUILDS =
  /実装|作成|追加|統合|対応|機能|修正|強化|拡張|変更|实现|添加|新增|创建|支持|修复|集成|开发|定义|增加|构建|構築|實作|建立|撰寫|更新|显示|展示|保存|处理|限制|执行|提示/;
export const FIX = /^(?:fix|bug|hotfix|resolve|repair)\b|\bbug\b|^(?:修复|修正)/i;
