import { isKnownCommand } from '../checks/examples/command.js';
import { anyOf, caseless, pattern } from '../patterns.js';
import { isTooling } from '../proof/file-roles.js';
import { unique } from '../text.js';

const KNOWN_EXTENSION = anyOf(
  /[cm]?[jt]sx?|vue|svelte|astro|py|go|mod|rs|java|kts?|scala|rb|erb|exs?|heex/,
  /gleam|php|cs|swift|dart|[ch]|[ch]pp|lua|sh|ps1|sql|prisma|graphql|proto|html/,
  /s?css|json|ya?ml|toml|ini|xml|mdx?|txt|csv|tf|gradle|feature|cue|gemspec|bats/,
  /xaml|razor|cshtml|csproj|sln|cc|mm|zig|gd|sol|ipynb|plist|rules|rst|png|svg|ico|webp|jpg/,
  /clj[sc]?|edn|hs|erl|jl|R|[Rq]md|nix/,
);
const EXTENSION = pattern`\.${KNOWN_EXTENSION}$`;
const DESIGN_FILE_NAME =
  /PRD|prd|plan|spec|research|data-model|quickstart|design|proposal|tasks|requirements|constitution/;
const DESIGN_FOLDER = /\.kiro\/|\.specify\/memory\/|openspec\//;
const DESIGN_DOCUMENT = anyOf(
  pattern`(?:^|\/)(?:${DESIGN_FILE_NAME}\.md$|${DESIGN_FOLDER})`,
  /^(?:specs\/[^/]+\/)?contracts\/(?:[^/]+\.(?:md|ya?ml|json))?$/,
);
const PRODUCT_NAME = anyOf(
  'i',
  /^(?:node|next|nuxt|vue|react|express|nest|chart|three|d3|alpine)(?:\.js(?:\/|$)|\/\w+\.js$)/,
  /^(?:whisper|llama)\.cpp$/,
);
const count = (text: string, char: string) => text.split(char).length - 1;

/**
 * Strips the surrounding punctuation from a path in a sentence. Brackets that belong to the path stay, as in
 * `app/(auth)/[id]/page.tsx`.
 */
function bare(word: string): string {
  let path = word.replace(/^[*]+|[.:!?*]+$/g, '');
  if (/^\(.*\)$/.test(path) && EXTENSION.test(path.slice(0, -1))) path = path.slice(1, -1);
  if (count(path, '(') > count(path, ')')) path = path.slice(path.indexOf('(') + 1);
  if (count(path, ')') > count(path, '(')) path = path.slice(0, path.lastIndexOf(')'));
  return path.replace(/:\d[\d:-]*$/, '');
}

const STORED = /written|saved|stored|logged|persisted|cached|kept/;
const STORE_VERB = /save|store|persist|log|cache|dump|export|append|record|keep|write|read|load/;
const RUN_TIME_WORDS = anyOf(
  /writes|saves|stores|logs|persists|caches|dumps|exports|appends/,
  /outputs?|produces|emits/,
  STORED,
  pattern`${STORE_VERB}\b[^.;]{1,60}?\b(?:to|into|in|from|as)|at run ?time`,
  /when (?:it )?runs?/,
);
/**
 * Words that describe what the program does when it runs. "The program saves its list to `books.json`" names
 * a file that no task has to write.
 */
const AT_RUN_TIME = caseless`\b${RUN_TIME_WORDS}\b`;
const DATA = /\.(?:json|ya?ml|xml|txt|csv|png|html)$|^\.?(?:tmp|logs?|out|output|cache|data)\//;
/** In a code span, a path may hold spaces after its folder. */
const SPACED_PATH = /`([\w.-]+\/[\w ./-]* [\w .-]*\.\w{1,5})`/g;
const SPACE = '\u0000';

const NAME_IN_FOLDER =
  /(?<=[\w)\]]\/)(?<!\.(?:[cm]?[jt]sx?|py|go|rs|rb|md|json)\/)[\w.+-]{1,100}\.\w{1,8}(?![\w/])/g;

