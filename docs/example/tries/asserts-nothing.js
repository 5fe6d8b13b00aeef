import test from 'node:test';

test('joins the words', () => {});
