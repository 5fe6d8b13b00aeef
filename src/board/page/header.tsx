import { useLayoutEffect, useState } from 'preact/hooks';
import type { ProjectView } from '../view.js';
import { addressOf, go, type PageRoute } from './route.js';

const VIEWS = { '': 'Board', graph: 'Graph', progress: 'Progress', review: 'Review', inbox: 'Inbox' };

function Theme() {
  const [theme, setTheme] = useState(localStorage.getItem('theme') ?? 'light dark');
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = theme;
    localStorage.setItem('theme', theme);
  }, [theme]);
  return (
    <select aria-label="Theme" value={theme} onChange={(event) => setTheme(event.currentTarget.value)}>
      <option value="light dark">System theme</option>
      <option value="light">Light</option>
      <option value="dark">Dark</option>
    </select>
  );
}

export function Header({
  project,
  live,
  waiting,
  route,
}: {
  project?: ProjectView;
  live: boolean;
  waiting: number;
  route: PageRoute;
}) {
  const sessions = project?.sessions ?? [];
  return (
    <header class="top">
      <h1>
        <img src="icon.svg" alt="" width="22" height="22" />
        <span>{project?.name ?? 'intent'}</span>
      </h1>
      <nav aria-label="Views">
        {Object.entries(VIEWS).map(([view, name]) => (
          <a
            href={addressOf({ view, bead: '' })}
            aria-current={view === (route.view ?? '') ? 'page' : undefined}
          >
            {name} {view === 'inbox' && waiting > 0 && <span class="tag blocked">{waiting}</span>}
          </a>
        ))}
      </nav>
      <span class={`dot ${live ? 'completed' : 'failed'}`}>{live ? 'Live' : 'Offline'}</span>
      {(sessions.length > 1 || route.session) && (
        <select
          aria-label="Session"
          value={route.session ?? ''}
          onChange={(event) => go({ session: event.currentTarget.value, focus: '' })}
        >
          <option value="">All sessions</option>
          {sessions.map((name) => (
            <option value={name}>{name}</option>
          ))}
        </select>
      )}
      <Theme />
    </header>
  );
}
