// Reads a table of tasks, in which each row is one step.
import { caseless } from '../../../domain/patterns.js';
import { plain } from './blocks.js';
import type { Passage } from './page.js';

export interface TaskRow {
  passage: Passage;
  title: string;
  /** The row's other cells that are not blank, each after the heading of its column. */
  cells: [heading: string, text: string][];
  /** The first of those cells that is more than a number. */
  topic: string | undefined;
}

export interface TaskTable {
  /** The row of headings, and the rule under it. */
  head: Passage[];
  rows: TaskRow[];
  /** The heading of the column of titles. */
  subject: string;
}

const TASK = /task|work item|aufgabe|tâche|tarea|tarefa|задача|任务|任務|タスク|작업/;
const OTHER_WORK =
  /step|stage|phase|milestone|feature|(?:user )?story|requirement|deliverable|schritt|étape|paso/;
const NAMES_WORK = caseless`^(?:${TASK}|${OTHER_WORK})s?$`;
const NAMES_TASKS = caseless`^${TASK}s?$`;
/** The headings of a column that may hold the title, the likeliest first. */
const TITLE_HEADINGS = [
  NAMES_TASKS,
  NAMES_WORK,
  /^(?:name|title|summary)$/i,
  /^(?:description|what|scope|goal)$/i,
];
/** A cell that only numbers its row, as "3", "T-12" and "Phase 2" do. */
const ONLY_AN_ID = /^\W*(?:\p{L}{1,9}[ -]?)?\d[\d.]*[a-z]?\W*$/u;
const LINK = /^\[([^\]]*)\]\([^)]*\)/;
const BLANK = /^[\s–—-]*$/;

const isRow = ({ block }: Passage) => block.kind === 'text' && block.text.startsWith('|');

export const isTableRule = (text: string) => /^\|[ :|-]+$/.test(text);

export function cellsOf(row: string): string[] {
  const inner = row.trim().replace(/^\||(?<!\\)\|$/g, '');
  return inner.split(/(?<!\\)\|/).map((cell) => cell.trim().replaceAll('\\|', '|'));
}

/** The tables among the passages: rows on adjacent lines, of which the second is a rule. */
function tablesIn(passages: readonly Passage[]): Passage[][] {
  const runs: Passage[][] = [];
  for (const passage of passages.filter(isRow)) {
    const open = runs.at(-1);
    if (open?.at(-1)?.block.line === passage.block.line - 1) open.push(passage);
    else runs.push([passage]);
  }
  return runs.filter(([, rule]) => isTableRule(rule?.block.text ?? ''));
}

const isWords = (cell = '') => !BLANK.test(cell) && !ONLY_AN_ID.test(cell.replace(LINK, '$1').slice(0, 50));

/** The column of the tasks' titles, or -1 if the table is not about tasks. */
function titleColumn(headings: readonly string[], rows: readonly string[][]): number {
  if (!headings.some((heading) => NAMES_WORK.test(heading))) return -1;
  const holdsWords = (column: number) => rows.some((cells) => isWords(cells[column]));
  const columns = TITLE_HEADINGS.map((wanted) =>
    headings.findIndex((heading, column) => wanted.test(heading) && holdsWords(column)),
  );
  return columns.find((column) => column >= 0) ?? -1;
}

function readRow(
  passage: Passage,
  texts: readonly string[],
  headings: readonly string[],
  column: number,
): TaskRow {
  const all = texts.map((text, at): [string, string] => [headings[at] ?? '', text]);
  const cells = all.filter(([heading, text], at) => at !== column && heading !== '#' && !BLANK.test(text));
  const [, topic] = cells.find(([, text]) => isWords(text)) ?? [];
  return { passage, title: texts[column] ?? '', cells, topic };
}

/** False for a row that is blank, sums the others up, or only heads a group of them in bold. */
const isTask = ({ title, cells }: TaskRow) =>
  !BLANK.test(title) && !/^\**total\**$/i.test(title) && (cells.length > 0 || !/^\*\*[^*]+\*\*$/.test(title));

function readTable(table: readonly Passage[]): TaskTable | [] {
  const body = table.slice(2).map((passage) => ({ passage, texts: cellsOf(passage.block.text) }));
  const headings = cellsOf(table[0]?.block.text ?? '').map((heading) => plain(heading));
  const column = titleColumn(
    headings,
    body.map(({ texts }) => texts),
  );
  if (column < 0) return [];
  const rows = body.map(({ passage, texts }) => readRow(passage, texts, headings, column));
  return { head: table.slice(0, 2), rows: rows.filter(isTask), subject: headings[column] ?? '' };
}

/** The tables among the passages that have a column of tasks. */
export const taskTablesIn = (passages: readonly Passage[]): TaskTable[] =>
  tablesIn(passages).flatMap(readTable);

/** False for a table of stages or features, which may only describe the work. */
export const listsTasks = ({ subject }: TaskTable) => NAMES_TASKS.test(subject);