function isProjectPath(path: string): boolean {
  const isFile =
    EXTENSION.test(path) ||
    /(?:^|\/)(?:Dockerfile|Makefile|Gemfile|Rakefile|\.gitignore|\.env[\w.]*\.example)$/.test(path);
  const isFolder = /^[\w.][\w.()[\]/-]+\/$/.test(path);
  const isOther =
    /^[/[~-]|^\.\w{1,4}$|[\u3040-\u309F]\.\w+$|^\.(?:test|spec)\.|:\/\/|[=*]/.test(path) ||
    PRODUCT_NAME.test(path) ||
    DESIGN_DOCUMENT.test(path);
  return (isFile || isFolder) && !isOther;
}

/** `a.js/b.js` names two files, and so does `a.hpp/.cpp`. */
function alternatives(word: string): string[] {
  const [, stem, first, second] = /^(.+)(\.\w{1,4})\/(\.\w{1,4})\W?$/.exec(word) ?? [];
  if (stem) return [stem + first, stem + second];
  return word.split(/(?<=\w\.(?:[cm]?[jt]sx?|py|go|rs|rb|md|json))\/(?=[\w-]+\.\w+\W?$)/);
}

const HANDS_OFF = /^\W*(?:do not|don['’]t|never|must not) (?:touch|edit|change|modify|delete)\b/i;

function filesInSentence(sentence: string): string[] {
  if (HANDS_OFF.test(sentence)) return [];
  const joined = sentence.replace(SPACED_PATH, (span, path: string) =>
    isKnownCommand(path) ? span : span.replaceAll(' ', SPACE),
  );
  const words = joined
    .split(/[\s`"',;|<>\u3000-\u303F\uFF00-\uFFEF]|\]\(/)
    .filter((word) => word.length < 260);
  const paths = words
    .flatMap((word) => (PRODUCT_NAME.test(word) ? [] : alternatives(word)))
    .map((word) => bare(word).replaceAll(SPACE, ' '))
    .filter(isProjectPath);
  const isMadeByProgram = (path: string) =>
    DATA.test(path) && !isTooling(path) && AT_RUN_TIME.test(sentence.slice(0, 1000));
  const written = paths.filter((path) => !isMadeByProgram(path));
  // If the sentence names exactly one folder, take its bare file names to be in that folder.
  const [folder, ...others] = written.filter((path) => path.endsWith('/'));
  if (folder === undefined || others.length > 0) return written;
  const isItsFile = (path: string) =>
    !path.includes('/') &&
    !isTooling(path) &&
    !/^\.|^[A-Z]+\.md$|file$|^(?:Package\.swift|composer\.json)$/.test(path);
  return written.map((path) => (isItsFile(path) ? folder + path : path));
}

/**
 * The project files that prose names. Routes, links, the plan's own documents and a program's output are not
 * among them.
 */
export function filesIn(text: string): string[] {
  // Put spaces round paths in Japanese and Chinese text, which has none there.
  const spaced = text.replace(
    /(?<=\.[a-z]{1,6})(?=[\u3040-\u9FFF])|(?<=[\u3040-\u309F])(?=[\w-]+[./])/g,
    ' ',
  );
  const paths = spaced.split(/\n|(?<=[.;!?]) (?=[A-Z])/).flatMap(filesInSentence);
  // Drop a bare file name if the text also gives that name with its folder.
  const placed = new Set(spaced.match(NAME_IN_FOLDER));
  return unique(paths.filter((path) => !placed.has(path)));
}

/** The commands in code spans, code blocks and lines of their own. They are only ever suggestions. */
export function commandsIn(text: string): string[] {
  const candidates = text.split('\n').flatMap((line) => {
    const spans = line.split('`').filter((_, index) => index % 2 === 1);
    return spans.length > 0 ? spans : [line];
  });
  const lines = candidates.map((line) => line.trim().replace(/^\$ /, ''));
  const isSentence = (line: string) =>
    /\s(?:the|an?|is|are|passes|succeeds|should|and|with|for|to|that)\b(?![./-])/.test(line);
  return unique(lines.filter((line) => line.length < 500 && isKnownCommand(line) && !isSentence(line)));
}
