// Finds a new test that no runner will ever see, and that therefore is in no report, not even as skipped.
import { tally } from '../text.js';
import { addedLines, type ChangedFile, identifiersIn } from './change.js';
import { doubt, type Remark } from './remarks.js';

const PYTHON_TEST = /^(?:async )?def (test\w*)\(/;
const PRIVATE_GO_TEST = /^func (test[A-Z_]\w*)\(t \*testing\.T\) \{/;

const namesIn = (lines: readonly string[], definition: RegExp) =>
  lines.flatMap((line) => definition.exec(line)?.[1] ?? []);

/** The top-level Python tests that the work defined twice. Only the later one runs. */
function shadowedIn({ before, after }: ChangedFile): string[] {
  const countsOf = (text = '') => tally(namesIn(text.split('\n'), PYTHON_TEST));
  const old = countsOf(before.text);
  const doubled = [...countsOf(after.text)].filter(
    ([name, count]) => count > Math.max(1, old.get(name) ?? 0),
  );
  return doubled.map(([name]) => name);
}

export function unrunTests(tests: readonly ChangedFile[]): Remark[] {
  const mentions = tally(tests.flatMap(({ after }) => identifiersIn(after.text)));
  return tests.flatMap((file) => {
    const uncalled = namesIn([...addedLines(file).values()], PRIVATE_GO_TEST).filter(
      (name) => mentions.get(name) === 1,
    );
    const messages = [
      ...shadowedIn(file).map((name) => `${file.path} defines ${name} twice, so the first one never runs.`),
      ...uncalled.map(
        (name) => `${name} in ${file.path} never runs, because its name does not start with "Test".`,
      ),
    ];
    return messages.map((message) => doubt('test_not_run', message, { file: file.path }));
  });
}
