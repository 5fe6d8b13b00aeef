import type { Check } from '../shapes/check.js';

const STATIC_TOOL = /\b(?:tsc|type-?check|mypy|pyright|(?:es|py)?lint|ruff|flake8|biome|clippy|vet)\b/;

/** True for a type checker or a linter that is run with no tests beside it. */
export const isStaticCheck = (check: Check) =>
  check.kind === 'command' && STATIC_TOOL.test(check.run) && !/test/.test(check.run);

const LAUNCHER =
  /^(?:npx|node|(?:ba)?sh|python3? -m|go|cargo|make|(?:p?npm|yarn|bun|uv|poetry)(?: run| exec)?) /;
const STYLE_TOOL = /^(?:prettier|standard|xo|stylelint|oxlint)$/;

/** True for a step of a script that only inspects the code. `tsc` is a build unless it is told to emit nothing. */
export function isStaticStep(step: string): boolean {
  const [program = ''] = step.replace(LAUNCHER, '').split(' ');
  if (/\btsc\b/.test(program)) return step.includes('--noEmit');
  return STATIC_TOOL.test(program) || STYLE_TOOL.test(program);
}
