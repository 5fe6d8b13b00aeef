// The file that this process or thread records to. `../records.ts` reads it.
// A test may mock these functions or the clock, so they are captured at load time.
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

/** Saves a text file beside the records, unless another process has already done so. */
function keep(file, text) {
  if (!existsSync(join(folder, file))) writeFileSync(join(folder, file), text);
}

/**
 * Wraps a function so that it never throws. It runs inside the user's program, which our errors must not end.
 */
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

// The sourceURL below is not a file path, which keeps this script out of Node's coverage.
//# sourceURL=intent:coverage-record
