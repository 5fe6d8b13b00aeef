// Records each file's result by intercepting Jest's `addResult`. A --reporters option is not used, since it
// would replace the user's own.
const Module = require('node:module');
const { stripVTControlCharacters } = require('node:util');
const { guarded, laterErrors, leaveEnvironment, openReport, showValues } = require('./report.cjs');

const withoutStack = (text) => text.split(/\n\s+at /)[0].trim();

function failure(test) {
  const stack = stripVTControlCharacters(test.failureMessages?.[0] ?? '');
  const details = test.failureDetails?.[0];
  const values = details?.matcherResult ?? details ?? {};
  const text = withoutStack(stack);
  // Jest's own assertion errors call themselves Error, and it rewrites those of node:assert with no type.
  const asserted = details?.matcherResult || /^assert[.(]/.test(text);
  const message = asserted ? `AssertionError: ${text.replace(/^\w*Error: /, '')}` : text;
  const later = laterErrors(test.failureMessages?.slice(1).map(stripVTControlCharacters) ?? []);
  return { message: message + later, stack, ...showValues(values) };
}

function fileFailure(result) {
  const { message = '', stack } = result.testExecError;
  const text = stripVTControlCharacters(`${stack || ''}\n${message}`);
  // Jest puts a page of advice before a syntax error.
  const typed = /^\s*(\w*Error\b.*:.*)/m.exec(text)?.[1];
  return { message: typed ?? `Error: ${withoutStack(message)}`, stack: text };
}

function addFile(add, result) {
  const place = { file: result.testFilePath, scope: result.displayName?.name };
  for (const test of result.testResults) {
    const named = { ...place, titles: [...test.ancestorTitles, test.title] };
    if (test.status === 'failed') add({ ...named, outcome: 'failed', ...failure(test) });
    else add({ ...named, outcome: test.status === 'passed' && !test.failing ? 'passed' : 'skipped' });
  }
  if (!result.testExecError) return;
  const load_error = result.testResults.length === 0;
  add({ ...place, titles: [], outcome: 'failed', load_error, ...fileFailure(result) });
}

function watched(original) {
  let add;
  const record = guarded((result) => {
    add ??= openReport('jest');
    addFile(add, result);
  });
  return {
    ...original,
    __esModule: true,
    addResult(total, result) {
      record(result);
      return original.addResult(total, result);
    },
  };
}

function watch() {
  leaveEnvironment();
  const load = Module._load;
  Module._load = function (request, parent, ...rest) {
    const loaded = load.call(this, request, parent, ...rest);
    const fromCore = request === '@jest/test-result' && /@jest[\\/]core[\\/]/.test(parent?.filename);
    return fromCore && loaded.addResult ? watched(loaded) : loaded;
  };
}

module.exports = { watch };
