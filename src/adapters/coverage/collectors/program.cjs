// Records a program from its start to its exit.
const { Server } = require('node:net');
const tests = require('./tests.cjs');

/** A signal ends a process with no `exit` event. After the flush, it does what it would have done. */
function flushOnSignal() {
  process.prependOnceListener('SIGTERM', () => {
    tests.flush();
    if (process.listenerCount('SIGTERM') === 0) process.kill(process.pid, 'SIGTERM');
  });
}

/** A listener keeps a busy process from being ended, so only a server gets one. */
function watch() {
  tests.start();
  const { listen } = Server.prototype;
  let isServer = false;
  Server.prototype.listen = function (...args) {
    if (!isServer) flushOnSignal();
    isServer = true;
    return listen.apply(this, args);
  };
}

module.exports = { watch };

// Under a name that is no file's, this stays out of Node's coverage.
//# sourceURL=intent:coverage-program
