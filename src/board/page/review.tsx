import { useContext, useRef } from 'preact/hooks';
import type { ReviewView } from '../review-view.js';
import { Reporting } from './acting.js';
import { useData } from './data.js';
import { Alert, Hint } from './parts.js';
import { useHeldWhileAiming } from './pointer.js';
import { addressOf, keyOf } from './route.js';
import { useBeadName, withSession } from './sessions.js';

type Group = ReviewView['groups'][number];

function Item({ item }: { item: Group['items'][number] }) {
  const { bead_id, session, title, decision_id, message, place } = item;
  const nameOf = useBeadName();
  return (
    <li>
      {bead_id && session && (
        <p>
          <a href={addressOf({ bead: keyOf({ session, id: bead_id }) })}>{nameOf(bead_id, session)}</a>{' '}
          {title}
        </p>
      )}
      <p class="soft">
        <Hint text={withSession(message, session)} /> {place && <span class="id">{place}</span>}
        {decision_id && <a href={addressOf({ view: 'inbox' })}>Answer {decision_id}</a>}
      </p>
    </li>
  );
}

function Description({ markdown }: { markdown: string }) {
  const report = useContext(Reporting);
  const field = useRef<HTMLTextAreaElement>(null);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(markdown);
      report({ text: 'Copied the description.' });
    } catch {
      field.current?.select();
      report({ text: 'The browser refused to copy it. It is selected for you to copy.', warning: true });
    }
  };
  return (
    <section class="panel">
      <div class="spread">
        <h2>Pull request description</h2>
        <button class="whole" onClick={copy}>
          Copy
        </button>
      </div>
      <textarea ref={field} aria-label="Pull request description" readOnly value={markdown} />
    </section>
  );
}

/**
 * The Review view: what needs a person, and the description for a pull request, as `intent review` gives
 * them.
 */
export function Review({ session = '', version }: { session?: string; version: unknown }) {
  const { data, problem } = useData<ReviewView>(`review?session=${encodeURIComponent(session)}`, version);
  const review = useHeldWhileAiming(data);
  if (!review) return <Alert problem={problem} />;
  return (
    <div class="review">
      <section class="panel" aria-label="What to look at">
        <h2>{review.summary}</h2>
        {review.groups.length === 0 && <p class="soft">Nothing in this work is marked for you to look at.</p>}
        {review.groups.map(({ heading, items, more }) => (
          <div key={heading}>
            <h3>{heading}</h3>
            <ul>
              {items.map((item) => (
                <Item item={item} />
              ))}
            </ul>
            {more > 0 && <p class="soft">And {more.toLocaleString()} more.</p>}
          </div>
        ))}
        {review.warnings.map((warning) => (
          <p class="notice blocked">{warning}</p>
        ))}
      </section>
      <Description markdown={review.markdown} />
    </div>
  );
}
