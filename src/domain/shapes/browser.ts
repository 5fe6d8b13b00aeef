import * as v from 'valibot';
import { Count, Name, Text } from './common.js';

/** The ARIA roles that a step can ask for. */
// prettier-ignore
export const ARIA_ROLES = [
  'alert', 'alertdialog', 'article', 'banner', 'button', 'cell', 'checkbox', 'columnheader', 'combobox',
  'complementary', 'contentinfo', 'dialog', 'figure', 'form', 'grid', 'gridcell', 'group', 'heading', 'img', 'link',
  'list', 'listbox', 'listitem', 'log', 'main', 'menu', 'menubar', 'menuitem', 'menuitemcheckbox', 'menuitemradio',
  'meter', 'navigation', 'option', 'paragraph', 'progressbar', 'radio', 'radiogroup', 'region', 'row', 'rowheader',
  'search', 'searchbox', 'slider', 'spinbutton', 'status', 'switch', 'tab', 'table', 'tablist', 'tabpanel',
  'textbox', 'timer', 'toolbar', 'tooltip', 'tree', 'treeitem',
] as const;

/**
 * Something on a page. Without `by`, the step looks for `name` as a person would. If `by` is a role, `name`
 * is optional.
 */
export const Target = v.variant('by', [
  v.strictObject({ by: v.optional(v.picklist(['label', 'text'])), name: Name }),
  v.strictObject({ by: v.picklist(ARIA_ROLES), name: v.optional(Name) }),
]);

export const BrowserStep = v.variant('action', [
  v.strictObject({ action: v.literal('open'), path: Name }),
  v.strictObject({ action: v.literal('click'), target: Target }),
  v.strictObject({ action: v.literal('fill'), target: Target, value: Text }),
  v.strictObject({ action: v.literal('press'), key: Name }),
  v.strictObject({ action: v.literal('see'), target: Target }),
  v.strictObject({ action: v.literal('not_see'), target: Target }),
]);

export const BrowserExpect = v.strictObject({
  /**
   * The HTTP status of the last page. A page with an error status fails the check unless that status is given
   * here.
   */
  status: v.optional(Count),
  see: v.optional(v.array(Target)),
  not_see: v.optional(v.array(Target)),
});

export type AriaRole = (typeof ARIA_ROLES)[number];
export type Target = v.InferOutput<typeof Target>;
export type BrowserStep = v.InferOutput<typeof BrowserStep>;
export type BrowserExpect = v.InferOutput<typeof BrowserExpect>;

/** True for a step that looks at the page, as against one that acts on it. */
export const isLook = (step: BrowserStep) => step.action === 'see' || step.action === 'not_see';
