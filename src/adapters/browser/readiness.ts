import type { Page } from 'playwright-core';

/** Runs in the page, so it can use nothing from outside itself. */
function lookAtPage(): string | undefined {
  if (document.querySelector('vite-error-overlay, #webpack-dev-server-client-overlay'))
    return "shows the development server's error";
  const isVisible = (element: Element) => element.checkVisibility();
  const text = document.body?.innerText.trim() ?? '';
  const all = [...document.querySelectorAll('body *')];
  const isDrawn = (element: Element) =>
    element.shadowRoot !== null ||
    element.matches('img, svg, canvas, video, input, textarea, select, button');
  if (text === '' && !all.filter(isDrawn).some(isVisible)) return 'is blank';
  const busy = '[aria-busy="true"], [role="progressbar"]:not([aria-valuenow]), progress:not([value])';
  const saysSo = /^\s*(?:loading|please wait)\b.{0,40}(?:\.{3}|…)\s*$|^\s*loading\s*$/im.test(text);
  return saysSo || [...document.querySelectorAll(busy)].some(isVisible) ? 'is still loading' : undefined;
}

/** Says, as a phrase, why the page cannot be taken as rendered. Undefined if it can. */
export const whyNotRendered = (page: Page) => page.evaluate(lookAtPage);
