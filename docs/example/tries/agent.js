// Stands in for a coding agent in the guide. It copies prepared files into place, and its first try is wrong.
import { copyFileSync, existsSync } from 'node:fs';

if (process.env.INTENT_BEAD_ID === 'SLUGS-001') {
  const isFirstTry = !existsSync('test/join.test.js');
  copyFileSync('tries/asserts-result.js', 'test/join.test.js');
  copyFileSync(isFirstTry ? 'tries/first.js' : 'tries/second.js', 'slug.js');
  console.log('The words of a title are now joined with hyphens.');
} else {
  copyFileSync('tries/asserts-limit.js', 'test/limit.test.js');
  copyFileSync('tries/five-words.js', 'slug.js');
  console.log('A slug now has five words at most.');
}
