import { validate } from '../../app/store/validate.js';
import { EXIT } from '../../domain/errors.js';
import { plural } from '../../domain/text.js';
import type { Handler } from '../command.js';

export const run: Handler = async (args, terminal) => {
  const data = await validate(terminal, { session: args.text('session') });
  const lines = data.problems.map(
    ({ file, line, column, message }) => `${file}:${line}:${column}: ${message}`,
  );
  if (lines.length === 0)
    return { data, text: () => `${plural(data.files.length, 'file')} checked, no problems.` };
  const failure = {
    code: 'invalid_files',
    message: `${plural(lines.length, 'problem')} found. The first: ${lines[0]}`,
    fix: 'Correct a spec or the configuration by hand. `intent doctor --fix` repairs a log.',
    exit: EXIT.usage,
  };
  return { data, text: () => lines.join('\n'), failure };
};
