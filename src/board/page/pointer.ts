// The page updates by itself. These helpers make sure that a click still reaches the control that the person
// aimed at.
import { useEffect, useRef, useState } from 'preact/hooks';

const HOLD_MS = 3000;
const CONTROL = 'main :is(a, button, summary)';

const closest = ({ target }: Event, selector: string) =>
  target instanceof Element ? target.closest(selector) : null;

/**
 * Ignores the second click of a double click, since the first may have put another control under the pointer.
 * Zoom buttons are exempt.
 */
export function ignoreRepeatedClicks(): void {
  const ignore = (event: MouseEvent) => {
    if (event.detail < 2 || !closest(event, 'a, button') || closest(event, '.zoom')) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener('click', ignore, { capture: true });
}

/**
 * Delays a new value while the mouse is over a link or a button. The delay has a limit, in case the mouse is
 * just resting there.
 */
export function useHeldWhileAiming<T>(latest: T): T {
  const [, redraw] = useState({});
  const { current: held } = useRef({ latest, shown: latest, aiming: false });
  held.latest = latest;
  if (!held.aiming || held.shown === undefined) held.shown = latest;
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let clicked: Element | null = null;
    const release = () => {
      held.aiming = false;
      if (held.shown !== held.latest) redraw({});
    };
    const follow = (event: PointerEvent) => {
      clearTimeout(timer);
      const control = closest(event, CONTROL);
      if (control !== clicked) clicked = null;
      // After a click the update is shown at once, since the person is waiting to see its effect.
      if (!control || clicked) return release();
      held.aiming = true;
      timer = setTimeout(release, HOLD_MS);
    };
    const noteClick = (event: MouseEvent) => {
      clicked = closest(event, CONTROL);
      release();
    };
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener('pointermove', follow, { signal });
    addEventListener('click', noteClick, { signal });
    addEventListener('keydown', release, { signal });
    return () => {
      clearTimeout(timer);
      listening.abort();
    };
  }, []);
  return held.shown;
}
