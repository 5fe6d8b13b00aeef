import type { Readable } from 'node:stream';
// The low-level Server is used, since McpServer words its own validation errors, which would lack a code and
// a fix.
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { asProblem } from '../adapters/errors.js';
import type { Context } from '../domain/context.js';
import { unknownName } from '../domain/errors.js';
import { remedyFor } from './hidden-environment.js';
import type { ToolContext } from './tool.js';
import { decisionTools } from './tools/decisions.js';
import { loopTools } from './tools/loop.js';
import { planningTools } from './tools/planning.js';
import { replanningTools } from './tools/replanning.js';

const TOOLS = new Map(
  [...planningTools, ...loopTools, ...replanningTools, ...decisionTools].map((one) => [
    one.listing.name,
    one,
  ]),
);

/** How long the calls in flight may go on after the client has closed stdin. */
const LINGER_MS = 1000;

const INSTRUCTIONS = `Work is cut into beads: small tasks with checks. Call next with claim, do what the brief says, then report. After a failure, call regenerate and next again. Hints name CLI commands: bead-status is report, beads-regenerate is regenerate, bead show is show, and decision request is request_decision.`;

const asText = (value: object) => [{ type: 'text' as const, text: JSON.stringify(value) }];

async function call(ctx: ToolContext, name: string, args: unknown) {
  try {
    const tool = TOOLS.get(name);
    if (!tool) throw unknownName('tool', name, [...TOOLS.keys()]);
    const data = await tool.call(ctx, args);
    return { content: asText(data), structuredContent: data };
  } catch (thrown) {
    const problem = asProblem(thrown);
    const { code, message, data } = problem;
    const fix = (code === 'env_missing' && remedyFor(ctx)) || problem.fix;
    // A client checks structured content against the output schema even on an error, so an error is sent as
    // text alone.
    return { isError: true, content: asText({ error: { code, message, fix }, data }) };
  }
}

/** Starts the server, which runs until stdin closes or the context is aborted. */
export async function serveMcp(ctx: Context, stdin: Readable): Promise<void> {
  const server = new Server(
    { name: 'intent', version: INTENT_VERSION },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: [...TOOLS.values()].map(({ listing }) => listing),
  }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal, sendNotification }) => {
    const progressToken = params._meta?.progressToken;
    let count = 0;
    const progress = (message: string) => {
      if (progressToken === undefined) return;
      count += 1;
      const update = { progressToken, progress: count, message };
      sendNotification({ method: 'notifications/progress', params: update }).catch(() => {});
    };
    const client = server.getClientVersion()?.name;
    // Codex hides its conversation's id from the server's environment, and sends it with each call.
    const conversation = params._meta?.sessionId;
    const served = typeof conversation === 'string' ? { conversation } : {};
    return call(
      { cwd: ctx.cwd, env: ctx.env, now: ctx.now, progress, signal, client, served },
      params.name,
      params.arguments,
    );
  });
  server.onerror = ({ message }) => ctx.progress(`intent mcp: ${message}`);
  // Closing aborts every call in flight, and with it the checks that they run.
  const close = () => void server.close();
  stdin.once('end', () => setTimeout(close, LINGER_MS).unref());
  process.stdout.on('error', close);
  ctx.signal?.addEventListener('abort', close);
  await server.connect(new StdioServerTransport(stdin));
}
