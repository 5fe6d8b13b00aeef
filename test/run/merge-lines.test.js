import fc from 'fast-check';
import { expect, test } from 'vitest';
import { keepsEdit, mergeLines } from '../../src/domain/run/merge-lines.js';

const bytes = (text) => Buffer.from(text, 'latin1');
const merge = (...texts) => mergeLines(...texts.map(bytes))?.toString('latin1');

/** What happens to each line of a file, and who does it. */
const fates = fc.array(
  fc.constantFrom('kept', 'user edits', 'user deletes', 'agent edits', 'agent deletes'),
  { maxLength: 12 },
);

function textAfter(lines, ...editors) {
  const line = (fate, at) => {
    const [who, does] = fate.split(' ');
    if (!editors.includes(who)) return `line ${at} \xe9\r\n`;
    return does === 'edits' ? `${who} ${at}\n` : '';
  };
  return lines.map(line).join('');
}

test('edits to different lines are merged byte for byte, even where they touch', () => {
  fc.assert(
    fc.property(fates, (lines) => {
      const [base, users, agents] = [[], ['user'], ['agent']].map((editors) => textAfter(lines, ...editors));
      expect(merge(base, users, agents)).toBe(textAfter(lines, 'user', 'agent'));
    }),
  );
});

test.each([
  ['the same line', 'a\nb\n', 'a\nmine\n', 'a\ntheirs\n'],
  ['lines inside what the other removes', 'a\nb\nc\n', 'a\n', 'a\nb\ninside\nc\n'],
  ['a last line with no end', 'a\n', 'a\nmine', 'a\ntheirs\n'],
  ['a binary file', 'a\n\0\nb\n', 'A\n\0\nb\n', 'a\n\0\nB\n'],
])('edits to %s are not merged', (_what, ...texts) => {
  expect(merge(...texts)).toBeUndefined();
});

test.each([
  ['a\nmine\nmore\n', true],
  ['changed\nmine\n', true],
  ['a\nmine, reworded\n', false],
  ['a\n', false],
])('%j keeps the added line: %s', (later, keeps) => {
  expect(keepsEdit(bytes('a\n'), bytes('a\nmine\n'), bytes(later))).toBe(keeps);
});
