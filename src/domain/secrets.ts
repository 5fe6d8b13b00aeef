import type { Env } from './context.js';
import { pattern, withFlags } from './patterns.js';

const MASK = '[masked]';
const SECRET_NAME =
  /(?:^|_)(?:TOKEN|SECRET|PASSWORD|PASSWD|PASS|PASSPHRASE|CREDENTIALS?|(?:API)?KEY|DSN)(?:_|$)/i;
const SHORTEST_ENV_SECRET = 6;

const KEY_HEADING = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----/;
const KEY_CONTENT = /[^-]|-(?!----)/;
const KEY_END = /-----END [A-Z ]{1,50}-----/;
/** Secrets that can be recognised by their own form. */
const TOKENS = [
  withFlags('g', pattern`${KEY_HEADING}${KEY_CONTENT}{0,10000}${KEY_END}?`),
  /\b(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-|sk-|[sr]k_(?:live|test)_|whsec_|pypi-)[\w-]{16,}/g,
  // A token that a test runner has shortened by putting `...` in its middle.
  /\b(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|sk-|[sr]k_(?:live|test)_)[\w-]{0,15}\.{3}[\w-]+/g,
  /\b(?:npm|hf)_[A-Za-z0-9]{30,}/g,
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  /\b(?:AIza|ya29\.|SG\.)[\w.-]{30,}/g,
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
];

const KEY_BODY = withFlags('g', pattern`(${KEY_HEADING})(${KEY_CONTENT}{0,10000})`);

const CURL_USER = /\bcurl\b[^\n]{0,300}? (?:-u ?|--user )["']?[^\s:]{0,100}:/;
const MYSQL_PASSWORD_FLAG = /\b(?:mysql\w*|mariadb)\b[^\n]{0,300}? -p["']?/;
/**
 * Secrets that can be recognised by the text before them. That text is the first group, and is not masked.
 */
const AFTER_A_LABEL = [
  /(:\/\/[^\s:/@]{0,100}:)[^\s/]{1,200}(?=@)/g,
  /(\bauthorization["']?\s{0,3}[:=]\s{0,3}["']?(?:(?:bearer|basic|token|bot) )?)[\w.~+/=-]{8,}/gi,
  /(\bBearer )(?=[a-z]{0,200}[A-Z\d])[\w.~+/=-]{8,}/g,
  /(\bcookie["']?: {0,3}["']?)[\w.-]{1,100}=[^\n"']+/gi,
  /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]+/g,
  /(--(?:password|token|secret|api-key) )[^\s-]\S{5,}/g,
  /(\b[A-Z][A-Z\d_]{0,60}_(?:KEY|PASS|PWD)=["']?|; ?[Pp](?:wd|WD)=(?!\/))[^\s"';$]{6,}/g,
  withFlags('g', pattern`(${CURL_USER}|${MYSQL_PASSWORD_FLAG})[^\s"'$]+`),
  /([?&](?:key|sig|signature|x-amz-signature)=)[^\s&"']{12,}/gi,
];

const SECRET_WORD =
  /token|secret|passw(?:or)?d|passphrase|(?:api|access|secret|private|account|signing)[_-]?key/;
const ASSIGNED_VALUE = /\\?"[^"\n]{4,2000}"|'[^'\n]{4,2000}'|[^\s"'&,;:=<>(){}[\]][^\s"'&,;<>(){}[\]]{3,}/;

const ASSIGNED = withFlags(
  'gi',
  pattern`(${SECRET_WORD}\\?["']?)( {0,3}(?:=>|[:=]) {0,3})(${ASSIGNED_VALUE})`,
);

/**
 * Every pattern above can match only text that also matches this one. Other text is skipped, which saves
 * compiling those patterns.
 */
const COULD_HOLD_ONE = /[:=/-]|Bearer |\.{3}|[\w.]{16}/;

/**
 * Masks the value of an assignment to a name such as `token`, unless it looks like source code. A stack trace
 * may quote `token: string` or `token = readToken`, and those are worth keeping.
 */
function maskAssignment(whole: string, name: string, sign: string, value: string): string {
  const quote = /^\\?["']/.exec(value)?.[0];
  if (value.includes('${') || value.includes(MASK) || value === '$') return whole;
  if (quote) return name + sign + quote + MASK + quote;
  const word = /^(?:string|number|undefined|null|None|true|false|required|missing|invalid|expected)$/i;
  const secret = sign === '=' || /\d/.test(value) || value.length >= 20 || /passw/i.test(name);
  return secret && !word.test(value) ? name + sign + MASK : whole;
}

/**
 * Masks each line inside a private key. A key is recognised by its heading, so a few lines that were later
 * quoted without the heading would otherwise go unmasked.
 */
export const maskKeyLines = (text: string) =>
  text.replace(
    KEY_BODY,
    (_whole, heading: string, body: string) => heading + body.replace(/[\w+/=]{8,}/g, MASK),
  );

/**
 * Masks the start or the end of a secret where it stands next to an ellipsis. Test runners shorten a long
 * value to its two ends, with dots between.
 */
function maskEnds(text: string, value: string): string {
  const lengths = Array.from({ length: Math.min(value.length, 200) }, (_, index) => index + 1);
  const longestFirst = lengths.filter((length) => length >= SHORTEST_ENV_SECRET).reverse();
  const pieces = text.split(/(\.{3}|…)/);
  const masked = pieces.map((piece, at) => {
    const end = at > 0 ? longestFirst.find((length) => piece.startsWith(value.slice(-length))) : undefined;
    const rest = end ? MASK + piece.slice(end) : piece;
    const isCut = at < pieces.length - 1;
    const start = isCut ? longestFirst.find((length) => rest.endsWith(value.slice(0, length))) : undefined;
    return start ? rest.slice(0, -start) + MASK : rest;
  });
  return masked.join('');
}

/** Replaces each value wherever it shows, also as a URL or JSON would spell it. */
export function maskValues(text: string, values: ReadonlySet<string> | readonly string[]): string {
  const spellings = [...values].flatMap((value) => [
    value,
    JSON.stringify(value).slice(1, -1),
    new URLSearchParams({ v: value }).toString().slice(2),
    new URLSearchParams({ v: value }).toString().slice(2).replaceAll('+', '%20'),
  ]);
  const masked = [...new Set(spellings)]
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .reduce((rest, value) => rest.replaceAll(value, MASK), text);
  const hasEnd = (value: string) =>
    masked.includes(value.slice(0, SHORTEST_ENV_SECRET)) ||
    masked.includes(value.slice(-SHORTEST_ENV_SECRET));
  return [...values].filter(hasEnd).reduce(maskEnds, masked);
}

/** Hides tokens, keys and passwords, and the values of secret-looking variables in `env`. */
export function maskSecrets(text: string, env: Env = {}): string {
  const values = Object.entries(env).flatMap(([name, value = '']) =>
    SECRET_NAME.test(name) && !name.startsWith('GIT_CONFIG_') && value.length >= SHORTEST_ENV_SECRET
      ? [value]
      : [],
  );
  let masked = maskValues(text, values);
  if (!COULD_HOLD_ONE.test(masked)) return masked;
  for (const pattern of TOKENS) masked = masked.replace(pattern, MASK);
  for (const pattern of AFTER_A_LABEL) masked = masked.replace(pattern, `$1${MASK}`);
  return masked.replace(ASSIGNED, maskAssignment);
}
