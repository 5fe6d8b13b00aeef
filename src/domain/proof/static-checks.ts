import type { Check } from '../shapes/check.js';

const STATIC_TOOL = /\b(?:tsc|type-?check|mypy|pyright|(?:es|py)?lint|ruff|flake8|biome|clippy|vet)\b/;

/** True for a type checker or a linter that is run with no tests beside it. */
export const isStaticCheck = (check: Check) =>
  check.kind === 'command' && STATIC_TOOL.test(check.run) && !/test/.test(check.run);
