// Whose fault a failed turn is. The stand-ins print what the real programs do, less the fields that nothing reads.
import { delimiter, dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import which from 'which';
import { askAgent } from '../../../dist/index.js';
import { project } from '../../support/project.js';
import { plannedProject } from '../../support/run.js';
import { standIn } from '../../support/stand-in.js';

const RESET = '2031-01-02T05:15:00.000Z';

const claudeReply = { type: 'assistant', message: { content: [] } };
const claudeRetry = (error_status) => ({ type: 'system', subtype: 'api_retry', error_status });
const claudeLimit = {
  type: 'rate_limit_event',
  rate_limit_info: { status: 'rejected', resetsAt: Date.parse(RESET) / 1000 },
};
const claudeEnd = (more) => ({ type: 'result', subtype: 'success', is_error: true, result: 'No.', ...more });
const claudeError = (error, api_error_status) => [
  { type: 'assistant', error },
  claudeEnd({ terminal_reason: 'api_error', api_error_status }),
];

const codexWarning = { type: 'item.completed', item: { type: 'error', message: 'No metadata.' } };
const codexReply = { type: 'item.started', item: { type: 'command_execution' } };
const codexRetry = { type: 'error', message: 'Reconnecting... waiting for network (Connection failed)' };
const codexError = (message) => [
  { type: 'error', message },
  { type: 'turn.failed', error: { message } },
];

const geminiReply = { type: 'tool_use', tool_name: 'read_file' };
const geminiRetry = 'Attempt 1 failed with status 429. Retrying with backoff...';
const geminiError = (words = 'No.') => [
  { type: 'result', status: 'error', error: { type: 'Error', message: `[API Error: ${words}]` } },
];

const opencodeReply = { type: 'step_start', part: { type: 'step-start' } };
const opencodeRetry = (small) =>
  `level=ERROR message="stream error" modelID=m small=${small} agent=intent mode=primary error.error="AI_APICallError: No."`;
const opencodeError = (name, data) => [{ type: 'error', error: { name, data: { message: 'No.', ...data } } }];

const copilotReply = { type: 'assistant.message', data: { content: '' } };
const copilotRetry = (statusCode) => ({ type: 'model.call_failure', data: { statusCode } });
const copilotError = (errorType, statusCode, message = 'No.') => [
  copilotRetry(statusCode),
  { type: 'session.error', data: { errorType, statusCode, message } },
  { type: 'result', exitCode: 1 },
];

async function ask(choice, env = {}) {
  const p = project();
  const ctx = p.context({ HOME: p.home, ...env });
  return askAgent(ctx, { ...choice, prompt: 'Handle the rate limit.' }).catch((error) => error);
}

const askStandIn = (agent, script) => ask({ agent }, { PATH: standIn(agent, script).PATH });

async function runOnce(options, env) {
  const p = await plannedProject(1);
  const { exit, error } = await p.json(['run', 'demo', '--max-attempts', '1', ...options], {
    env: { HOME: p.home, ...env },
  });
  return { exit, code: error.code, reports: await p.reports('DEMO-001') };
}

const runStandIn = (agent, script, ...options) =>
  runOnce(['--agent', agent, ...options], { PATH: standIn(agent, script).PATH });

describe.skipIf(process.platform === 'win32')('a preset', () => {
  test('is chosen unasked though a program called copilot is there too', async () => {
    const p = await plannedProject(1);
    const folders = ['copilot', 'claude'].map((name) => standIn(name, {}).PATH.split(delimiter)[0]);
    const PATH = [...folders, dirname(which.sync('git')), dirname(which.sync('sh'))].join(delimiter);
    const { data } = await p.json(['run', 'demo'], { env: { PATH } });
    expect(data.attempts).toMatchObject([{ agent: 'claude' }]);
  });

  test.each([
    ['claude', 'a 500', 'agent_outage', claudeError('server_error', 500)],
    ['claude', 'a refused connection', 'agent_outage', claudeError('server_error', null)],
    ['claude', 'an unknown model', 'agent_model', claudeError('model_not_found', 404)],
    ['claude', 'a low balance', 'agent_rate_limited', claudeError('billing_error', 400)],
    ['claude', 'a 402', 'agent_rate_limited', claudeError('unknown', 402)],
    ['claude', 'a revoked token', 'agent_login', claudeError('authentication_failed', 403)],
    ['codex', 'a 500', 'agent_outage', codexError('We’re currently experiencing high demand.')],
    ['codex', 'a 502', 'agent_outage', codexError('unexpected status 502 Bad Gateway: No.')],
    ['codex', 'a full model', 'agent_outage', codexError('Selected model is at capacity.')],
    ['codex', 'no credit', 'agent_rate_limited', codexError('Your workspace is out of credits.')],
    ['codex', 'a 429', 'agent_rate_limited', codexError('exceeded retry limit, last status: 429')],
    ['codex', 'a revoked token', 'agent_login', codexError('unexpected status 403 Forbidden: No.')],
    ['codex', 'no key', 'agent_login', codexError('Missing environment variable: `KEY`.')],
    ['gemini', 'a 500', 'agent_outage', geminiError(), 244],
    ['gemini', 'a refused connection', 'agent_outage', geminiError('TypeError: fetch failed')],
    ['gemini', 'a 429', 'agent_rate_limited', geminiError(), 173],
    ['gemini', 'a revoked token', 'agent_login', geminiError(), 147],
    ['gemini', 'no key', 'agent_login', ['Set GEMINI_API_KEY.'], 41],
    ['gemini', 'an untrusted folder', 'agent_untrusted', ['No.'], 55],
    ['opencode', 'an unknown model', 'agent_model', opencodeError('APIError', { statusCode: 404 })],
    ['opencode', 'a 402', 'agent_rate_limited', opencodeError('APIError', { statusCode: 402 })],
    ['opencode', 'a lost connection', 'agent_outage', opencodeError('APIError', { isRetryable: true })],
    ['copilot', 'a 500', 'agent_outage', copilotError('query', 500)],
    ['copilot', 'a refused connection', 'agent_outage', copilotError('query')],
    ['copilot', 'an unknown model', 'agent_model', copilotError('query', 404)],
    ['copilot', 'a 402', 'agent_rate_limited', copilotError('query', 402)],
    ['copilot', 'a 429', 'agent_rate_limited', copilotError('rate_limit', 429)],
    ['copilot', 'no login', 'agent_login', ['Error: No authentication information found.']],
  ])('%s: %s is %s', async (agent, _fault, code, lines, exit) => {
    expect(await askStandIn(agent, { lines, exit })).toMatchObject({ code, exit: 69 });
  });

  test('says when its limit ends', async () => {
    const claude = await askStandIn('claude', { lines: [claudeLimit, ...claudeError('rate_limit', 429)] });
    expect([claude.code, claude.data]).toEqual(['agent_rate_limited', { resets_at: RESET }]);
    const words = 'You’ve hit your usage limit. Try again at Jan 2nd, 2031 5:15 PM.';
    const codex = await askStandIn('codex', { lines: codexError(words) });
    expect(codex.data).toEqual({ resets_at: new Date(2031, 0, 2, 17, 15).toISOString() });
  });

  test.each([
    [
      'claude',
      'an error of its own',
      'agent_failed',
      { lines: [claudeReply, claudeEnd({ errors: ['No.'] })] },
    ],
    ['claude', 'a wrong argument', 'agent_failed', { lines: ["error: unknown option '--x'"] }],
    ['codex', 'an unknown model', 'agent_failed', { lines: codexError('No such thing') }],
    ['gemini', 'an unknown model', 'agent_failed', { lines: geminiError('No such thing') }],
    ['opencode', 'an unknown model', 'agent_failed', { lines: opencodeError('UnknownError') }],
    ['claude', 'endless retries', 'agent_outage', { lines: [claudeReply, claudeRetry(500)], hang: true }],
    ['codex', 'endless retries', 'agent_outage', { lines: [codexReply, codexRetry], hang: true }],
    ['codex', 'a silent service', 'agent_outage', { lines: [codexWarning], hang: true }],
    ['gemini', 'endless retries', 'agent_rate_limited', { lines: [geminiRetry], hang: true }],
  ])('%s: %s is %s, and costs no attempt', async (agent, _fault, code, script) => {
    const limit = script.hang ? ['--timeout', '2'] : [];
    expect(await runStandIn(agent, script, ...limit)).toEqual({ exit: 69, code, reports: [] });
  });

  test("opencode: a retry is read from its log, in the service's words", async () => {
    const { PATH } = standIn('opencode', { lines: [opencodeRetry(false)], hang: true });
    expect(await ask({ agent: 'opencode', timeoutMs: 2000 }, { PATH })).toMatchObject({
      code: 'agent_outage',
      message: expect.stringContaining('AI_APICallError: No.'),
    });
  });

  test.each([
    ['claude', 'a full context', { lines: [claudeEnd({ terminal_reason: 'prompt_too_long' })] }],
    ['claude', 'too many turns', { lines: [claudeEnd({ subtype: 'error_max_turns' })] }],
    ['claude', 'a crash that names a rate limit', { lines: [claudeReply, 'Error: rate limit'] }],
    [
      'codex',
      'a full context',
      { lines: codexError("Codex ran out of room in the model's context window.") },
    ],
    ['codex', 'slow work after a retry', { lines: [codexRetry, codexReply], hang: true }],
    ['gemini', 'too many turns', { lines: [geminiReply], exit: 53 }],
    ['opencode', 'a full context', { lines: opencodeError('ContextOverflowError') }],
    ['opencode', 'slow work with no title', { lines: [opencodeReply, opencodeRetry(true)], hang: true }],
    [
      'copilot',
      'a full context',
      {
        lines: [copilotReply, ...copilotError('query', 400, "400 This model's maximum context length is 9.")],
      },
    ],
  ])('%s: %s counts against the bead', async (agent, _cause, script) => {
    const limit = script.hang ? ['--timeout', '2'] : [];
    expect(await runStandIn(agent, script, ...limit)).toMatchObject({
      exit: 1,
      reports: [{ result: 'failed' }],
    });
  });
});

describe('a command', () => {
  const ENDS = 'node -e "console.error(process.env.WORDS); process.exit(Number(process.env.EXIT))"';

  test.each([
    ['Error: Not logged in. Please run /login', 'agent_login'],
    ['unexpected status 401 Unauthorized', 'agent_login'],
    ['Failed to authenticate: OAuth token revoked.', 'agent_login'],
    ['litellm.RateLimitError: Slow down', 'agent_rate_limited'],
    ['You exceeded your current quota', 'agent_rate_limited'],
    ['Your workspace is out of credits.', 'agent_rate_limited'],
    ['API Error: 500 Boom', 'agent_outage'],
    ['API Error: Connection refused', 'agent_outage'],
    ['Selected model is at capacity.', 'agent_outage'],
    ["There's an issue with the selected model (x).", 'agent_model'],
    ['ValueError: No closing quotation', 'agent_failed'],
    ['expected 200, got Unauthorized', 'agent_failed'],
    ['AssertionError: status 429', 'agent_failed'],
    ['FAILED tests/test_api.py - Too Many Requests', 'agent_failed'],
    ['TypeError: rateLimiter is not a function', 'agent_failed'],
    ['Error: connect ECONNREFUSED to the database', 'agent_failed'],
    ['Handle the rate limit.', 'agent_failed'],
  ])('that ends with "%s" is %s when asked a question', async (WORDS, code) => {
    expect((await ask({ agent_command: ENDS }, { WORDS, EXIT: '1' })).code).toBe(code);
  });

  test.each([
    ['75', { exit: 69, code: 'agent_outage', reports: [] }],
    ['69', { exit: 69, code: 'agent_failed', reports: [] }],
    ['1', { exit: 1, reports: [{ result: 'failed' }] }],
  ])('says whose fault it is with exit %s', async (EXIT, outcome) => {
    const env = { WORDS: 'No closing quotation', EXIT };
    expect(await runOnce(['--agent-command', ENDS], env)).toMatchObject(outcome);
  });
});
