import { EXIT } from '../domain/errors.js';
import type { Terminal } from './command.js';
import { printFailure, printOutcome, printProgress, printResult } from './output.js';
import { parseCommandLine } from './parse.js';

const GRACE_MS = 10_000;
const SIGNAL_EXITS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };

/**
 * The first signal asks the command to stop its processes and release its claims. A second signal, or a long
 * wait, ends the program at once.
 */
function abortOnSignals(): { signal: AbortSignal; exit?: number } {
  const controller = new AbortController();
  const interruption: ReturnType<typeof abortOnSignals> = { signal: controller.signal };
  for (const [name, exit] of Object.entries(SIGNAL_EXITS)) {
    process.on(name, () => {
      if (interruption.exit) process.exit(exit);
      interruption.exit = exit;
      controller.abort();
      setTimeout(() => process.exit(exit), GRACE_MS).unref();
    });
  }
  return interruption;
}

async function main(argv: string[]): Promise<number> {
  const interruption = abortOnSignals();
  let json = argv.some((word) => word === '--json' || word === '--json=true');
  try {
    const call = await parseCommandLine(argv);
    json = call.json ?? json;
    const terminal: Terminal = {
      cwd: process.cwd(),
      env: process.env,
      now: () => new Date(),
      progress: printProgress,
      print: json ? printProgress : printResult,
      signal: interruption.signal,
      get stdin() {
        interruption.signal.addEventListener('abort', () => process.stdin.destroy());
        return process.stdin;
      },
      get interactive() {
        return !json && process.stdin.isTTY && process.stdout.isTTY;
      },
    };
    return printOutcome(await call.run(terminal), json);
  } catch (error) {
    const exit = printFailure(error, json, interruption.exit);
    // An agent program reads a hook's exit 2 as "block the agent". An error of intent's must never block one,
    // so a hook exits 0.
    return argv[0] === 'hook' && !json ? EXIT.ok : exit;
  }
}

void main(process.argv.slice(2)).then((exit) => {
  process.exitCode = exit;
});
