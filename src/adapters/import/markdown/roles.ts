// Tells what a part of a page of prose is for, from its heading.
import { lineage, plain } from './blocks.js';
import type { Section } from './outline.js';

export type SectionRole =
  | 'non-goals'
  | 'verification'
  /**
   * Describes something other than the work to do, such as risks or current behaviour. It never holds steps.
   */
  | 'aside'
  | 'background'
  /** These three may hold the plan's steps. The most reliable comes first. */
  | 'steps'
  | 'changes'
  | 'features';

const whole = (...alternatives: string[]) => new RegExp(`^(?:${alternatives.join('|')})$`, 'iu');
const holding = (...alternatives: string[]) =>
  new RegExp(`(?<!\\p{L})(?:${alternatives.join('|')})|\\?$`, 'iu');

/** A heading may go on after its known words, as in "Risks and mitigations". */
const AND_MORE = '(?:(?: and | & | ?/ ?|, ).{1,40})?';

const ROLES: [SectionRole, RegExp][] = [
  [
    'non-goals',
    whole(
      `(?:explicit(?:ly)? )?(?:non[- ]?(?:goals?|objectives?|scope)|out[- ]of[- ]scope)(?: (?:for|on|in|of) .{1,30})?${AND_MORE}`,
      'not (?:in scope|doing|included|goals?)(?: .{1,30})?',
      "what (?:we(?:['’]re| are| will)|this (?:plan )?(?:does|is)|is|['’]s)(?: explicitly)? not\\b.{0,30}",
      "(?:won['’]t|will not|must not|do not|don['’]t)(?: do| have| change)?",
      'nicht-?ziele|hors périmètre|fuera del? alcance|fora d[oe] escopo|非目标|非目標|不做的事|対象外|スコープ外|비목표',
    ),
  ],
  [
    'verification',
    whole(
      `(?:final |manual |automated |end-to-end )?(?:verification|validation|verify|qa)(?: plan| steps| checklist| strategy| commands| criteria)?${AND_MORE}`,
      `(?:testing|test) (?:plan|strategy|checklist|approach)${AND_MORE}`,
      'testing(?: and | & | ?/ ?)(?:verification|validation)|how to (?:test|verify|check)(?: it| this)?',
      'acceptance(?: criteria| tests)?|(?:success|completion|exit) criteria|definition of done(?: for .{1,20})?|done when',
      'vérification|verificación|verificação|überprüfung|验证(?:方式|方案|步骤)?|验收(?:标准)?|検証(?:方法)?|動作確認|검증',
    ),
  ],
  [
    'aside',
    holding(
      '(?:to )?reproduc|repro\\b|(?:current|actual|expected) (?:behaviou?r|state|flow|implementation)',
      '^option [a-d1-9]\\b',
      'alternatives?\\b|risks?\\b|open (?:questions|issues)|future\\b|follow[- ]?ups?\\b|appendix|references$',
      '^(?:deferred|postponed)(?:$| (?:to|until|work|items)\\b)',
      'table of contents|contents$|change ?log$|rollback( plan| strategy)?$|root causes?|already ',
    ),
  ],
  [
    'steps',
    whole(
      `(?:detailed |proposed |the |step[- ]by[- ]step )?(?:implementation|execution|development|migration|action|work)(?: plan| steps| tasks| phases| order| sequence| roadmap| breakdown| items)?${AND_MORE}`,
      '(?:detailed |next |the |v\\d+ )?(?:steps|tasks|plan|phases|stages|milestones|workstreams|roadmap|to[- ]?dos?)',
      '(?:task|phase|stage|milestone) (?:list|breakdown|index|details?)',
      'step[- ]by[- ]step(?: .{1,20})?|plan of (?:work|action)|plan (?:by|par|por) .{1,20}|what to (?:do|build)',
      'schritte|aufgaben|étapes|tâches|pasos|tareas|passos|tarefas|(?:实施|实现)?(?:步骤|计划)|任务',
      '(?:實作|實施|实施|实现)?(?:階段|阶段|步驟)',
      '(?:実装)?(?:手順|ステップ)|タスク|(?:구현 )?단계',
    ),
  ],
  [
    'changes',
    whole(
      '(?:proposed |required |planned |detailed |code |file |key |the )?(?:changes|fix(?:es)?|solution|approach)(?: required| needed| by file)?',
      'implementation (?:details|approach|strategy)|proposal|deliverables',
    ),
  ],
  [
    'features',
    whole(
      '(?:core |key |mvp |functional |product |detailed )?(?:features|requirements|capabilities)',
      '(?:features?|funcionalidades) (?:details|detalhadas|detalladas|principais|principales)',
      'user stories|in scope|scope',
      '(?:spécifications|exigences) fonctionnelles|fonctionnalités|funcionalidades',
      'requisitos funciona(?:les|is)|funktionale anforderungen',
      '(?:核心)?功能(?:需求|列表)?|機能(?:要件|一覧)|(?:주요 )?기능(?: 요구사항)?',
    ),
  ],
  [
    'background',
    whole(
      `(?:executive |project |product |technical |design |key )?(?:overview|summary|context|background|introduction|motivation|purpose|goals?|objectives?|vision|rationale|decisions?|considerations|constraints|assumptions|notes?|architecture|design|stack|principles)${AND_MORE}`,
      `(?:the )?(?:problem(?: statement)?|why|status|prerequisites|dependencies|timeline|glossary|conclusion|analysis|findings|edge cases|tl;? ?dr|description|environment)${AND_MORE}`,
      '(?:target )?(?:users|audience|personas)|success metrics|non-functional requirements',
      'tech(?:nology)? stack|estimated? .{1,20}',
      '(?:critical|key|affected|relevant|new|modified) files(?: .{1,30})?',
      'files?(?: (?:to|changed|modified|affected|summary|structure).{0,30})?',
      'summary of .{1,30}',
      '(?:architecture|system|solution|implementation|plan|phase|stage) overview|.{1,20} at a glance',
      '(?:coding |naming |code )?conventions|(?:architecture|architectural|key technical) decisions|guiding principles',
      '(?:domain|business|historical) context|(?:suggested|recommended) (?:\\S+ )?order|mission|dependency graph',
      '(?:(?:ground|scope) rules|required reading|scope decision)(?: .{1,40})?',
      'decisions? (?:to|made|taken|log)\\b.{0,30}',
      "diagn[oó]stico?(?: .{1,20})?|architecture cible|état (?:actuel|des lieux de .{1,20})|estado a[ct]+ual|visão geral|vue d['’]ensemble",
      '(?:技術|技术)?(?:風險|风险|リスク|スタック|栈|決策|决策)|注意(?:点|事項|事项)|前提|.{0,4}(?:結論|结论)',
      '背景|概要|概述|目标|目標|目的|배경|개요|목표|hintergrund|ziele?|contexte?o?|objectifs?|objetivos?',
    ),
  ],
];

