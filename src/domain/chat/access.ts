import type { ChatConfig } from '../shapes/chat.js';
import type { ChatChannel } from './triage/types.js';

export interface Person {
  id: string;
  name: string;
  roles?: string[];
}

/**
 * True if the config lists the person's id or one of their roles. Names do not count, since anyone can take
 * one. By default nobody is allowed.
 */
export function isAllowed(
  list: { allowed_users: string[]; allowed_roles?: string[] } | undefined,
  { id, roles = [] }: Person,
): boolean {
  return (
    list !== undefined &&
    (list.allowed_users.includes(id) || roles.some((role) => list.allowed_roles?.includes(role)))
  );
}

const plain = (name: string) => name.replace(/^#/, '').toLowerCase();

/**
 * The settings of the current channel, and those of the other configured channels. A channel that the config
 * does not list has no tools.
 */
export function channelsFor(config: ChatConfig, here: { name: string; id?: string }) {
  const listed = Object.entries(config.channels).map(([name, { id, respond_threshold, tools }]) => ({
    id,
    channel: {
      name: plain(name),
      threshold: respond_threshold ?? config.respond_threshold,
      tools,
    } satisfies ChatChannel,
  }));
  const own = listed.find(({ id, channel }) =>
    id && here.id ? id === here.id : channel.name === plain(here.name),
  );
  return {
    channel: own?.channel ?? { name: plain(here.name), threshold: config.respond_threshold, tools: [] },
    otherChannels: listed.filter((each) => each !== own).map(({ channel }) => channel),
  };
}
