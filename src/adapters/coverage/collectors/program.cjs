// Records a program from its start to its exit.
const { Server } = require('node:net');
const { guarded } = require('./record.cjs');
const tests = require('./tests.cjs');

/** A server is killed as soon as its last reply is read, so it records before it sends anything. */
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

// Under a name that is no file's, this stays out of Node's coverage.
//# sourceURL=intent:coverage-program
