import { useRef, useState } from 'preact/hooks';
import type { AnsweredDecision, OpenDecision } from '../../inbox-view.js';
import type { AnswerReply } from '../../regeneration.js';
import { type ActionResult, useAction } from '../acting.js';
import { useDraft } from '../drafts.js';
import { Hint, Time } from '../parts.js';
import { describeRegeneration } from '../regenerate.js';
import { addressOf, keyOf } from '../route.js';
import { useBeadName, withSession } from '../sessions.js';
import { Context } from './context.js';

type GivenAnswer = AnsweredDecision['answer'];

function describeAnswer({ id, answer, regeneration }: AnswerReply): ActionResult {
  const after = regeneration && describeRegeneration(regeneration);
  const text = `Answered ${id}: ${answer?.choice}`;
  return after ? { ...after, text: `${text}. ${after.text}` } : { text };
}

function Origin({ decision: { id, actor, at, session, bead_id } }: { decision: OpenDecision }) {
  // The name is fixed at the first render. If a second session appeared, the name would grow, and the line
  // could wrap and move the controls.
  const [name] = useState(useBeadName()(bead_id ?? '', session));
  return (
    <p class="soft">
      <span class="id">{id}</span> · asked by {actor} · <Time at={at} />
      {session && bead_id && (
        <>
          {' · blocks '}
          <a href={addressOf({ bead: keyOf({ session, id: bead_id }) })}>{name}</a>
        </>
      )}
    </p>
  );
}

interface DecisionProps {
  decision: OpenDecision;
  waits: boolean;
  answer?: GivenAnswer;
}

/** A question, which keeps its size and its controls once it is answered. */
export function Decision({ decision, waits, answer: stored }: DecisionProps) {
  const { id, title, options, session } = decision;
  const { busy, send } = useAction();
  const [text, setText] = useDraft(id);
  const [own, setOwn] = useState<GivenAnswer>();
  const [reminded, setReminded] = useState(false);
  const choices = useRef<HTMLDivElement>(null);
  const answer = stored ?? own;
  const settled = !waits || answer !== undefined;
  const takesText = options.length === 0;
  // Backticks are set as code only in a question that intent wrote itself. An agent's text is shown as it is.
  const isOwnQuestion = decision.report !== undefined;

  const choose = async (choice: string, note?: string) => {
    if (settled) return;
    const reply = await send('resolve', { id, choice, note }, describeAnswer);
    if (!reply) return;
    setOwn(reply.answer);
    setText('');
  };
  const submit = (event: Event) => {
    event.preventDefault();
    if (takesText) {
      void choose(text);
      return;
    }
    // Focus goes to the group of options and not to the first one, so that pressing Enter twice chooses
    // nothing.
    choices.current?.focus();
    setReminded(true);
  };
  const standing = () => {
    if (answer) return `Answered by ${answer.actor}: ${answer.choice}`;
    if (settled) return 'This is no longer open.';
    return reminded ? 'Now choose an option. Your note goes with it.' : 'An answer cannot be taken back.';
  };
  return (
    <article class={`panel decision ${settled ? 'settled' : ''}`}>
      <h3>{isOwnQuestion ? <Hint text={title} /> : title}</h3>
      <Origin decision={decision} />
      <Context of={decision.context} />
      <form class="row" onSubmit={submit}>
        <input
          aria-label={takesText ? 'Your answer' : 'Note'}
          placeholder={takesText ? 'Your answer' : 'A note for the agent (optional)'}
          required={takesText}
          value={text || (takesText ? own?.choice : own?.note) || ''}
          readOnly={settled}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        {takesText && (
          <button class="primary" aria-disabled={busy || settled}>
            Answer
          </button>
        )}
      </form>
      {!takesText && (
        <div class="options" ref={choices} role="group" aria-label="Options" tabIndex={-1}>
          {options.map(({ label, description }) => (
            <button
              class={label === answer?.choice ? 'chosen' : ''}
              aria-disabled={busy || settled}
              onClick={() => choose(label, text)}
            >
              <strong>{label}</strong>{' '}
              <span class="soft">{isOwnQuestion ? withSession(description, session) : description}</span>
            </button>
          ))}
        </div>
      )}
      <p class="standing" aria-live="polite">
        {standing()}
      </p>
    </article>
  );
}
