import { scanCodebase } from '../../app/scan/index.js';
import type { Package } from '../../domain/shapes/spec.js';
import type { Handler } from '../command.js';
import { table } from '../render.js';

function packageRow(found: Package): string[] {
  const {
    path,
    language,
    test_runner = 'unknown',
    test_command = 'unknown',
    test_pattern = '',
    tested_from,
  } = found;
  const suite = tested_from ? `${test_command} (from ${tested_from})` : test_command;
  return [path, language, test_runner, suite, test_pattern];
}

export const scan: Handler = async (_args, terminal) => {
  const result = await scanCodebase(terminal);
  const { packages, ...findings } = result.codebase;
  const { test_command = 'unknown' } = findings;
  const rows = Object.entries({ ...findings, test_command }).map(([field, value]) => [
    field.replaceAll('_', ' '),
    [value].flat().join(', '),
  ]);
  const text = () => {
    if (!packages) return table(rows);
    const heading = ['package', 'language', 'test runner', 'test command', 'test pattern'];
    return `${table(rows)}\n\n${table([heading, ...packages.map(packageRow)])}`;
  };
  return { data: result, text };
};
