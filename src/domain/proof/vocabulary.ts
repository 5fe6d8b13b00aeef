// Compares the words of a task with the words of code, which inflects, shortens and replaces them.

const wordSet = (text: string) => new Set(text.trim().split(/\s+/));

/** Words that any task may use, whatever it is about. */
const EMPTY_WORDS = wordSet(`
  the and for with that this these those from into when then than not are was has have its their them they
  there which what where who how whether also only just still such same other another each every all any both
  some more most own but out off over about through via per does can may must should need needs will one two
  three once first second always never now new old very too many much nothing something anything everything
  add adds added use uses used using make makes made get gets give gives given take takes put set sets goes
  return returns returned say says show shows explain explains describe describes document documents section
  include includes contain contains provide provides provided support supports implement ensure handle handles
  write writes read reads call calls called pass passes passed function functions method value values result
  input output case cases code file files test tests cover covers readme example examples before after
  single simple small good valid normal plain needed supplied specified configured selected requested expected
  generated updated changed created shared related existing successful regular ordinary optional remaining
`);

/** Each pair holds words of a task, and then the words by which code or tests may say the same. */
const SYNONYMS = [
  ['invalid malformed bad illegal unreadable corrupt', 'invalid malformed bad error err throw raise reject'],
  ['failed failing rejected', 'fail error err throw raise reject catch except'],
  [
    'error errors throws raises rejects refused refuses fails',
    'error err throw raise reject panic exception none',
  ],
  ['prints printed logs logged', 'print println printf console stdout stderr log'],
  ['order ordered sorted alphabetical oldest newest', 'sort order'],
  ['rounds rounded nearest', 'round floor ceil fixed'],
  ['zero negative', '0 zero negative'],
  ['empty blank', '0 empty blank length len trim strip'],
  [
    'missing absent unknown omitted',
    'missing absent unknown undefined none null nil found exist no not without throw raise',
  ],
  ['duplicate duplicated repeated', 'set seen unique dedupe duplicate twice again'],
].map(([said = '', written = '']) => ({ said: wordSet(said), written: [...wordSet(written)] }));

const SHORTEST_ABBREVIATION = 3;
const LONGEST_STEM = 6;

function wordsIn(text: string): string[] {
  const spaced = text.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ');
  return spaced.toLowerCase().match(/\p{L}+|\p{N}+/gu) ?? [];
}

/** A rough stem, which is the same for "retry", "retries" and "retried". */
function stemOf(word: string): string {
  const bare = word.replace(/(?<=\p{L}{3})(?:ie[sd]|ing|ed|es|ly|[sey])$/u, '');
  return bare.replace(/(.)\1$/, '$1').slice(0, LONGEST_STEM);
}

/** The spellings under which code may hold a flag. For `no-dry-run` they include `dryRun` and `dry_run`. */
export function spellingsOf(flag: string): string[] {
  const camel = (name: string) => name.replace(/-(\w)/g, (_whole, letter: string) => letter.toUpperCase());
  const names = [flag, flag.replace(/^no-/, '')];
  return [...new Set(names.flatMap((name) => [name, camel(name), name.replaceAll('-', '_')]))];
}

/** The words that say what a text is about. */
export const keywordsOf = (text: string) =>
  wordsIn(text).filter((word) => /^\p{L}{3}/u.test(word) && !EMPTY_WORDS.has(word));

/** The words of a text, in which a task's keywords can be looked up. */
export class Vocabulary {
  private readonly words: Set<string>;
  private readonly stems: Set<string>;

  constructor(text: string) {
    this.words = new Set(wordsIn(text));
    this.stems = new Set([...this.words].map(stemOf));
  }

  hasWord = (keyword: string) => this.stems.has(stemOf(keyword));

  /** Like `hasWord`, but an abbreviation or a synonym counts too. */
  hasIdea = (keyword: string) => this.hasWord(keyword) || this.abbreviates(keyword) || this.rewords(keyword);

  /** True when the text has the start of this word as a word, such as "config" for "configuration". */
  abbreviates(keyword: string): boolean {
    for (let length = SHORTEST_ABBREVIATION; length < keyword.length - 2; length += 1) {
      const start = keyword.slice(0, length);
      if (this.words.has(start) && !EMPTY_WORDS.has(start)) return true;
    }
    return false;
  }

  private rewords(keyword: string): boolean {
    return SYNONYMS.some(({ said, written }) => said.has(keyword) && written.some(this.hasWord));
  }
}
