import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import test from 'node:test';

test('keeps five words', () => {
  const printed = execFileSync(process.execPath, ['slug.js', 'a b c d e f'], { encoding: 'utf8' });
  assert.equal(printed.trim(), 'a-b-c-d-e');
});
