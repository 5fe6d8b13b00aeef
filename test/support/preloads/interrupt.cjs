// Preloaded into the CLI: it sends itself $FAULT_SIGNAL just before one step of an append, once.
// With $FAULT_STALL_MS it blocks there instead, as a process does that gets no turn on the CPU.
const fs = require('node:fs');

const { FAULT_STEP, FAULT_SIGNAL, FAULT_STALL_MS, FAULT_MARK } = process.env;
const { writeFileSync } = fs;
const { pid } = process;
const isTemp = (path) => /feedback-\w+\.cue\.\d+$/.test(String(path));
let opened = false;
let fired = false;

const STEPS = {
  'creating the temp file': ['openSync', isTemp],
  'removing other temp files': ['readdirSync', () => opened],
  'writing the old records': ['writeFileSync', (file) => opened && typeof file === 'number'],
  'writing the new record': [
    'writeFileSync',
    (file, bytes) => typeof file === 'number' && /^feedback: /.test(bytes),
  ],
  syncing: ['fsync', () => opened],
  renaming: ['renameSync', isTemp],
  unlocking: ['rmdirSync', () => opened],
};

function before(name, listener) {
  const original = fs[name];
  fs[name] = (...args) => {
    listener(...args);
    return original(...args);
  };
}

// The first process of each sandbox has the same pid.
if (process.env.FAULT_PID) Object.defineProperty(process, 'pid', { value: Number(process.env.FAULT_PID) });

const [name, matches] = STEPS[FAULT_STEP];
before('openSync', (path) => {
  if (isTemp(path)) opened = true;
});
before(name, (...args) => {
  if (fired || !matches(...args)) return;
  fired = true;
  writeFileSync(FAULT_MARK, '');
  if (FAULT_SIGNAL) process.kill(pid, FAULT_SIGNAL);
  else Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Number(FAULT_STALL_MS));
});