const NUMBERING = /^(?:\d{1,3}(?:\.\d{1,3})*[.):]?|[A-Z][.)]|[IVX]{1,4}\.)\s+/;

/** A heading without its marks, its emoji and its closing colon. */
export const headingText = (title: string) =>
  plain(title)
    .replace(/^[^\p{L}\p{N}`"'([./@_]+/u, '')
    .replace(/\s*[:：]$/, '');

export function roleOf(
  heading: string,
  isNumbered = NUMBERING.test(headingText(heading)),
): SectionRole | undefined {
  if (heading.length > 100) return undefined;
  const words = headingText(heading)
    .replace(NUMBERING, '')
    .replace(/\s*[(（].*[)）]$/, '');
  // In a numbered step, this word more often means validating input than verifying the work.
  if (isNumbered && /^validation$/i.test(words)) return undefined;
  const roleOfWords = (text: string) => ROLES.find(([, pattern]) => pattern.test(text))?.[0];
  const role = roleOfWords(words);
  if (role) return role;
  // A remark may follow the heading of the steps, as in "Milestones — keep them small".
  const lead = words.replace(/ [–—] .*/, '');
  return lead !== words && roleOfWords(lead) === 'steps' ? 'steps' : undefined;
}

/** True for the page's own title, or the text above it. A title names the subject, and so gives no role. */
export const isPageTitle = (section: Section, sections: readonly Section[]) =>
  section.level === 0 || (section.level === 1 && section === sections[1]);

/** The roles of a section and of those around it, innermost first. */
export function rolesAround(section: Section, sections: readonly Section[]): SectionRole[] {
  const headed = lineage(section).filter((each) => !isPageTitle(each, sections));
  return headed.flatMap(({ title }) => roleOf(title) ?? []);
}
