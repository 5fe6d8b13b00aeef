import type { StoryView } from '../../story-view.js';
import { Commit, Hint, STATUS_NAMES, Tag } from '../parts.js';
import { addressOf, keyOf } from '../route.js';
import { withSession } from '../sessions.js';
import { isAsking } from './displayed.js';
import { Revert } from './judge.js';

/** The latest rejection. It stays in view once the work is redone, to tell the reviewer what to look for. */
function Rejection({ story: { bead, work } }: { story: StoryView }) {
  if (!work.rejection || bead.approved_by) return null;
  const { actor, reason, reverted } = work.rejection;
  const stands = bead.rejection !== undefined;
  return (
    <div class={`notice ${stands ? 'failed' : 'pending'}`}>
      <p class="typed">
        <strong>{stands ? `Rejected by ${actor}:` : `${actor} rejected earlier work:`}</strong> {reason}
      </p>
      {stands && reverted?.commit && (
        <p>
          Its work was taken back in <Commit id={reverted.commit} />.
        </p>
      )}
      {stands && !reverted && work.files.length > 0 && (
        <p>
          Its work is still in the files. <Revert bead={bead} />
        </p>
      )}
    </div>
  );
}

/** Where a bead stands, and what a person should know before trusting that. */
export function BeadStatus({ story }: { story: StoryView }) {
  const { bead, work } = story;
  const findings = work.proof?.findings ?? [];
  // Warnings that repeat a finding are left out, since the proof shows its findings itself.
  const warnings = bead.warnings.filter((text) => !findings.some(({ message }) => text.includes(message)));
  return (
    <>
      <p class="row">
        <Tag tone={bead.status}>{STATUS_NAMES[bead.status]}</Tag>
        {bead.verified && (
          <Tag tone="completed">
            {bead.approved_by ? `approved by ${bead.approved_by}` : 'verified by its checks'}
          </Tag>
        )}
        {!bead.verified && work.proof?.level === 'doubted' && <Tag tone="blocked">doubted</Tag>}
        {bead.gated && <Tag tone="blocked">under the gate</Tag>}
        {bead.waiver && <Tag>waived</Tag>}
        {bead.claim && <Tag>claimed by {bead.claim.actor}</Tag>}
        {bead.requires.length > 0 && <span class="soft">requires</span>}
        {bead.requires.map((id) => (
          <a href={addressOf({ bead: keyOf({ ...bead, id }) })}>{id}</a>
        ))}
      </p>
      <Rejection story={story} />
      {warnings.map((warning) => (
        <p class="notice blocked">
          <Hint text={withSession(warning, bead.session)} />
        </p>
      ))}
      {isAsking(story) && (
        <a class="notice blocked" href={addressOf({ view: 'inbox', bead: '' })}>
          It waits for <u>your answer in the Inbox</u>.
        </a>
      )}
    </>
  );
}
