// The cues of tasks that build or mend something, or improve its looks or speed.
import { anyOf, pattern } from '../../../patterns.js';
import { cue } from './cue.js';

/** A verb of showing something makes a feature of it, as in "Display the favicon". */
export const SHOWS = /^(?:display|show|render|list)\b|^implement\b.*\b(?:controls|selector|toggle)$/i;

export const STYLES = cue(
  /^restyle\b|\brestyle:|^style (?:the|all|an?|X)\b/,
  /^(?:update|add|adjust) (?:the )?(?:s?css|styles?)\b|\(css\b/,
);
export const CSS_RULE =
  /`(?:overflow|display|position|z-index|flex|margin|padding|width|height)[\w-]*: [^`]+`/;
export const STYLE_WORD = anyOf(
  'gi',
  /\d(?:dp|sp|px|rem)\b|#[\da-f]{6}\b|colou?rs?\b|font ?(?:size|weight|family)/,
  /padding|margin|corner ?radius|\bradii\b|border|shadow|gradient/,
);

const QUALITY_TOPIC = anyOf(
  /responsive(?:ness| design| layout)|styling|polish|animations?|look and feel|branding|favicon/,
  /(?:app|application) icon|design tokens|accessibility compliance|roll-?out/,
  /performance|(?:scale|load|stress) test|mock strateg\w+|benchmarks?|type safety|prompt engineering/,
  /lighthouse|lazy[- ]loading|rwd|mutation score|line coverage/,
);
/**
 * Work on looks, speed or design. Code spans in a title are replaced by `X` before it is matched, so "X is a"
 * matches a title that only describes some code.
 */
export const QUALITY = cue(
  /^(?:polish|theme (?:the|all)|optimi[sz]e|speed up|benchmark|measure|harden|prepare for)\b/,
  /^design (?!tokens?\b|and implement)|^X is an? |^(?:\S+ ){1,3}fixtures$|^acceptance test/,
  pattern`\b${QUALITY_TOPIC}\b`,
  /\b(?:architecture|design|readiness|quality assurance|ux|optimi[sz]ations?|hardening|improvements)$/,
  /\b(?:responsive|accessibility|a11y|visual|consistency) pass\b/,
  /^optimi[sz]at|^[^（(]{0,20}(?:樣式|样式|響應式|响应式)/,
);
const OTHER_WORK = anyOf(
  /verif\w+|audit(?! log| trail)|clean-?up|docs|documentation|deploy\w*|release|production|temporary/,
  /protocol|traits?|refactor\w*|benchmark\w*|lint\w*/,
  /ci|qa|manual|research|spike|packaging|tooling|wrap-?up/,
);
/** Where a title gives no order to build, one of these words anywhere in it makes a feature too unsure. */
export const HINTS_AT_OTHER_WORK = cue(
  pattern`\b${OTHER_WORK}\b`,
  /收尾|清理|部署|发布|發布|文档|重构|デプロイ|本番/,
);
export const MENTIONS_TESTS = /\btest(?:s|ing)?\b|テスト|测试|測試|테스트|тест/i;
/** A heading whose tasks are all features, whatever their titles say. */
export const FEATURES_HEADING = cue(
  /^[\d. ]*(?:(?:core|key|mvp|detailed) )?(?:features|funcionalidades|fonctionnalités)\b/,
  /^[\d. ]*(?:核心)?功能/,
);
/** Headings that are about looks or design only if their text asks for nothing else. */
export const MAY_HEAD_FEATURES = /\b(?:architecture|design|ux)$|[,&+] .*\bpolish$/i;
/**
 * Verbs that ask for an improvement without saying what it is. Such a task can be tested only if it has
 * criteria.
 */
export const IMPROVES = /^(?:improve|enhance)\b/i;
/** Japanese, Chinese and Korean words that show, anywhere in a description, that code is to be written. */
export const IMPLEMENTS = /実装|实现|實作|交付物|구현/;
/** Japanese, Chinese and Korean verbs for building something. */
export const BUILDS = anyOf(
  /実装|作成|追加|統合|対応|機能|修正|強化|拡張|変更/,
  /实现|添加|新增|创建|支持|修复|集成|开发|定义|增加|构建|構築|實作|建立|撰寫/,
  /更新|显示|顯示|展示|保存|处理|處理|限制|执行|提示|重写|改为|改為|生成|新建|修改|實現|創建/,
  /구현|추가|생성|개선|강화|개편|수정/,
);
export const FIX = /^(?:fix|bug|hotfix|resolve|repair)\b|\bbug\b|^(?:修复|修正)/i;
