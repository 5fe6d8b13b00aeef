import { loopback, until } from './loopback.js';

/** Block Kit's limits on what intent sends. */
function isValid(blocks) {
  const fits = ({ text }, max) => text.text.length > 0 && text.text.length <= max;
  const control = (element) =>
    element.options
      ? element.options.length <= 100 && element.options.every((option) => fits(option, 75))
      : fits(element, 75);
  return blocks.every((block) =>
    block.type === 'actions'
      ? block.elements.length <= 25 &&
        block.elements.every(control) &&
        new Set(block.elements.map(({ action_id }) => action_id)).size === block.elements.length
      : fits(block, block.type === 'header' ? 150 : 3000),
  );
}

/** Slack's Web API and Socket Mode, for one channel. `trouble` and `connectTrouble` hold how the next posts and connections go wrong. */
export async function slackServer() {
  const self = { calls: [], messages: [], sockets: [], trouble: [], connectTrouble: [], acks: {} };
  const tokens = { SLACK_BOT_TOKEN: 'xoxb-loopback-bot', SLACK_APP_TOKEN: 'xapp-loopback-app' };
  const ok = (body) => [200, { ok: true, ...body }];
  const refuse = (error) => [200, { ok: false, error }];
  const methods = {
    'auth.test': () => ok({ bot_id: 'B1', user_id: 'UBOT', team_id: 'T1' }),
    'apps.connections.open'() {
      const trouble = self.connectTrouble.shift();
      if (typeof trouble === 'number') return [trouble, {}];
      return trouble ? refuse(trouble) : ok({ url: `ws://${host}/link` });
    },
    'conversations.history': ({ channel }) =>
      channel === 'C1' ? ok({ messages: self.messages.toReversed() }) : refuse('channel_not_found'),
    'chat.postMessage'(message) {
      const trouble = self.trouble.shift();
      if (trouble === 429) return [429, { ok: false, error: 'ratelimited' }, { 'retry-after': '1' }];
      const ts = `1700000000.${self.messages.length + 1}`;
      self.messages.push({ ...message, ts, bot_id: 'B1' });
      return trouble ? [trouble, {}] : ok({ ts });
    },
    'chat.update'(change) {
      const message = self.messages.find(({ ts }) => ts === change.ts);
      return message ? ok(Object.assign(message, change)) : refuse('message_not_found');
    },
    'chat.postEphemeral': () => ok(),
    'views.open': () => ok(),
  };
  const host = await loopback(
    (request, form) => {
      const method = request.url.replace('/api/', '');
      const body = Object.fromEntries(new URLSearchParams(form));
      for (const name of ['blocks', 'view']) body[name] &&= JSON.parse(body[name]);
      self.calls.push({ method, body });
      const token = tokens[method.startsWith('apps.') ? 'SLACK_APP_TOKEN' : 'SLACK_BOT_TOKEN'];
      if (request.headers.authorization !== `Bearer ${token}`) return refuse('invalid_auth');
      return isValid(body.blocks ?? []) ? methods[method](body) : refuse('invalid_blocks');
    },
    (socket) => {
      self.sockets.push(socket);
      socket.on('message', (data) => {
        const { envelope_id, payload } = JSON.parse(data);
        self.acks[envelope_id] = payload;
      });
      const num_connections = self.sockets.filter((each) => each.readyState === each.OPEN).length;
      socket.send(JSON.stringify({ type: 'hello', num_connections }));
    },
  );
  let envelopes = 0;
  return Object.assign(self, {
    env: { ...tokens, INTENT_SLACK_API_URL: `http://${host}/api/` },
    called: (name) => self.calls.filter(({ method }) => method === name),
    /** Delivers an interaction to the newest connection alone, and gives its acknowledgement. */
    async interact(user, payload) {
      envelopes += 1;
      const envelope_id = `envelope-${envelopes}`;
      const from = { team: { id: 'T1' }, user: { id: user, name: 'reviewer' }, trigger_id: 'trigger' };
      self.sockets
        .at(-1)
        .send(JSON.stringify({ type: 'interactive', envelope_id, payload: { ...from, ...payload } }));
      return until(() => self.acks[envelope_id]);
    },
    click(user, message, index) {
      const { elements } = message.blocks.at(-1);
      const [menu] = elements;
      const action = menu.options ? { ...menu, selected_option: menu.options[index] } : elements[index];
      return self.interact(user, { type: 'block_actions', channel: { id: 'C1' }, actions: [action] });
    },
  });
}
