// Reads Vitest's own results as it exits. A --reporter option would replace the reporters of the user's config.
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');
const { describeError, guarded, laterErrors, leaveEnvironment, openReport } = require('./report.cjs');

function failure(task) {
  const [error, ...later] = task.result?.errors ?? [];
  const described = describeError(error ?? 'The test failed.');
  described.message += laterErrors(later.map(({ message }) => message));
  // Vitest prints the values itself, and gives "undefined" for an error that has none.
  if (described.expected === 'undefined' && described.actual === 'undefined')
    return { outcome: 'failed', message: described.message, stack: described.stack };
  return { outcome: 'failed', ...described };
}

function addTask(add, task, place) {
  const state = task.result?.state;
  if (task.tasks) {
    for (const child of task.tasks) addTask(add, child, { ...place, titles: [...place.titles, child.name] });
    if (state !== 'fail' || !task.result.errors?.length) return;
    const load_error = place.titles.length === 0 && task.tasks.length === 0;
    add({ ...place, ...failure(task), load_error });
  } else if (state === 'fail') {
    add({ ...place, ...failure(task) });
  } else {
    add({ ...place, outcome: state === 'pass' && !task.fails ? 'passed' : 'skipped' });
  }
}

function report(vitest) {
  if (vitest.mode === 'benchmark') return;
  const add = openReport('vitest');
  for (const file of vitest.state.getFiles())
    addTask(add, file, { file: file.filepath, scope: file.projectName || undefined, titles: [] });
}

/** The module that exports the built-in reporters, which moved in version 4.1. */
function reportersModule(folder) {
  const { version } = require(join(folder, 'package.json'));
  const [major, minor] = version.split('.').map(Number);
  const moved = major > 4 || (major === 4 && minor >= 1);
  return pathToFileURL(join(folder, 'dist', moved ? 'node.js' : 'reporters.js')).href;
}

/** Gets hold of the Vitest instance, which is passed to each reporter as it starts. */
function watchReporters(exported) {
  let vitest;
  for (const [name, reporter] of Object.entries(exported)) {
    const onInit = name.endsWith('Reporter') ? reporter.prototype?.onInit : undefined;
    if (!onInit) continue;
    reporter.prototype.onInit = function (...args) {
      vitest ??= args[0];
      return onInit.apply(this, args);
    };
  }
  process.on(
    'exit',
    guarded(() => vitest && report(vitest)),
  );
}

function watch(folder) {
  leaveEnvironment();
  if (process.argv[2] === 'list') return;
  const url = reportersModule(folder);
  // Defer the import until the user's own loaders have been registered.
  setImmediate(() => {
    import(url).then(watchReporters).catch(() => {});
  });
}

module.exports = { watch };
