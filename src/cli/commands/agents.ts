import { primeAgent } from '../../app/agents/prime.js';
import type { Handler } from '../command.js';
import { usageError } from '../usage-error.js';

export const prime: Handler = async (args, terminal) => {
  const primer = await primeAgent(terminal, { session: args.text('session'), actor: args.text('as') });
  return { data: primer, text: () => primer.text, next: primer.next };
};

export const mcp: Handler = async (args, terminal) => {
  if (args.flag('json')) throw usageError('mcp writes only the protocol to stdout, so it takes no --json.');
  // The build keeps this import in a file of its own.
  const { serveMcp } = await import('../../mcp/server.js');
  await serveMcp(terminal, terminal.stdin);
  if (terminal.interactive)
    terminal.progress('Waiting for an MCP client. `intent init --agents NAME` sets one up.');
  return { data: {}, text: () => '' };
};
