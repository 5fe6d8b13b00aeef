// Prints the events of `go test -json` as `go test` would have printed them.

const FRAMING = /^=== (?:RUN|PAUSE|CONT|NAME|ATTR|ARTIFACTS) /;
const VERDICT = /^\s*--- (?:PASS|FAIL|SKIP): /;
const PACKAGE_LINE = /^(?:ok {2}|\? {3}|FAIL)?\t/;
const LOGGED = /^ {4}/;

/** A failed test's heading, its log, and then its failed subtests, each a level deeper. */
function failureText(test, depth = 0) {
  const indent = '    '.repeat(depth);
  const own = [test.verdict, ...test.logged].filter(Boolean).map((line) => indent + line);
  return [...own, ...test.failedChildren.map((child) => failureText(child, depth + 1))].join('');
}

/** Gives the function to call with each event. `showsPassing` is for a run with no package named. */
function quietPrinter(showsPassing) {
  const packages = new Map();

  function hearTest(held, { Action, Test, Output }) {
    if (Action === 'run') held.tests.set(Test, { logged: [], failedChildren: [] });
    const test = held.tests.get(Test);
    if (Action === 'output') {
      if (FRAMING.test(Output)) return;
      if (test && VERDICT.test(Output)) test.verdict = Output.trimStart();
      else if (test?.verdict && /^\s*--- FAIL/.test(test.verdict)) test.logged.push(Output);
      else if (test && LOGGED.test(Output)) test.logged.push(Output);
      else held.text.push(Output);
    }
    if (Action === 'fail' && test) {
      let parentName = Test;
      do parentName = parentName.slice(0, Math.max(0, parentName.lastIndexOf('/')));
      while (parentName && !held.tests.has(parentName));
      if (parentName) held.tests.get(parentName).failedChildren.push(test);
      else held.text.push(failureText(test));
    }
    if (['pass', 'fail', 'skip'].includes(Action)) held.tests.delete(Test);
  }

  return (event) => {
    if (!packages.has(event.Package)) packages.set(event.Package, { text: [], tests: new Map() });
    const held = packages.get(event.Package);
    if (event.Test) return hearTest(held, event);
    if (event.Action === 'output') return held.text.push(event.Output);
    if (!['pass', 'fail', 'skip'].includes(event.Action)) return;
    const whole = event.Action === 'fail' || showsPassing;
    const lines = whole ? held.text : held.text.filter((line) => PACKAGE_LINE.test(line)).slice(-1);
    process.stdout.write(lines.join(''));
    packages.delete(event.Package);
  };
}

function verbosePrinter(event) {
  if (event.Action === 'output') process.stdout.write(event.Output);
}

module.exports = { FRAMING, VERDICT, quietPrinter, verbosePrinter };
