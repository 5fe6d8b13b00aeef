// Which package a task's text speaks of.
import { baseName } from '../proof/file-roles.js';
import { ROOT } from './folders.js';
import type { Home } from './homes.js';

/** The folders that hold one side of an application, and the word that plans use for that side. */
const SIDES: [folders: RegExp, word: RegExp][] = [
  [/^(?:front-?end|web|webapp|client)$/, /\bfront[- ]?end\b|前端/],
  [/^(?:back-?end|server|api)$/, /\bback[- ]?end\b|[后後]端/],
];
const KIND = '(?:package|crate|app|service|module|workspace|project|folder|directory)';
/** Names of languages and frameworks that are also ordinary words, and so do not count as a mention. */
const COMMON_WORDS = new Set([
  'unknown',
  'go',
  'next',
  'express',
  'click',
  'echo',
  'solid',
  'spring',
  'plug',
]);

const literal = (text: string) => text.toLowerCase().replace(/[^\w\s]/g, (mark) => `\\${mark}`);
const hasWord = (text: string, pattern: string) =>
  new RegExp(`(?<![\\w/@-])(?:${pattern})(?![\\w-])`).test(text);

/**
 * True if the text names the package or its folder. A name such as `api` or `core` is also an ordinary word,
 * so it counts only in a form such as "api/" or "the api package".
 */
function namesFolder(text: string, { path, name }: Home): boolean {
  if (path === ROOT) return false;
  const names = [path, baseName(path), name ?? path];
  return names.some((each) => {
    if (!text.includes(each.toLowerCase())) return false;
    const word = literal(each);
    if (/[/_-]/.test(each)) return hasWord(text, word);
    return hasWord(
      text,
      `${word}/\\w*|\`${word}\`|${word} ${KIND}|${KIND} ${word}|(?:in|to|on) the ${word}(?! \\w)|^${word}:`,
    );
  });
}

function namesSide(text: string, { path }: Home): boolean {
  const folder = baseName(path).toLowerCase();
  return SIDES.some(([folders, word]) => folders.test(folder) && word.test(text));
}

const namesAny = (text: string, tools: readonly string[]) =>
  tools.some((tool) => !COMMON_WORDS.has(tool) && text.includes(tool) && hasWord(text, literal(tool)));

const toolsOf = ({ framework, test_runner = 'unknown' }: Home) => [framework, test_runner];

const languagesOf = ({ language, family }: Home) => (language === 'unknown' ? family.languages : [language]);

/**
 * The packages that a text names. The title, which is its first line, is searched before the rest. A
 * package's own name takes precedence over the names of its tools. A language counts only in the title, since
 * a description may mention one only to describe some data.
 */
export function namedIn(text: string, homes: readonly Home[], used: readonly Home[] = []): Home[] {
  const whole = text.toLowerCase();
  const [title = ''] = whole.split('\n');
  for (const part of [title, whole]) {
    const byName = homes.filter((home) => namesFolder(part, home) || namesSide(part, home));
    if (byName.length > 0) return byName;
    // A task may mention a tool that it only calls, so a tool's name never selects a package that the plan
    // does not work in.
    const byTool = (used.length > 0 ? used : homes).filter(
      (home) => namesAny(part, toolsOf(home)) || namesAny(title, languagesOf(home)),
    );
    if (byTool.length > 0) return byTool;
  }
  return [];
}
