// Reads the label or the number that opens a step, such as "Phase 2:" or "3.1".
import { anyOf, pattern, withFlags } from '../../../domain/patterns.js';
import { headingText } from './roles.js';

const STEP_WORD = anyOf(
  /step|task|phase|milestone|stage|part|pr|commit|sprint|slice|chunk|change|fix|story/,
  /ticket|workstream|wave/,
  /schritt|aufgabe|étape|tâche|paso|tarea|fase|etapa|passo|tarefa|шаг|этап|фаза|задача/,
  /步骤|步驟|任务|任務|阶段|階段|ステップ|タスク|フェーズ|단계/,
);
const STEP_ID = /[A-Z]?\d{1,3}(?:\.\d{1,3})*[a-z]?|[A-H](?=[:.]| [-–—])|[IVX]{1,4}(?=[:.])/;
const CHINESE_ORDINAL = /第 ?([\d一二三四五六七八九十]{1,3}) ?(?:步|阶段)/;
/** Milestones, tasks and units are also labelled by their initial, as in "M1: Storage". */
const STEP_INITIAL = /[MTU](?=\d[\d.]{0,5}(?:[:.] | [-–—] ))/;
const STEP_LABEL = withFlags(
  'iu',
  pattern`^(?:(?:${STEP_WORD}[ -]?#?|${STEP_INITIAL})(${STEP_ID})|${CHINESE_ORDINAL})(?![\p{L}\d])[\s.:：)–—-]*`,
);
const STEP_NUMBER =
  /^(?:Section )?(\d{1,3}(?:\.\d{1,3})*[a-z]?|[IVX]{1,4}(?=\. ))(?:[.):、]\s*|\s+)(?:[–—-] )?(?=\D)/;

/** A step's heading, taken apart. */
export function readStepHeading(title: string): { number: string | undefined; rest: string } {
  const text = headingText(title);
  const [lead = '', first, second] = STEP_LABEL.exec(text) ?? STEP_NUMBER.exec(text) ?? [];
  const rest = text.slice(lead.length);
  // "Phase 1 (two weeks)" has no other name than its label.
  return { number: first ?? second, rest: /^(?:[(（].*[)）])?$/.test(rest) ? text : rest };
}

export const isLabelledStep = (title: string) => STEP_LABEL.test(headingText(title));
export const isLabelledByInitial = (title: string) => headingText(title).search(STEP_INITIAL) === 0;
