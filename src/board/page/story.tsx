import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Bead } from '../../domain/state.js';
import type { StoryView } from '../view.js';
import { Brief } from './brief.js';
import { useData } from './data.js';
import { History } from './history.js';
import { Alert, Bar, Regenerate, STATUS_NAMES, STRATEGY_NAMES, Tag, useAction } from './parts.js';
import { addressOf, go, keyOf } from './route.js';

function Repair({ bead }: { bead: Bead }) {
  const [strategy, setStrategy] = useState('auto');
  return (
    <div class="row">
      <Regenerate label="Regenerate" session={bead.session} ids={[bead.id]} strategy={strategy} />
      <select
        aria-label="Strategy"
        value={strategy}
        onChange={(event) => setStrategy(event.currentTarget.value)}
      >
        {Object.entries({ auto: 'Automatic strategy', ...STRATEGY_NAMES }).map(([value, name]) => (
          <option value={value}>{name}</option>
        ))}
      </select>
    </div>
  );
}

function Waive({ bead: { id, session } }: { bead: Bead }) {
  const { busy, send } = useAction();
  const [reason, setReason] = useState('');
  const submit = (event: Event) => {
    event.preventDefault();
    void send('waive', { id, session, reason }, () => `Waived the gate for this revision of ${id}.`);
  };
  return (
    <form class="row" onSubmit={submit}>
      <input
        aria-label="Reason for the waiver"
        placeholder="Why may it start as it is?"
        required
        value={reason}
        onInput={(event) => setReason(event.currentTarget.value)}
      />
      <button aria-disabled={busy}>Waive the gate</button>
    </form>
  );
}

function Score({ bead }: { bead: Bead }) {
  const { quality, id } = bead;
  return (
    <section>
      <h3>Score {quality.overall}</h3>
      <div class="scores">
        {(['completeness', 'testability', 'clarity'] as const).map((name) => (
          <div>
            <span class="spread">
              <span class="soft">{name}</span> {quality[name]}
            </span>
            <Bar
              parts={[
                [bead.gated ? 'blocked' : 'completed', quality[name]],
                ['rest', 100 - quality[name]],
              ]}
            />
          </div>
        ))}
      </div>
      <ul class="findings">
        {quality.findings.map(({ points, problem, question, fix }) => (
          <li>
            <Tag>−{points}</Tag>
            <p>
              {problem} <span class="soft">{question}</span>
              <br />
              <code>
                intent bead edit {id} {fix}
              </code>
            </p>
          </li>
        ))}
      </ul>
      {bead.gated && <Waive bead={bead} />}
    </section>
  );
}

function Body({ story }: { story: StoryView }) {
  const { bead } = story;
  return (
    <>
      <p class="row">
        <Tag tone={bead.status}>{STATUS_NAMES[bead.status]}</Tag>
        {bead.verified && (
          <Tag tone="completed">
            {bead.approved_by ? `approved by ${bead.approved_by}` : 'verified by its checks'}
          </Tag>
        )}
        {bead.gated && <Tag tone="blocked">under the gate</Tag>}
        {bead.waiver && <Tag>waived</Tag>}
        {bead.claim && <Tag>claimed by {bead.claim.actor}</Tag>}
        {bead.requires.length > 0 && <span class="soft">requires</span>}
        {bead.requires.map((id) => (
          <a href={addressOf({ bead: keyOf({ ...bead, id }) })}>{id}</a>
        ))}
      </p>
      {bead.warnings.map((warning) => (
        <p class="notice blocked">{warning}</p>
      ))}
      {story.decisions.some(({ status }) => status === 'open') ? (
        <a class="notice blocked" href={addressOf({ view: 'inbox', bead: '' })}>
          It waits for your answer in the inbox.
        </a>
      ) : (
        (bead.status === 'failed' || bead.status === 'blocked') && <Repair bead={bead} />
      )}
      <div class="halves">
        <div>
          <Score bead={bead} />
          <section>
            <h3>History</h3>
            <History story={story} />
          </section>
        </div>
        <section>
          <h3>The brief that an agent gets</h3>
          <Brief markdown={story.brief} />
        </section>
      </div>
    </>
  );
}

/** One bead's story. A modal dialog covers the rest of the page, so the toast moves into it. */
export function Story({
  name,
  version,
  toast,
}: {
  name: string;
  version: unknown;
  toast: ComponentChildren;
}) {
  const [session = '', id = ''] = name.split('/');
  const { data, problem } = useData<StoryView>(`bead?${new URLSearchParams({ session, id })}`, version);
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  return (
    <dialog
      ref={dialog}
      aria-labelledby="story-title"
      onClose={() => go({ bead: '' })}
      onMouseDown={({ target }) => target === dialog.current && close()}
    >
      <div class="spread heading">
        <h2 id="story-title">
          <span class="id">{id}</span> {data?.bead.title}
        </h2>
        <button onClick={close}>Close</button>
      </div>
      <div class="story" role="group" aria-label="Story" tabIndex={0}>
        <Alert problem={problem} />
        {data && <Body story={data} />}
      </div>
      {toast}
    </dialog>
  );
}
