import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { argsOf } from '../../src/cli/call.js';
import { positionalsOf, wordsOf } from '../../src/cli/command.js';
import { readWithYargs } from '../../src/cli/explain.js';
import { readPlainLine } from '../../src/cli/parse.js';
import { COMMANDS } from '../../src/cli/table/index.js';
import { plannedProject } from '../support/run.js';

const nameOf = (command) => wordsOf(command).join(' ');
const optionsOf = (command) => Object.entries({ ...command.options, json: { type: 'boolean' } });
const camelCase = (name) => name.replace(/-(.)/g, (_match, letter) => letter.toUpperCase());

/** All that a handler can learn from a reading. Flags that are false and values that are absent are left out. */
function meaningOf(reading) {
  if (typeof reading === 'string') return { prints: reading };
  const args = argsOf(reading);
  const meaning = { command: nameOf(reading.command) };
  const positionals = positionalsOf(reading.command).map(({ name }) => [name, { type: 'string' }]);
  for (const [name, { type }] of [...positionals, ...optionsOf(reading.command)]) {
    const value = type === 'boolean' ? args.flag(name) : args.list(name);
    if (value) meaning[name] = value;
  }
  return meaning;
}

async function meaningToYargs(argv) {
  try {
    return meaningOf(await readWithYargs(argv));
  } catch (error) {
    if (error.code !== 'usage') throw error;
    return { refused: error.message };
  }
}

const KEYWORDS = ['true', 'false', 'TRUE', 'help', 'completion', 'show', 'next', 'null', '__proto__'];
const NUMBERS = ['0', '007', '1e3', '0x10', '1.50', '-1', '-1.5', '-.5'];
const PUNCTUATED = ['', ' ', '"quoted"', "'quoted'", 'a=b', '=', 'a.b', 'a\nb'];
const DASHED = ['-', '--', '---', '-x', '-h', '--help', '--version', '--json', '--no-json', '--json=1'];
const anyWord = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom(...KEYWORDS, ...NUMBERS, ...PUNCTUATED, ...DASHED) },
  { weight: 2, arbitrary: fc.constant('demo') },
  { weight: 1, arbitrary: fc.string({ maxLength: 4 }) },
);

function usualOption([name, { type }]) {
  if (type === 'boolean') return fc.constant([`--${name}`]);
  return anyWord.chain((value) => fc.constantFrom([`--${name}`, value], [`--${name}=${value}`]));
}

function unusualOption([name]) {
  const spellings = [`--${name}`, `--no-${name}`, `--${camelCase(name)}`, `-${name}`, `--${name}.x`];
  return fc
    .tuple(fc.constantFrom(...spellings), anyWord)
    .chain(([option, value]) => fc.constantFrom([option], [option, value], [`${option}=${value}`]));
}

/** Lines that hold what the command requires, in any order, among other words that may or may not be valid. */
function linesOf(command) {
  const positional = anyWord.map((word) => [word]);
  const anyOption = fc.constantFrom(...optionsOf(command));
  const extra = fc.oneof(
    { weight: 6, arbitrary: anyOption.chain(usualOption) },
    { weight: 1, arbitrary: anyOption.chain(unusualOption) },
    { weight: 1, arbitrary: positional },
    { weight: 1, arbitrary: fc.constant(['--']) },
  );
  const requiredOptions = optionsOf(command).filter(([, { required }]) => required);
  const needed = fc.tuple(
    ...positionalsOf(command).map(() => positional),
    ...requiredOptions.map(usualOption),
  );
  const rest = fc
    .tuple(needed, fc.array(extra, { maxLength: 3 }))
    .map((groups) => groups.flat())
    .chain((parts) => fc.shuffledSubarray(parts, { minLength: parts.length }));
  const before = fc.oneof({ weight: 9, arbitrary: fc.constant([]) }, { weight: 1, arbitrary: extra });
  return fc.tuple(before, rest).map(([first, parts]) => [...first, ...wordsOf(command), ...parts.flat()]);
}

test('yargs agrees on every line that the fast path reads', async () => {
  const lines = fc.oneof(...COMMANDS.map(linesOf));
  const property = fc.asyncProperty(lines, async (argv) => {
    const reading = readPlainLine(argv);
    // Any other line goes to yargs, so it has only one reading. fast-check fails if too few lines are left.
    fc.pre(reading !== undefined);
    expect(await meaningToYargs(argv)).toEqual(meaningOf(reading));
  });
  await fc.assert(property, { numRuns: 500, maxSkipsPerRun: 5 });
});

