import { anyOf, caseless, pattern } from '../../patterns.js';
import { unique } from '../../text.js';
import type { Message } from './types.js';

/**
 * The tools that change nothing. A request for any other tool goes to the executor, which only allowed people
 * may use.
 */
export const GATHERING_TOOLS = ['WebSearch', 'WebFetch', 'Read', 'Grep', 'Glob'];

/** The tool that a request needs, followed by any alternatives that would also do. */
export type Need = readonly [string, ...string[]];

const SHELL: Need = ['Bash'];
const EDIT: Need = ['Edit', 'Write', 'Bash'];
const WEB: Need = ['WebSearch'];
const PAGE: Need = ['WebFetch', 'WebSearch'];
const FILES: Need = ['Read', 'Grep'];

const POLITE_WORDS = anyOf(
  /hey|hi|ok|okay|yes|yeah|so|now|also|just|please|pls|kindly|quickly|go ahead and/,
  /go|try to|try|let's|mind|(?:can|could|would|will) (?:you|u)/,
  /i(?: need| want|'d like| would like) you to|help me/,
);
const POLITE = caseless`^(?:[\s,:!-]+|${POLITE_WORDS}\b(?! for it| ahead$))+`;
const verbs = (...lists: string[]) =>
  new RegExp(String.raw`^(?:re-?)?(?:${lists.join('|')})(?:[nptg]?ing)?\b`, 'i');

/** Verbs that, when said to a bot, can only be a request to run a command. */
const RUNS = verbs(
  'run(?! (?:me|us) through| that by| away)|execut(?:e|ing)|deploy|install|uninstall',
  'restart|reboot|compil(?:e|ing)|lint',
  'delet(?:e|ing)|remov(?:e|ing)|rm|commit(?! to)|rebas(?:e|ing)|revert|roll ?back',
  'migrat(?:e|ing)|upgrad(?:e|ing)',
);
const EDITS = verbs('edit|renam(?:e|ing)|refactor|implement|patch');
/**
 * The verbs in this list and the next are also used in everyday speech ("drop some wisdom", "write a poem"),
 * so they count only when their object is technical.
 */
const MAY_RUN = verbs(
  'start|stop|kill|build|test|clean|clear|wipe|purge|flush|nuke|drop|get rid of|push',
  'pull(?! up)|merg(?:e|ing)|publish|release',
  'kick off|trigger|launch|spin up|shut down|bounce|reset|move|copy|seed|back up',
  'switch to|checkout|regenerate',
);
const MAY_EDIT = verbs(
  'fix|chang(?:e|ing)|updat(?:e|ing)|bump|replac(?:e|ing)|format|writ(?:e|ing)|add',
  'creat(?:e|ing)|make(?! up)|generat(?:e|ing)|set|open(?= an? )',
);
const SEARCHES = verbs(
  'search|google|look(?:ing)? (?:\\S+ ){0,3}?(?:up|into|for)|research',
  'find(?! (?:this|that|it) \\w+\\?)|pull up|fetch|grab|dig',
  'investigate|browse|(?:see|check) (?:what|if|whether|how|when)',
);
const READS = verbs('read|open|show|list|grep|count|summari[sz]e|check|review|look at|inspect');

const SOURCE_EXTENSION = /[cm]?[jt]sx?|json|ya?ml|toml|md|py|go|rs|java|rb|sql|log|txt|css|html|env/;
const FILE = caseless`[\w-]\.${SOURCE_EXTENSION}\b|\b(?:src|lib|tests?|docs)\/\w`;
const PRODUCT = /\b(?:node|next|vue|nuxt|three|d3)\.js\b/gi;
const IN_PROJECT = /\b(?:(?:the|our|this) (?:repo|repository|codebase|code|project|logs?|source)|readme)\b/i;
const ARTEFACT_NOUN = anyOf(
  /files?|folders?|director(?:y|ies)|branch(?:es)?|tests?|suite|scripts?/,
  /migrations?|endpoint|route|column|tables?|dependenc(?:y|ies)|deps|packages?/,
  /imports?|tag|pr|pull request|bug|typo|errors?|lint|version|cache|builds?|server/,
  /service|containers?|docker|process|database|db|queue|logs?|pipeline|ci|app/,
  /module|function|config|staging|prod|production|main|master|changes|node_modules/,
  /dist/,
);
const ARTEFACT = caseless`\b${ARTEFACT_NOUN}\b|\``;
const VERSION_CONTROL = /\b(?:branch|tag|pr|pull request)\b/i;
const CURRENT_TOPIC = anyOf(
  /weather|forecast|news|headlines/,
  /(?:latest|newest|current) (?!status|failure|decision|bead)\w+|price of/,
  /stock price|exchange rate|who won|will it (?:rain|snow)|release date|end of life/,
  /this (?:week|month|year)|what(?:'s new| changed) in|^is \S+ down/,
);
const CURRENT = caseless`\b${CURRENT_TOPIC}\b`;
const FACT_OPENING = anyOf(
  /what|who|when|where|which|is|are|will|has|how(?:'s| is| much| many)|any|tell me/,
  /give me|get|check|show/,
);
const ASKS_FACT = caseless`^${FACT_OPENING}\b`;
const ASKS_OPINION = /\b(?:think|opinion|feel|favou?rite|you like|prefer|should)\b/i;
const TOOL_NAME = /git|npm|npx|pnpm|yarn|cargo|docker|kubectl/;
const COMMAND = pattern`^(?:\`?${TOOL_NAME} (?!is\b|or\b|vs\b)[a-z-]+(?: \S+){0,3}\`?(?<!\?)$|\$ \S)`;
/** A clause whose first word looks like a verb but is a noun, so that it gives no order. */
const NO_ORDER = /^\w+(?:\W*$| (?:is|are|was|has|vs|or|failed|passed|status|results?|me|us|your)\b)/i;

const inProject = (text: string) => FILE.test(text.replace(PRODUCT, '')) || IN_PROJECT.test(text);

function changeIn(clause: string, whole: string): Need | undefined {
  if (COMMAND.test(clause)) return SHELL;
  if (NO_ORDER.test(clause)) return undefined;
  if (RUNS.test(clause)) return SHELL;
  if (EDITS.test(clause)) return EDIT;
  // If the clause ends in a pronoun, as "flush it" does, look for its object in the rest of the message.
  const object = /\b(?:it|them|that|this)\W*$/i.test(clause)
    ? whole.replace(clause, '')
    : clause.replace(/^\S+/, '');
  if (!inProject(object) && !ARTEFACT.test(object)) return undefined;
  if (MAY_RUN.test(clause)) return SHELL;
  if (!MAY_EDIT.test(clause)) return undefined;
  return VERSION_CONTROL.test(clause) ? SHELL : EDIT;
}

function gatheringIn(clause: string): Need | undefined {
  const gathers = SEARCHES.test(clause) || READS.test(clause);
  const asksFact = ASKS_FACT.test(clause) && !ASKS_OPINION.test(clause);
  if (/https?:\/\//.test(clause) && (gathers || asksFact)) return PAGE;
  const asksWhere = asksFact && /^(?:where|which|how many|what(?:'s| is) in|what does)\b/i.test(clause);
  if (inProject(clause) && (gathers || asksWhere)) return FILES;
  return SEARCHES.test(clause) || (CURRENT.test(clause) && asksFact) ? WEB : undefined;
}

const bare = (clause: string) => clause.replace(POLITE, '');

/**
 * The tools that the message itself asks for. Only an order counts: "how do I build and deploy it?" and
 * "don't delete or run it" need none.
 */
function ownNeeds(text: string): Need[] {
  const clauses = text.split(/[.!?;]\s+|\n/).flatMap((sentence) => {
    if (
      /^(?:how (?:do|to|can|would|should)|why|should|do i|don'?t|do not|never|if|what (?:if|happens))\b/i.test(
        bare(sentence),
      )
    )
      return [];
    return sentence
      .split(/, /)
      .flatMap((part) =>
        /^(?:i|we|they)\b/i.test(bare(part)) ? [] : part.split(/(?:^| )(?:and then|and|then) /i),
      );
  });
  const needs = clauses.map(bare).map((clause) => changeIn(clause, text) ?? gatheringIn(clause));
  return unique(needs.filter((need) => need !== undefined));
}

const DO_THAT = /^(?:do (?:that|it|this|the same|so)|go ahead|go for it|again|one more time)\b/i;
const SUGGESTION = anyOf(
  /(?:we|someone|somebody|i) (?:should|needs? to|ha(?:ve|s) to|must)/,
  /can (?:someone|anyone|somebody)/,
);
const PROPOSES = caseless`^.*?\b${SUGGESTION}\b|^@\S+`;

/** What a request to the bot needs. "Do that" means the latest thing that a person proposed. */
export function needsOf(text: string, history: readonly Message[]): { needs: Need[]; meant?: Message } {
  if (!DO_THAT.test(bare(text))) return { needs: ownNeeds(text) };
  const proposed = (message: Message) =>
    message.from ? [] : ownNeeds(message.text.replace(/[^\S\n]+/g, ' ').replace(PROPOSES, ''));
  const meant = history.slice(-5).findLast((message) => proposed(message).length > 0);
  return meant ? { needs: proposed(meant), meant } : { needs: [] };
}
