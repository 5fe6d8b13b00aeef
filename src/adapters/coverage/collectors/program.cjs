// Records a program from its start to its exit.
const { Server } = require('node:net');
const { guarded } = require('./record.cjs');
const tests = require('./tests.cjs');

/**
 * Flushes coverage before each write to a socket, since a server is killed as soon as its last reply is read.
 */
function flushBeforeReplies(socket) {
  const { write } = socket;
  socket.write = function (...args) {
    if (!tests.hasBegun()) tests.flush();
    return write.apply(this, args);
  };
}

function watch() {
  tests.start();
  const { listen } = Server.prototype;
  const hear = guarded(flushBeforeReplies);
  Server.prototype.listen = function (...args) {
    if (!tests.hasBegun()) this.off('connection', hear).prependListener('connection', hear);
    return listen.apply(this, args);
  };
}

module.exports = { watch };

// The sourceURL below is not a file path, which keeps this script out of Node's coverage.
//# sourceURL=intent:coverage-program
