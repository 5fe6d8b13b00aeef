import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import test from 'node:test';

test('joins the words', () => {
  const printed = execFileSync(process.execPath, ['slug.js', 'Hi, you!'], { encoding: 'utf8' });
  assert.equal(printed.trim(), 'hi-you');
});
