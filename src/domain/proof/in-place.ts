// Tells from its text whether a function changes an argument in place.
import { escapePattern } from '../patterns.js';
import { type ChangedFunction, textOf } from './change.js';

const METHODS = 'sort|reverse|push|pop|shift|unshift|splice|append|extend|insert|remove|clear|update';
const FUNCTIONS = String.raw`del |delete |Object\.assign\(|(?:sort|slices)\.[SIF]\w+\(|shuffle\(`;
const START = String.raw`(?<![\w.$])`;

const capturedIn = (body: string, source: string) =>
  [...body.matchAll(new RegExp(source, 'g'))].map(([, name = '']) => name);

function isChanged(body: string, variable: string): boolean {
  const name = escapePattern(variable);
  const byMethod = String.raw`${START}${name}\.(?:${METHODS})\(`;
  const byAssignment = String.raw`${START}${name}(?:\.\w+|\[[^\]]+\])+ [-+*]?= `;
  const byFunction = String.raw`\b(?:${FUNCTIONS})${name}\b`;
  return new RegExp([byMethod, byAssignment, byFunction].join('|')).test(body);
}

/** The variables that hold the list itself, or an item of it. A shallow copy of a list has the same items. */
function aliasesOf(body: string, parameter: string): string[] {
  const name = escapePattern(parameter);
  const same = capturedIn(body, String.raw`(\w+) = ${name};?\n`);
  const copies = capturedIn(
    body,
    String.raw`(\w+) = (?:\[\.\.\.${name}\]|list\(${name}\)|${name}\.slice\(\))`,
  );
  const lists = [parameter, ...same, ...copies].map(escapePattern).join('|');
  const inLoops = capturedIn(body, String.raw`for \(?(?:const |let )?(\w+) (?:of|in) (?:${lists})[):]`);
  const inCallbacks = capturedIn(body, String.raw`${START}(?:${lists})\.(?:forEach|map)\(\(?(\w+)`);
  return [...same, ...inLoops, ...inCallbacks];
}

/** The first parameter that the function changes, or whose items it changes. */
export function mutatedParameter(changed: ChangedFunction): string | undefined {
  const text = textOf(changed);
  const body = text.slice(text.indexOf(')'));
  const isRebound = (name: string) => new RegExp(String.raw`^\s*${escapePattern(name)} = `, 'm').test(body);
  return changed.outline.parameters
    .map(({ name }) => name)
    .find(
      (name) => !isRebound(name) && [name, ...aliasesOf(body, name)].some((each) => isChanged(body, each)),
    );
}
