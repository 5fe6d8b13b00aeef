import { useEffect, useRef, useState } from 'preact/hooks';
import type { Problem } from '../../domain/errors.js';

const POLL_MS = 1000;
/** The time limit of a poll. Its reply is very small, so a server that takes this long has hung. */
const POLL_PATIENCE_MS = 5000;
const PATIENCE_MS = 60_000;
const headers = { Authorization: `Bearer ${new URLSearchParams(location.search).get('token')}` };

const OFFLINE: Problem = {
  code: 'offline',
  message: 'The board has stopped, so this page may be out of date.',
  fix: 'Run `intent board` again, and open the address that it prints.',
};

const SILENT: Problem = {
  code: 'offline',
  message: 'The board does not answer, so this page may be out of date.',
  fix: 'If that lasts, stop `intent board` and run it again.',
};

export interface ApiReply<T> {
  data?: T;
  problem?: Problem;
  /** The reply's ETag, which stays the same while the data does. */
  tag?: string;
}

interface SendOptions {
  body?: object;
  patience?: number;
}

async function exchange<T>(
  path: string,
  { body, patience = PATIENCE_MS }: SendOptions,
  read: (reply: Response) => Promise<T>,
): Promise<ApiReply<T>> {
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), patience);
  try {
    const reply = await fetch(`api/${path}`, {
      headers,
      signal: waiting.signal,
      method: body ? 'POST' : 'GET',
      body: body && JSON.stringify(body),
    });
    if (!reply.ok) return { problem: (await reply.json()).error };
    return { data: await read(reply), tag: reply.headers.get('etag') ?? undefined };
  } catch {
    return { problem: waiting.signal.aborted ? SILENT : OFFLINE };
  } finally {
    clearTimeout(timer);
  }
}

export const request = <T>(path: string, sending: SendOptions = {}) =>
  exchange<T>(path, sending, (reply) => reply.json());

export const requestFile = (path: string) => exchange(path, {}, (reply) => reply.blob());

/** Reads a path, and again when `version` changes. The last good data stays through an error. */
export function useData<T>(path: string, version: unknown): ApiReply<T> {
  const [state, setState] = useState<ApiReply<T> & { path?: string }>({});
  const turn = useRef({ asked: 0, shown: 0 });
  useEffect(() => {
    turn.current.asked += 1;
    const mine = turn.current.asked;
    void request<T>(path).then((reply) => {
      // A reply is dropped only if a newer one has arrived, so that a slow server under constant change still
      // shows something.
      if (mine < turn.current.shown) return;
      turn.current.shown = mine;
      setState((old) => {
        if (old.path !== path) return { ...reply, path };
        if (reply.problem) return { data: old.data, problem: reply.problem, path };
        return reply.tag && reply.tag === old.tag ? old : { ...reply, path };
      });
    });
  }, [path, version]);
  return state.path === path ? state : {};
}

/** Reads a path every second while the page is in view, one request at a time, and when `poke` changes. */
export function usePoll<T>(path: string, poke: unknown): ApiReply<T> {
  const [state, setState] = useState<ApiReply<T>>({});
  useEffect(() => {
    let stopped = false;
    void (async () => {
      for (let round = 0; !stopped; round++) {
        // A hidden tab still polls every tenth round, since its title shows how many items are waiting.
        if (!document.hidden || round % 10 === 0) {
          const reply = await request<T>(path, { patience: POLL_PATIENCE_MS });
          if (!stopped)
            setState((old) => (reply.tag && reply.tag === old.tag ? old : { data: old.data, ...reply }));
        }
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      }
    })();
    return () => {
      stopped = true;
    };
  }, [path, poke]);
  return state;
}