test.each([
  ['--json next --claim', { command: 'next', json: true, claim: true }],
  ['--as me next', { command: 'next', as: ['me'] }],
  ['--json next --claim true', { command: 'next', json: true, claim: true }],
  ['next --claim true --json true', { command: 'next', json: true, claim: true }],
  ['next --claim=false --json true', { command: 'next', json: true }],
  ['next --claim false', { command: 'next' }],
  ['status false', { command: 'status', session: ['false'] }],
  ['next demo --claim false', { command: 'next', session: ['demo'] }],
  ['next --claim --no-claim', { command: 'next' }],
  ['next --as --claim=maybe', { command: 'next', as: ['--claim=maybe'] }],
  ['status --session demo --json true', { command: 'status', session: ['demo'], json: true }],
  ['bead edit A --priority -1', { command: 'bead edit', id: ['A'], priority: ['-1'] }],
  ['beads-regenerate --dry-run false demo', { command: 'beads-regenerate', session: ['demo'] }],
  ['beads-regenerate --dry-run false', { command: 'beads-regenerate', session: ['false'], 'dry-run': true }],
  ['beads help', { command: 'beads', session: ['help'] }],
  ['--json import -', { command: 'import', path: ['-'], json: true }],
  ['--json import -- --plan.md', { command: 'import', path: ['--plan.md'], json: true }],
  ['beads demo help', { prints: expect.stringContaining('intent beads <session>') }],
  ['beads demo -h1', { prints: expect.stringContaining('intent beads <session>') }],
  ['help', { prints: expect.stringContaining('intent <command>') }],
  ['beads-regenerate demo --dry-run yes', { refused: 'Unknown argument: yes.' }],
  ['beads-regenerate demo --dryRun', { refused: 'Unknown argument: dryRun.' }],
  ['beads-regenerate demo -- --dry-run', { refused: 'Unknown argument: --dry-run.' }],
  ['bead release A --no-reason', { refused: 'Unknown argument: no-reason.' }],
])('yargs reads `%s`', async (line, meaning) => {
  expect(await meaningToYargs(line.split(' '))).toEqual(meaning);
});

describe('a flag is never false by default', () => {
  const flags = COMMANDS.flatMap((command) =>
    Object.entries(command.options ?? {})
      .filter(([, { type }]) => type === 'boolean')
      .map(([flag]) => [nameOf(command), flag, command]),
  );

  test.each(flags)('%s --%s', async (_name, flag, command) => {
    const line = [...wordsOf(command), ...positionalsOf(command).map(() => 'demo')];
    expect(await meaningToYargs([...line, `--${flag}=true`])).toHaveProperty(flag, true);
    expect(await meaningToYargs([...line, `--${flag}=1`])).toHaveProperty('refused');
    expect(await meaningToYargs([`--${flag}=1`, ...line])).toHaveProperty('refused');
  });

  test.each([
    [['true'], { command: 'doctor', fix: true }],
    [['false', 'FALSE', 'no', 'off', '0'], { command: 'doctor' }],
    [
      ['', '1', 'yes', 'on', 'True', 'ture', 'true\n'],
      { refused: expect.stringContaining('takes true or false') },
    ],
  ])('the values %j', async (values, meaning) => {
    for (const value of values) expect(await meaningToYargs(['doctor', `--fix=${value}`])).toEqual(meaning);
  });

  test.each(['--json=y', '--help=y', '--version=', '-h=y'])('%s is refused', async (word) => {
    expect(await meaningToYargs(['doctor', '--fix', word])).toHaveProperty('refused');
  });

  test('`beads-regenerate --dry-run=VALUE` writes nothing unless the value means false', async () => {
    const project = await plannedProject(1);
    await project.ok(['bead-status', 'DEMO-001', '--status', 'failed', '--reason', 'The comma stays']);
    const before = project.read('.intent/beads-demo.cue');
    const regenerate = async (value) => {
      const { exit } = await project.run(['beads-regenerate', 'demo', '--log-only', `--dry-run=${value}`]);
      return { exit, wrote: project.read('.intent/beads-demo.cue') !== before };
    };
    expect(await regenerate('1')).toEqual({ exit: 2, wrote: false });
    expect(await regenerate('yes')).toEqual({ exit: 2, wrote: false });
    expect(await regenerate('true')).toEqual({ exit: 0, wrote: false });
    expect(await regenerate('false')).toEqual({ exit: 0, wrote: true });
  });
});
