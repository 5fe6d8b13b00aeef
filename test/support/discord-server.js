import { loopback } from './loopback.js';

export const IDS = {
  server: '100',
  general: '201',
  dev: '202',
  thread: '203',
  bot: '900',
  role: '300',
  botRole: '301',
};
const EPOCH = 1420070400000n;
const BOT = { id: IDS.bot, username: 'bot', bot: true };
const userOf = (id) => ({ id, username: `user${id}` });

const GUILD = {
  id: IDS.server,
  name: 'team',
  roles: [IDS.server, IDS.role, IDS.botRole].map((id) => ({
    id,
    name: id,
    permissions: '0',
    ...(id === IDS.botRole && { tags: { bot_id: IDS.bot } }),
  })),
  channels: ['general', 'dev'].map((name) => ({ id: IDS[name], name, type: 0 })),
  threads: [{ id: IDS.thread, name: 'dev', type: 11, parent_id: IDS.general }],
  members: [{ user: BOT, roles: [IDS.botRole] }],
};

/** Discord's limits on what intent sends. */
function isValid({ content = '', components = [], nonce = '' }) {
  const control = ({ custom_id, label = '', options = [] }) =>
    custom_id.length <= 100 && label.length <= 80 && options.length <= 25;
  const rows = components.every((row) => row.components.length <= 5 && row.components.every(control));
  return content.length <= 2000 && String(nonce).length <= 25 && components.length <= 5 && rows;
}

/** Discord's REST API and gateway, for one server. `trouble` holds how the next posts go wrong. */
export async function discordServer() {
  const self = { calls: [], messages: [], trouble: [], logins: [], events: [] };
  const token = 'loopback.discord.token';
  let socket = undefined;
  let count = 0n;
  function newId() {
    count += 1n;
    return String(((BigInt(Date.now()) - EPOCH) << 22n) + count);
  }
  function dispatch(t, d) {
    self.events.push(JSON.stringify({ op: 0, t, d, s: self.events.length + 1 }));
    socket.send(self.events.at(-1));
  }
  function create(channel_id, author, fields) {
    const message = {
      id: newId(),
      type: 0,
      guild_id: IDS.server,
      channel_id,
      author,
      mentions: [],
      ...fields,
    };
    self.messages.push(message);
    dispatch('MESSAGE_CREATE', message);
    return message;
  }
  function post(channel, body) {
    const trouble = self.trouble.shift();
    if (trouble === 429) return [429, { retry_after: 1, global: false }, { 'retry-after': '1' }];
    const repeated = body.enforce_nonce && self.messages.find(({ nonce }) => nonce === body.nonce);
    const message = repeated || create(channel, BOT, body);
    return trouble ? [trouble, {}] : [200, message];
  }
  function rest(method, { pathname, searchParams }, body) {
    const [, kind, id, part, messageId] = pathname.replace('/api/v10', '').split('/');
    const limit = { total: 1000, remaining: 1000, reset_after: 0, max_concurrency: 1 };
    if (kind === 'gateway') return [200, { url: `ws://${host}`, shards: 1, session_start_limit: limit }];
    if (kind === 'webhooks') return [200, { ...body, id: newId(), channel_id: IDS.general, author: BOT }];
    if (kind === 'channels' && !part) return [404, { code: 10003, message: 'Unknown Channel' }];
    if (part !== 'messages' || method === 'PUT') return [204];
    if (method === 'POST') return post(id, body);
    const all = self.messages.filter(({ channel_id }) => channel_id === id);
    if (method === 'GET') {
      const before = all.filter((each) => BigInt(each.id) < BigInt(searchParams.get('before') ?? newId()));
      return [200, before.slice(-searchParams.get('limit')).reverse()];
    }
    const message = all.find((each) => each.id === messageId);
    return message ? [200, Object.assign(message, body)] : [404, { code: 10008, message: 'Unknown Message' }];
  }
  function gateway({ op, d }) {
    if (op === 1) return socket.send(JSON.stringify({ op: 11 }));
    self.logins.push(op === 2 ? 'identify' : 'resume');
    if (self.refuse) return socket.close(self.refuse);
    if (op === 6) {
      for (const missed of self.events.slice(d.seq)) socket.send(missed);
      return dispatch('RESUMED', {});
    }
    const guilds = [{ id: IDS.server, unavailable: true }];
    dispatch('READY', {
      user: BOT,
      guilds,
      session_id: 's',
      resume_gateway_url: `ws://${host}`,
      application: { id: IDS.bot },
    });
    dispatch('GUILD_CREATE', GUILD);
  }
  const host = await loopback(
    (request, text) => {
      const url = new URL(request.url, 'http://loopback');
      const body = JSON.parse(text || '{}');
      self.calls.push({ route: `${request.method} ${decodeURIComponent(url.pathname)}`, body });
      const isOpen = /\/(?:interactions|webhooks)\//.test(url.pathname);
      if (!isOpen && request.headers.authorization !== `Bot ${token}`)
        return [401, { code: 0, message: '401: Unauthorized' }];
      return isValid(body)
        ? rest(request.method, url, body)
        : [400, { code: 50035, message: 'Invalid Form Body' }];
    },
    (opened) => {
      socket = opened.on('message', (data) => gateway(JSON.parse(data)));
      socket.send(JSON.stringify({ op: 10, d: { heartbeat_interval: 41_250 } }));
    },
  );
  function interact(user, message, type, data, roles = []) {
    const place = {
      guild_id: IDS.server,
      channel: { id: message.channel_id, type: 0 },
      application_id: IDS.bot,
    };
    const member = { user: userOf(user), roles, permissions: '0' };
    const rest = { entitlements: [], authorizing_integration_owners: {}, app_permissions: '0' };
    dispatch('INTERACTION_CREATE', {
      id: newId(),
      token: 'click',
      type,
      data,
      message,
      member,
      ...place,
      ...rest,
    });
  }
  return Object.assign(self, {
    env: { DISCORD_BOT_TOKEN: token, INTENT_DISCORD_API_URL: `http://${host}/api` },
    dispatch,
    interact,
    drop: (code) => socket.close(code),
    called: (pattern) => self.calls.filter(({ route }) => pattern.test(route)),
    posted: () => self.messages.filter(({ author }) => author === BOT),
    replyTo: ({ id }) => self.posted().find(({ message_reference }) => message_reference?.message_id === id),
    say: (user, channel, content, { roles = [], ...more } = {}) =>
      create(IDS[channel], userOf(user), { content, member: { roles }, ...more }),
    click(user, message, index, roles) {
      const controls = message.components.flatMap((row) => row.components);
      const menu = controls.find(({ options }) => options?.some(({ value }) => value === String(index)));
      const { custom_id, type } = menu ?? controls[index];
      interact(user, message, 3, { custom_id, component_type: type, values: [String(index)] }, roles);
    },
  });
}
