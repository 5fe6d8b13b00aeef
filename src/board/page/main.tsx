import { render } from 'preact';
import { useEffect } from 'preact/hooks';
import type { InboxView } from '../inbox-view.js';
import type { BoardView, ProjectView } from '../view.js';
import { Reporting, Toast, useOutcome } from './acting.js';
import { Story } from './bead/story.js';
import { Columns } from './columns.js';
import { useData, usePoll } from './data.js';
import { Graph } from './graph.js';
import { Header } from './header.js';
import { Inbox } from './inbox/inbox.js';
import { countWaiting, Reminder } from './inbox/waiting.js';
import { Alert, Empty } from './parts.js';
import { Plots } from './plots.js';
import { ignoreRepeatedClicks, useHeldWhileAiming } from './pointer.js';
import { Review } from './review.js';
import { type PageRoute, useRoute } from './route.js';
import { SeveralSessions } from './sessions.js';
import { Summary } from './summary.js';

interface ViewProps {
  board: BoardView;
  inbox?: InboxView;
  route: PageRoute;
  version: unknown;
}

function View({ board, route, version }: ViewProps) {
  if (board.cards.length === 0) {
    const hint = board.sessions[0]
      ? `Run \`intent beads ${board.sessions[0].name}\` to cut the spec into beads.`
      : 'Run `intent interview --light`, or bring a plan with `intent import PATH`.';
    return <Empty title="No beads yet" hint={`${hint} They will show here at once.`} />;
  }
  if (route.view === 'graph') return <Graph cards={board.cards} route={route} />;
  if (route.view === 'progress') return <Plots session={route.session} version={version} />;
  if (route.view === 'review') return <Review session={route.session} version={version} />;
  return <Columns board={board} route={route} />;
}

/**
 * Every view but the Inbox, under a summary and a reminder. The Inbox has neither, since they can grow and
 * would move its controls.
 */
function Overview({ route, version, ...latest }: ViewProps) {
  const board = useHeldWhileAiming(latest.board);
  const inbox = useHeldWhileAiming(latest.inbox);
  return (
    <>
      {board.cards.length > 0 && <Summary board={board} />}
      {inbox && <Reminder inbox={inbox} />}
      <View board={board} route={route} version={version} />
    </>
  );
}

function App() {
  const route = useRoute();
  const { outcome, report } = useOutcome();
  const project = usePoll<ProjectView & { version: string }>('project', outcome);
  const version = project.data?.version;
  const board = useData<BoardView>(`board?session=${encodeURIComponent(route.session ?? '')}`, version);
  const inbox = useData<InboxView>('inbox', version);
  const waiting = inbox.data ? countWaiting(inbox.data) : 0;
  const name = project.data?.name;
  useEffect(() => {
    const count = waiting > 0 ? `(${waiting}) ` : '';
    const project = name ? `${name} · ` : '';
    document.title = `${count}${project}intent`;
  }, [waiting, name]);

  const toast = <Toast outcome={outcome} />;
  return (
    <Reporting.Provider value={report}>
      <SeveralSessions.Provider value={(project.data?.sessions.length ?? 0) > 1}>
        <Header project={project.data} live={!project.problem} waiting={waiting} route={route} />
        <main>
          {route.view === 'inbox'
            ? inbox.data && <Inbox inbox={inbox.data} />
            : board.data && (
                <Overview board={board.data} inbox={inbox.data} route={route} version={version} />
              )}
          <div class="trouble">
            <Alert problem={project.problem ?? board.problem ?? inbox.problem} />
          </div>
          {route.bead ? (
            <Story
              key={route.bead}
              name={route.bead}
              version={version}
              trouble={project.problem}
              toast={toast}
            />
          ) : (
            toast
          )}
        </main>
      </SeveralSessions.Provider>
    </Reporting.Provider>
  );
}

ignoreRepeatedClicks();
render(<App />, document.body);
