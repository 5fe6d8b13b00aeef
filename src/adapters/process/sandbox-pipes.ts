// Node connects a child's standard streams through sockets. Codex's sandbox on Linux forbids the calls with
// which a Node child identifies such streams, so the child then reads and prints nothing. Ordinary pipes work
// there, so this module runs a command through pipes.
import type { Env } from '../../domain/context.js';

/** Runs "$1" with a `cat` on each stream. Descriptors 3 and 4 keep the real outputs, and 5 brings the exit code back. */
const THROUGH_PIPES = `exec 3>&1 4>&2
status=$({ { { cat | /bin/sh -c "$1" 3>&- 4>&- 5>&- 6>&-; echo $? >&5; } 2>&1 >&6 | cat >&4; } 6>&1 | cat >&3; } 5>&1)
exit "$status"`;

export const needsPipes = (env: Env) =>
  process.platform === 'linux' && Boolean(env.CODEX_SANDBOX_NETWORK_DISABLED);

/** The arguments that make /bin/sh run the command through pipes. */
export const throughPipes = (command: string) => ['-c', THROUGH_PIPES, 'sh', command];
