import { initProject } from '../../app/init/index.js';
import type { Handler } from '../command.js';

export const init: Handler = async (args, terminal) => {
  const result = await initProject(terminal, { agents: args.list('agents'), hooks: args.flag('hooks') });
  const { dir, created, agents, updated } = result;
  const connected =
    updated.length > 0
      ? `Updated ${updated.join(', ')}. Restart the agent to load them.`
      : `The files for ${agents.join(', ')} are up to date.`;
  return {
    data: result,
    text: () =>
      [
        created.length > 0 ? `Wrote ${created.join(', ')} in ${dir}` : `${dir} is already set up.`,
        ...(agents.length > 0 ? [connected] : []),
      ].join('\n'),
    warnings: result.warnings,
    next: 'intent interview --light',
  };
};
