import { useEffect, useState } from 'preact/hooks';

/** What the page shows lives in the address, so that reload, Back and bookmarks work. */
export type PageRoute = Partial<Record<'view' | 'session' | 'q' | 'filter' | 'focus' | 'bead', string>>;

const current = (): PageRoute => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export function addressOf(change: PageRoute): string {
  return `#${new URLSearchParams(Object.entries({ ...current(), ...change }).filter(([, value]) => value))}`;
}

export function go(change: PageRoute, how: 'pushState' | 'replaceState' = 'pushState'): void {
  history[how](null, '', addressOf(change));
  dispatchEvent(new Event('hashchange'));
}

export function useRoute(): PageRoute {
  const [route, setRoute] = useState(current);
  useEffect(() => {
    const update = () => setRoute(current());
    addEventListener('hashchange', update);
    return () => removeEventListener('hashchange', update);
  }, []);
  return route;
}

/** A key for a bead that is unique across sessions. */
export const keyOf = ({ session, id }: { session: string; id: string }) => `${session}/${id}`;
