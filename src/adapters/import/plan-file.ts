import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { IntentError } from '../../domain/errors.js';
import { MAX_PLAN_BYTES, type Plan } from '../../domain/import/plan.js';
import { asDiskError } from '../errors.js';
import { readText } from '../files/read.js';
import { readOutline, type Section } from './markdown/outline.js';
import { assertSmallEnough } from './size.js';

const MAX_DEPTH = 6;
const MAX_ENTRIES = 50_000;
const PASSED_OVER = /^(?:node_modules|\.git|\.intent|\.specify|\.venv|vendor|archive|templates|dist|target)$/;

/** One format. `detects` goes by content, so that a file from another program is refused. */
export interface Importer {
  format: string;
  detects(file: PlanFile): boolean;
  read(file: PlanFile): Plan | Promise<Plan>;
}

/** The files in a folder and below it. Links are not followed. */
export function filesUnder(folder: string, depth = MAX_DEPTH, found: string[] = []): string[] {
  try {
    for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) =>
      a.name < b.name ? -1 : 1,
    )) {
      const path = join(folder, entry.name);
      if (entry.isFile()) found.push(path);
      else if (entry.isDirectory() && depth > 0 && !PASSED_OVER.test(entry.name))
        filesUnder(path, depth - 1, found);
    }
  } catch (error) {
    throw asDiskError(error, folder);
  }
  if (found.length <= MAX_ENTRIES) return found;
  throw new IntentError(
    'too_large',
    `${folder} holds over ${MAX_ENTRIES} files.`,
    "Name the plan's own folder or file.",
  );
}

/** `gh issue view` and `gh pr view` write to a pipe lines of `name:<tab>value`, then `--`, then the body. */
const GITHUB_HEADER = /^title:\t(.*)\n((?:[\w-]+:(?:\t.*)?\n){1,40})--\n/;

/**
 * Cleans up pasted text: removes a terminal's colour codes, replaces a web page's no-break spaces, and turns
 * the header that `gh` prints into a title.
 */
function asMarkdown(text: string): string {
  const clean = stripVTControlCharacters(text).replaceAll('\u00A0', ' ');
  return clean.replace(GITHUB_HEADER, (_header, title: string, fields: string) => {
    const blankLines = fields.replace(/[^\n]/g, '');
    return `# ${title}\n${blankLines}\n`;
  });
}

/** A file being imported, parsed at most once in each way. */
export class PlanFile {
  readonly name: string;
  readonly text: string;
  readonly isJson: boolean;
  private sections?: Section[];
  private parsed?: { value?: unknown; error?: string };

  /** With `piped`, the text is not in a file, and `path` only names it. */
  constructor(
    readonly path: string,
    private readonly piped?: string,
  ) {
    this.name = basename(path);
    const text = (piped ?? readText(path, MAX_PLAN_BYTES)).replace(/\r\n?/g, '\n');
    this.isJson = /\.jsonl?$/i.test(path) || /^\s*(?:\{|\[\s*[{\]])/.test(text.slice(0, 4096));
    this.text = this.isJson ? text : asMarkdown(text);
    assertSmallEnough(this.text, this.isJson, path);
  }

  get isPiped(): boolean {
    return this.piped !== undefined;
  }

  get outline(): Section[] {
    this.sections ??= readOutline(this.isJson ? '' : this.text, this.path);
    return this.sections;
  }

  get json(): { value?: unknown; error?: string } {
    try {
      this.parsed ??= this.isJson ? { value: JSON.parse(this.text) } : {};
    } catch (error) {
      this.parsed = { error: (error as Error).message };
    }
    return this.parsed;
  }

  /** The file of that name, in any letter case, in the same folder. */
  beside(name: string): PlanFile | undefined {
    if (this.name.toLowerCase() === name) return this;
    if (this.isPiped) return undefined;
    const path = filesUnder(dirname(this.path), 0).find((each) => basename(each).toLowerCase() === name);
    return path === undefined ? undefined : new PlanFile(path);
  }
}
