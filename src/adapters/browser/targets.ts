// Finds the element on a page that a step names.
import type { Locator, Page } from 'playwright-core';
import type { AriaRole, Target } from '../../domain/shapes/browser.js';

const CLICKED: AriaRole[] = ['button', 'link', 'tab', 'menuitem', 'checkbox', 'radio', 'switch', 'option'];
const FILLED: AriaRole[] = ['textbox', 'searchbox', 'combobox', 'spinbutton'];
const FIELDS = 'input, textarea, select, [contenteditable]';
const VISIBLE = 'visible=true';

/** Digits, and the letters of the scripts that put spaces between words: Latin, Greek and Cyrillic. */
const WORD_CHARACTERS = ['[0-9]', '[A-Za-z\\u00C0-\\u00D6\\u00D8-\\u00F6\\u00F8-\\u024F\\u0370-\\u052F]'];

/**
 * Escapes a word for a pattern. Playwright puts the pattern into a selector, where a quote or `>>` is
 * special.
 */
const escaped = (word: string) =>
  word.replace(/\W/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

const spelled = (name: string, gap: string) => name.trim().split(/\s+/).map(escaped).join(gap);

const wholeName = (name: string) => new RegExp(`^\\s*${spelled(name, '\\s+')}\\s*$`, 'i');

/** Matches the name within a longer text, but not within a word: "Saved" is not in "Unsaved", nor "1" in "11". */
function wholeWords(name: string): RegExp {
  const sortOf = (character = '') => WORD_CHARACTERS.find((sort) => new RegExp(sort).test(character));
  const first = sortOf(name.trim().at(0));
  const last = sortOf(name.trim().at(-1));
  const before = first ? `(?<!${first})` : '';
  const after = last ? `(?!${last})` : '';
  return new RegExp(before + spelled(name, '\\s+') + after, 'i');
}

const anyOf = (locators: Locator[]) => locators.reduce((all, one) => all.or(one));

/** The places where an action looks for a target whose name matches `name`, the likeliest first. */
function placesFor(action: 'click' | 'fill', scope: Locator, { by }: Target, name?: RegExp): Locator[] {
  if (by && by !== 'label' && by !== 'text') return [scope.getByRole(by, { name })];
  if (!name) return [];
  const text = scope.getByText(name);
  const labelled = scope.getByLabel(name);
  const withRole = (roles: AriaRole[]) => anyOf(roles.map((role) => scope.getByRole(role, { name })));
  if (by === 'text') return [text];
  if (action === 'click') return by ? [labelled] : [withRole(CLICKED), labelled, text];
  const field = labelled.and(scope.locator(FIELDS));
  return by ? [field] : [field, scope.getByPlaceholder(name), withRole(FILLED)];
}

/**
 * The element to click or fill. Prefers an open dialog to the page behind it, and a match of the whole name
 * to a partial one.
 */
export async function elementFor(
  action: 'click' | 'fill',
  page: Page,
  target: Target,
): Promise<Locator | undefined> {
  const dialogs = page.getByRole('dialog').or(page.getByRole('alertdialog'));
  const whole = page.locator('html');
  const scopes = (await dialogs.count()) > 0 ? [dialogs.last(), whole] : [whole];
  const names = target.name === undefined ? [undefined] : [wholeName(target.name), wholeWords(target.name)];
  const places = names.flatMap((name) => scopes.flatMap((scope) => placesFor(action, scope, target, name)));
  for (const place of places) {
    const visible = place.locator(VISIBLE);
    if ((await visible.count()) > 0) return visible.first();
  }
  return undefined;
}

/** The text of each of these elements that a person can see. Playwright alone counts a transparent one as visible. */
function visibleTexts(locator: Locator): Promise<string[]> {
  return locator.locator(VISIBLE).evaluateAll((elements) =>
    elements
      .filter((element) => element.checkVisibility({ checkOpacity: true }))
      .map((element) => {
        if (element instanceof HTMLInputElement) return element.value;
        return element instanceof HTMLElement ? element.innerText : element.textContent;
      }),
  );
}

async function showsText(page: Page, name: string): Promise<boolean> {
  // Playwright matches the text as it is in the markup, where a line break or a new cell leaves no space.
  const texts = await visibleTexts(page.getByText(new RegExp(spelled(name, '\\s*'), 'i')));
  return texts.some((text) => wholeWords(name).test(text));
}

async function showsRole(page: Page, role: AriaRole, name: string | undefined): Promise<boolean> {
  const elements = page.getByRole(role);
  if (name === undefined) return (await elements.locator(VISIBLE).count()) > 0;
  const named = page.getByRole(role, { name: wholeWords(name) });
  if ((await named.locator(VISIBLE).count()) > 0) return true;
  // An alert or a list item gets no accessible name from its content, but people identify it by that text.
  return (await visibleTexts(elements)).some((text) => wholeWords(name).test(text));
}

export async function isShown(page: Page, { by, name }: Target): Promise<boolean> {
  if (by && by !== 'label' && by !== 'text') return showsRole(page, by, name);
  if (name === undefined) return false;
  if (by !== 'label') return showsText(page, name);
  return (await page.getByLabel(wholeWords(name)).locator(VISIBLE).count()) > 0;
}

/** True when a message of `alert`, `confirm` or `prompt` is what the target names. */
export function isInMessage(message: string, { by, name }: Target): boolean {
  const fits = by === undefined || ['text', 'dialog', 'alertdialog', 'alert'].includes(by);
  return fits && (name === undefined || wholeWords(name).test(message));
}
