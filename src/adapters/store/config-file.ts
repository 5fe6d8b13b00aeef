import { IntentError } from '../../domain/errors.js';
import { parseShape } from '../../domain/shapes/common.js';
import { Config } from '../../domain/shapes/config.js';
import { decodeText, MB, readIfPresent } from '../files/read.js';
import { cached } from './cache.js';
import { configPath, type Workspace } from './workspace.js';

/**
 * Decodes the config, and turns each lone CR into LF. YAML counts a lone CR as a line break, but the parser
 * does not, and would treat the line after a comment as part of it.
 */
export const configText = (bytes: Buffer, path: string) => decodeText(bytes, path).replace(/\r(?!\n)/g, '\n');

/**
 * Parses the config. The caller passes in the YAML parser, which is slow to load and so is not imported here.
 */
export function parseConfig(parse: (text: string) => unknown, text: string, path: string): unknown {
  try {
    return parse(text) ?? {};
  } catch (error) {
    const [problem] = (error as Error).message.split('\n');
    throw new IntentError('bad_config', `${path}: ${problem}`, 'Correct the YAML.');
  }
}

export function checkConfig(value: unknown, path: string): Config {
  const { guards = [] } = value as { guards?: unknown };
  const fix = Array.isArray(guards)
    ? 'Correct it: docs/configuration.md lists the fields.'
    : 'Write the guards as a list, such as `guards: [npm run lint]`, or `guards: []` for none.';
  return parseShape(Config, value, { code: 'bad_config', source: path, fix });
}

export async function readConfig(workspace: Workspace): Promise<Config> {
  const path = configPath(workspace);
  const bytes = readIfPresent(path, MB);
  if (!bytes) return checkConfig({}, path);
  const value = await cached(workspace, path, bytes, async () => {
    const { parse } = await import('yaml');
    return parseConfig(parse, configText(bytes, path), path);
  });
  return checkConfig(value, path);
}
