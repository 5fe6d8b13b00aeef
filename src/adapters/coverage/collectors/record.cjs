// The file that this process or thread records to. `../records.ts` reads it.
// A test may replace these functions or the clock, so they are taken now.
const { existsSync, openSync, writeFileSync, writeSync } = require('node:fs');
const { join } = require('node:path');
const { threadId } = require('node:worker_threads');

const { stringify } = JSON;
const folder = process.env.INTENT_COVERAGE;
const root = process.env.INTENT_COVERAGE_ROOT;
const name = `${Date.now()}-${process.pid}-${threadId}`;

let descriptor;
let testCount = 0;

function write(record) {
  descriptor ??= openSync(join(folder, `${name}.jsonl`), 'a');
  writeSync(descriptor, `${stringify(record)}\n`);
}

/** Records a test's file, scope and titles, and gives the key that stands for it. */
function declareTest(test) {
  testCount += 1;
  const key = `${name}:${testCount}`;
  write({ key, ...test });
  return key;
}

/** Keeps a text beside the records, unless another process has. */
function keep(file, text) {
  if (!existsSync(join(folder, file))) writeFileSync(join(folder, file), text);
}

/** Wraps a function that runs inside the user's program, where a fault of ours must not end the run. */
function guarded(work) {
  return (...args) => {
    try {
      return work(...args);
    } catch {
      return undefined;
    }
  };
}

module.exports = { declareTest, folder, guarded, keep, root, write };

// Under a name that is no file's, this stays out of Node's coverage.
//# sourceURL=intent:coverage-record
