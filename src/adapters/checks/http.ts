import { CookieJar } from 'tough-cookie';
import { capture, type HttpReply, mismatch } from '../../domain/checks/http-reply.js';
import { describeAction, describeExpectation } from '../../domain/checks/index.js';
import { IntentError } from '../../domain/errors.js';
import type { HttpStep } from '../../domain/shapes/check.js';
import { errorCode } from '../errors.js';
import { MB } from '../files/read.js';
import type { CheckEnvironment, CheckOf, Observation } from './environment.js';
import { addressOn } from './service.js';

const TIMEOUT_S = 30;
const LARGEST_BODY = 10 * MB;

async function readBody(response: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (response.body ?? []) as unknown as AsyncIterable<Uint8Array>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > LARGEST_BODY) break;
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** The steps of one check, with the cookies and captured values that they share. */
class HttpSession {
  private readonly jar = new CookieJar();
  private readonly captured = new Map<string, unknown>();
  private readonly signal: AbortSignal;

  constructor(
    private readonly environment: CheckEnvironment,
    private readonly check: CheckOf<'http'>,
    private readonly base: string,
  ) {
    const timeout = AbortSignal.timeout(Math.ceil((check.timeout_s ?? TIMEOUT_S) * 1000));
    this.signal = AbortSignal.any([timeout, ...(environment.ctx.signal ? [environment.ctx.signal] : [])]);
  }

  async send(step: HttpStep): Promise<HttpReply> {
    const url = this.urlOf(step.path);
    const headers = new Headers(
      Object.entries(step.headers ?? {}).map(([name, value]): [string, string] => [name, this.fill(value)]),
    );
    const json = step.body !== undefined && typeof step.body !== 'string';
    const form = typeof step.body === 'string' && /^[\w.[\]-]+=\S*$/.test(step.body);
    if ((json || form) && !headers.has('content-type'))
      headers.set('content-type', json ? 'application/json' : 'application/x-www-form-urlencoded');
    const cookies = [headers.get('cookie'), await this.jar.getCookieString(url)].filter(Boolean).join('; ');
    if (cookies) headers.set('cookie', cookies);

    const text =
      typeof step.body === 'string' ? this.fill(step.body, form ? encodeURIComponent : undefined) : undefined;
    const body = json ? JSON.stringify(this.fillJson(step.body)) : text;
    const method = step.method.toUpperCase();
    const response = await fetch(url, { method, headers, body, redirect: 'manual', signal: this.signal });
    for (const line of response.headers.getSetCookie())
      this.environment.maskIfToken((await this.jar.setCookie(line, url, { ignoreError: true }))?.value);
    return { status: response.status, headers: response.headers, body: await readBody(response) };
  }

  /** Stores the values that the step captures. Returns a message if the reply lacks one of them. */
  remember(step: HttpStep, reply: HttpReply): string | undefined {
    for (const [name, path] of Object.entries(step.capture ?? {})) {
      const value = capture(reply, path);
      if (value === undefined) return `the reply has no ${path} to capture`;
      this.captured.set(name, value);
      this.environment.maskIfToken(value);
    }
    return undefined;
  }

  /** A string that is only `${name}` takes the captured value with its JSON type. */
  fillJson<T>(value: T): T {
    return JSON.parse(JSON.stringify(value), (_key, item: unknown) => {
      if (typeof item !== 'string') return item;
      return this.captured.get(/^\$\{([\w-]+)\}$/.exec(item)?.[1] ?? '') ?? this.fill(item);
    }) as T;
  }

  fill(text: string, encode = (value: string) => value): string {
    return text.replace(/\$\{([\w.-]+)\}/g, (whole, name: string) =>
      this.captured.has(name)
        ? encode(String(this.captured.get(name)))
        : this.environment.expand(whole, encode, this.check.env),
    );
  }

  private urlOf(path: string): string {
    // A whole path that was captured, such as a Location header, is already encoded.
    const filled = this.fill(path, /^\$\{[\w.-]+\}$/.test(path) ? undefined : encodeURIComponent);
    return addressOn(this.base, filled);
  }
}

function noReply(error: Error, check: CheckOf<'http'>, base: string): Observation {
  const failed = (actual: string) => ({ passed: false, actual, message: actual });
  if (error.name === 'TimeoutError')
    return { ...failed(`got no reply within ${check.timeout_s ?? TIMEOUT_S} s`), kind: 'timeout' };
  const code = errorCode(error.cause);
  if (code && /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH)$/.test(code)) {
    const subject = new URL(base).host;
    return { ...failed(`got no reply: ${code} ${subject}`), otherwise: 'connection_refused', subject };
  }
  const why = (error.cause as Error | undefined)?.message ?? error.message;
  if (!code || code === 'ERR_INVALID_URL')
    return { ...failed(`cannot be sent: ${why}`), kind: 'broken_check' };
  return { ...failed(`got no reply: ${why}`), otherwise: 'crash' };
}

export async function runHttp(
  environment: CheckEnvironment,
  check: CheckOf<'http'>,
  base: string,
): Promise<Observation> {
  const talk = new HttpSession(environment, check, base);
  try {
    for (const [at, step] of check.steps.entries()) {
      const reply = await talk.send(step);
      const expect = { ...step.expect, ...(at === check.steps.length - 1 ? check.expect : {}) };
      const filled = {
        ...talk.fillJson(expect),
        body_contains: expect.body_contains?.map((part) => talk.fill(part)),
      };
      const wrong = mismatch(reply, filled) ?? talk.remember(step, reply);
      if (!wrong) continue;
      const which =
        check.steps.length > 1 ? `at step ${at + 1} (${describeAction({ ...check, steps: [step] })}) ` : '';
      return {
        passed: false,
        ...(reply.status >= 500 ? { otherwise: 'crash' } : { kind: 'wrong_value' }),
        expected: which + describeExpectation({ ...check, expect }),
        actual: `${reply.status} ${reply.body}`.trim(),
        message: which + wrong,
      };
    }
    return { passed: true };
  } catch (error) {
    if (error instanceof IntentError) throw error;
    return noReply(error as Error, check, base);
  }
}
