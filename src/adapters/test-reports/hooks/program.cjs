// Runs the real program behind a shim, and exits with the same code or signal.
const { spawn } = require('node:child_process');
const { createInterface } = require('node:readline');
const { guarded } = require('./report.cjs');

function exitLike(code, signal) {
  if (signal) process.kill(process.pid, signal);
  else process.exitCode = code;
}

function eachLine(stream, hear) {
  createInterface({ input: stream, crlfDelay: Infinity }).on('line', guarded(hear));
}

/**
 * Runs the program. `stdout` and `stderr` are listeners that get each line, and the output is also passed
 * through. With `rewrites`, stdout is not passed through, and its listener prints instead. `done` is called
 * when the program has ended.
 */
function runProgram(program, args, { stdout, stderr, rewrites, done = () => {} } = {}) {
  const stdio = ['inherit', stdout ? 'pipe' : 'inherit', stderr ? 'pipe' : 'inherit'];
  const child = spawn(program, args, { stdio });
  if (stdout) eachLine(child.stdout, stdout);
  if (stdout && !rewrites) child.stdout.pipe(process.stdout);
  if (stderr) eachLine(child.stderr, stderr);
  if (stderr) child.stderr.pipe(process.stderr);
  // A reader such as `head` may leave early, which ends the real program too.
  process.stdout.on('error', () => child.kill('SIGPIPE'));
  child.on('error', (error) => {
    console.error(`${program}: ${error.message}`);
    process.exit(127);
  });
  child.on('close', (code, signal) => {
    guarded(done)(code);
    exitLike(code, signal);
  });
}

module.exports = { runProgram };
