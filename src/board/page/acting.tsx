import { createContext } from 'preact';
import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import type { Problem } from '../../domain/errors.js';
import { request } from './data.js';
import { Alert, Hint } from './parts.js';

const TOAST_MS = 6000;

/** The result of the latest change. It has a warning if the change did only part of what was asked. */
export interface ActionResult {
  text?: string;
  warning?: boolean;
  problem?: Problem;
}

/** Takes the outcome of a change, shows it and refreshes the page. */
export const Reporting = createContext<(outcome: ActionResult) => void>(() => {});

/** Holds the latest outcome for long enough to read it, and then clears it. */
export function useOutcome() {
  const [outcome, report] = useState<ActionResult>({});
  useEffect(() => {
    if (!outcome.text && !outcome.problem) return;
    const timer = setTimeout(() => report({}), outcome.problem || outcome.warning ? 3 * TOAST_MS : TOAST_MS);
    return () => clearTimeout(timer);
  }, [outcome]);
  return { outcome, report };
}

export const Toast = ({ outcome }: { outcome: ActionResult }) => (
  <div class="toast" role="status">
    {outcome.text && (
      <div class={`notice ${outcome.warning ? 'blocked' : 'completed'}`}>
        <Hint text={outcome.text} />
      </div>
    )}
    <Alert problem={outcome.problem} />
  </div>
);

/** Sends one change at a time. `send` gives the reply, or nothing if the change was not made. */
export function useAction() {
  const report = useContext(Reporting);
  const [busy, setBusy] = useState(false);
  // A ref is needed as well as the state, since state changes only at the next render and a second press can
  // come before that.
  const sending = useRef(false);
  async function send<T>(path: string, body: object, describe: (data: T) => ActionResult) {
    if (sending.current) return undefined;
    sending.current = true;
    setBusy(true);
    const { data, problem } = await request<T>(path, { body });
    report(data ? describe(data) : { problem });
    sending.current = false;
    setBusy(false);
    return data;
  }
  return { busy, send };
}
