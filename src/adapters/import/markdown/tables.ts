// Reads a table of tasks, in which each row is one step.
import { caseless } from '../../../domain/patterns.js';
import { plain } from './blocks.js';
import type { Passage } from './page.js';

export interface TaskRow {
  passage: Passage;
  title: string;
  /** The row's other cells that are not blank, each after the heading of its column. */
  cells: [heading: string, text: string][];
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
const TITLE_HEADINGS = [NAMES_WORK, /^(?:name|title|summary)$/i, /^(?:description|what|scope|goal)$/i];
/** A cell that only numbers its row, as "3", "T-12" and "Phase 2" do. */
const ONLY_AN_ID = /^\W*(?:\p{L}{1,9}[ -]?)?\d[\d.]*[a-z]?\W*$/u;
const LINK = /\[([^\]]*)\]\([^)]*\)/g;
const BLANK = /^[\s–—-]*$/;

const isRow = ({ block }: Passage) => block.kind === 'text' && block.text.startsWith('|');

export const isTableRule = (text: string) => /^\|[ :|-]+$/.test(text);

export function cellsOf(row: string): string[] {
  const inner = row.trim().replace(/^\||(?<!\\)\|$/g, '');
  return inner.split(/(?<!\\)\|/).map((cell) => cell.trim().replaceAll('\\|', '|'));
}

/** The runs of rows among the passages. A row of headings starts a new one. */
function tablesIn(passages: readonly Passage[]): Passage[][] {
  const tables: Passage[][] = [];
  let open: Passage[] | undefined;
  for (const [index, passage] of passages.entries()) {
    if (!isRow(passage)) open = undefined;
    else if (isTableRule(passages[index + 1]?.block.text ?? '')) {
      open = [];
      tables.push(open);
    }
    open?.push(passage);
  }
  return tables;
}

/** The column of the tasks' titles, or -1 if the table is not about tasks. */
function titleColumn(headings: readonly string[], rows: readonly string[][]): number {
  if (!headings.some((heading) => NAMES_WORK.test(heading))) return -1;
  const isWords = (cell = '') => !BLANK.test(cell) && !ONLY_AN_ID.test(cell.replace(LINK, '$1'));
  const holdsWords = (column: number) => rows.some((cells) => isWords(cells[column]));
  const columns = TITLE_HEADINGS.map((wanted) =>
    headings.findIndex((heading, column) => wanted.test(heading) && holdsWords(column)),
  );
  return columns.find((column) => column >= 0) ?? -1;
}

function readTable(table: readonly Passage[]): TaskTable | [] {
  const body = table.slice(2);
  const headings = cellsOf(table[0]?.block.text ?? '').map((heading) => plain(heading));
  const grid = body.map(({ block }) => cellsOf(block.text));
  const column = titleColumn(headings, grid);
  if (column < 0) return [];
  const rows = body.map((passage, index): TaskRow => {
    const texts = grid[index] ?? [];
    const cells = texts.map((text, at): [string, string] => [headings[at] ?? '', text]);
    const others = cells.filter(([, text], at) => at !== column && !BLANK.test(text));
    return { passage, title: texts[column] ?? '', cells: others };
  });
  // A row with no title, or with nothing else, heads a group of rows or sums them up.
  const isTask = ({ title, cells }: TaskRow) =>
    !BLANK.test(title) && (cells.length > 0 || headings.length === 1) && !/^\W*total\W*$/i.test(title);
  return { head: table.slice(0, 2), rows: rows.filter(isTask), subject: headings[column] ?? '' };
}

/** The tables among the passages that have a column of tasks. */
export const taskTablesIn = (passages: readonly Passage[]): TaskTable[] =>
  tablesIn(passages)
    .flatMap(readTable)
    .filter(({ rows }) => rows.length > 1);

/** Inside a step, a table of stages or features describes the work. Only one of tasks divides it. */
export const listsTasks = ({ subject }: TaskTable) => NAMES_TASKS.test(subject);
