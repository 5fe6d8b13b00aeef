import { relative, resolve } from 'node:path';
import { readHistory } from '../../adapters/chat/history-file.js';
import { chatPersonality, triageMessage } from '../../app/chat/triage.js';
import type { Handler } from '../command.js';

export const triage: Handler = async (args, terminal) => {
  const file = args.text('history');
  const decision = await triageMessage(terminal, {
    message: args.required('message'),
    channel: args.text('channel'),
    threshold: args.text('threshold'),
    tools: args.list('tools')?.flatMap((list) => list.split(',').flatMap((tool) => tool.trim() || [])),
    bot: args.text('bot'),
    interests: args.list('interest'),
    history: file === undefined ? undefined : readHistory(resolve(terminal.cwd, file)),
    user: args.text('user'),
  });
  const { action, emoji, route, reason } = decision;
  return { data: { decision }, text: () => `${[action, emoji, route].filter(Boolean).join(' ')}: ${reason}` };
};

export const personality: Handler = async (args, terminal) => {
  const data = await chatPersonality(terminal, { reset: args.flag('reset') });
  const lines = [
    `Interests: ${data.interests.join(', ') || 'none'}`,
    `Humour: ${data.humor.join('; ') || 'none'}`,
    `What it learns is kept in ${relative(terminal.cwd, data.path)}.`,
  ];
  return { data, text: () => lines.join('\n') };
};
