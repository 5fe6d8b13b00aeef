// What each agent program sends to a hook, and what it wants back.
import { IntentError } from '../errors.js';
import { isJsonObject } from '../json.js';

export interface HookEvent {
  /**
   * The format of the hook's input and answer. Codex and Gemini CLI use Claude Code's, and so does Copilot
   * when it runs Claude Code's hooks.
   */
  dialect: 'claude' | 'copilot' | 'cursor';
  conversation?: string | undefined;
  cwd?: string | undefined;
  /** When it happened, in milliseconds. */
  at?: number | undefined;
  /** True for a turn that a person or an error has ended. */
  aborted: boolean;
}

const textOf = (value: unknown) => (typeof value === 'string' && value !== '' ? value : undefined);

function timeOf(value: unknown): number | undefined {
  const time = typeof value === 'string' ? Date.parse(value) : value;
  return typeof time === 'number' && Number.isFinite(time) ? time : undefined;
}

function dialectOf(fields: Record<string, unknown>): HookEvent['dialect'] {
  if ('conversation_id' in fields) return 'cursor';
  return 'sessionId' in fields ? 'copilot' : 'claude';
}

export const badHookInput = (problem: string) =>
  new IntentError(
    'bad_hook_input',
    `The hook's input ${problem}.`,
    'An agent program runs this command, with a JSON object on stdin. `intent init --agents NAME --hooks` sets that up.',
  );

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw badHookInput('is not JSON');
  }
}

export function readHookEvent(text: string): HookEvent {
  const fields = parseJson(text);
  if (!isJsonObject(fields)) throw badHookInput('is not a JSON object');
  return {
    dialect: dialectOf(fields),
    conversation: textOf(fields.session_id ?? fields.sessionId ?? fields.conversation_id),
    cwd: textOf(fields.cwd),
    at: timeOf(fields.timestamp),
    aborted: fields.status === 'aborted' || fields.status === 'error',
  };
}

/**
 * The answer that gives an agent more context. It holds only the keys that the agent's program knows, since
 * Codex refuses an answer with any other.
 */
export function contextAnswer({ dialect }: HookEvent, text: string): object {
  if (dialect === 'copilot') return { additionalContext: text };
  if (dialect === 'cursor') return { additional_context: text };
  return { hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: text } };
}

/**
 * The answer that keeps an agent working. Cursor cannot be kept from stopping, so it is given a further
 * prompt.
 */
export function blockAnswer({ dialect }: HookEvent, reason: string): object {
  return dialect === 'cursor' ? { followup_message: reason } : { decision: 'block', reason };
}
