import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { onTestFinished } from 'vitest';
import { CLI } from './project.js';

/** The SDK's client, which checks each result against the tool's output schema. */
export async function connect(at, name = 'test') {
  const client = new Client({ name, version: '1' });
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [CLI, 'mcp'],
    cwd: at.dir,
    env: at.env,
  });
  const garbled = [];
  client.onerror = (error) => garbled.push(error);
  await client.connect(transport);
  onTestFinished(() => client.close());
  const { tools } = await client.listTools();
  const call = async (name, args, options) => {
    const result = await client.callTool({ name, arguments: args }, undefined, options);
    return result.isError ? JSON.parse(result.content[0].text) : result.structuredContent;
  };
  return { client, tools, call, garbled };
}
