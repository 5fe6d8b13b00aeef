import { restoreSnapshot } from '../../app/store/restore.js';
import type { Handler } from '../command.js';

export const restore: Handler = async (args, terminal) => {
  const restored = await restoreSnapshot(terminal, args.required('snapshot'), {
    discard: args.flag('discard'),
  });
  return {
    data: restored,
    text: () => restored.notices.join('\n') || 'Your files are already as they were.',
  };
};
