// The cues of tasks that build or mend something, or improve its looks or speed.
import { anyOf, pattern } from '../../../patterns.js';
import { cue } from './cue.js';

/** A verb of showing something makes a feature of it, as in "Display the favicon". */
export const SHOWS = /^(?:display|show|render|list)\b|^implement\b.*\b(?:controls|selector|toggle)$/i;

export const STYLES =
  /^(?:restyle|style)\b|^(?:update|add|adjust) (?:the )?(?:s?css|styles?)\b|\brestyle:|\(css\b/i;
export const STYLE_WORD = anyOf(
  'gi',
  /\d(?:dp|sp|px|rem)\b|#[\da-f]{6}\b|colou?rs?\b|font ?(?:size|weight|family)/,
  /padding|margin|corner ?radius|\bradii\b|border|shadow|gradient/,
);

const QUALITY_TOPIC = anyOf(
  /responsive(?:ness| design| layout)|styling|polish|animations?|look and feel|branding|favicon/,
  /(?:app|application) icon|design tokens|accessibility compliance|roll-?out/,
  /performance|(?:scale|load|stress) test|mock strateg\w+|benchmarks?|type safety|prompt engineering/,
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
