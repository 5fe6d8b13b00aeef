import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Problem } from '../../../domain/errors.js';
import type { StoryView } from '../../story-view.js';
import { useData } from '../data.js';
import { Alert } from '../parts.js';
import { useHeldWhileAiming } from '../pointer.js';
import { go } from '../route.js';
import { SessionName } from '../sessions.js';
import { Actions } from './actions.js';
import { Brief } from './brief.js';
import { Changes } from './changes.js';
import { useDisplayedBead } from './displayed.js';
import { History } from './history.js';
import { Score } from './score.js';
import { Screenshots } from './screenshots.js';
import { BeadStatus } from './status.js';
import { Work } from './work.js';

function Body({ latest, notices }: { latest: StoryView; notices: ComponentChildren }) {
  const seen = useDisplayedBead(latest);
  const { story } = seen;
  return (
    <>
      <div class="story" role="group" aria-label="Story" tabIndex={0}>
        <BeadStatus story={story} />
        <Work story={story} />
        <Changes story={story} />
        <Screenshots story={story} />
        <div class="halves">
          <div>
            <Score bead={story.bead} />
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
      </div>
      {notices}
      <Actions seen={seen} latest={latest.bead} />
    </>
  );
}

interface StoryProps {
  name: string;
  version: unknown;
  /** A problem of the whole board, such as a lost connection. */
  trouble?: Problem;
  toast: ComponentChildren;
}

/** One bead's page. A modal dialog covers the rest of the board, so the toast and any trouble move into it. */
export function Story({ name, version, trouble, toast }: StoryProps) {
  const [session = '', id = ''] = name.split('/');
  const { data, problem } = useData<StoryView>(`bead?${new URLSearchParams({ session, id })}`, version);
  const story = useHeldWhileAiming(data);
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  // Only a single click on the backdrop closes the page. The second click of a double click on a card also
  // lands there.
  const closeFromBackdrop = ({ target, detail }: MouseEvent) => {
    if (target === dialog.current && detail < 2) close();
  };
  const notices = (
    <div class="notices">
      {toast}
      <Alert problem={trouble ?? problem} />
    </div>
  );
  return (
    <dialog
      ref={dialog}
      aria-labelledby="story-title"
      onClose={() => go({ bead: '' })}
      onMouseDown={closeFromBackdrop}
    >
      <div class="spread heading">
        <h2 id="story-title">
          <SessionName of={session} /> <span class="id">{id}</span> {story?.bead.title}
        </h2>
        <button onClick={close}>Close</button>
      </div>
      {story ? <Body latest={story} notices={notices} /> : notices}
    </dialog>
  );
}
