import { words } from '../checks/examples/outline.js';
import type { Check } from '../shapes/check.js';
import type { Literal } from './outline.js';
import { sentencesIn } from './statements.js';

/** The data that a check or a test gives to the code, and what it expects back. */
export interface ExampleData {
  inputs: string[];
  answers: string[];
  /** True when it was read from a test, where inputs and answers cannot be told apart. */
  fromTest: boolean;
  /** True when the agent did not write it. */
  isGiven: boolean;
  /**
   * The values that appear twice in one line of a test, and so are probably both its input and its answer.
   */
  echoes?: string[];
}

/** The most lines that usually separate a test's input from its answer. */
const NEAR_LINES = 2;
const MOST_NEIGHBOURS = 12;

const LITERAL = /"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|(?<![\w.])(\d+(?:\.\d+)?|true|false)(?!\w)/gi;

const ILLUSTRATION = /\b(?:for (?:example|instance)|e\.g\.|such as)(.*)/i;

function literalsOf(code: string): string[] {
  return [...code.matchAll(LITERAL)].map(([, double, single, bare]) =>
    (double ?? single ?? bare?.toLowerCase() ?? '').trim(),
  );
}

function leavesOf(value: unknown): string[] {
  if (value === null || value === undefined) return [];
  return typeof value === 'object' ? Object.values(value).flatMap(leavesOf) : [String(value).trim()];
}

function dataOf(check: Check): Pick<ExampleData, 'inputs' | 'answers'> | undefined {
  switch (check.kind) {
    case 'command': {
      const { stdout, stdout_contains = [] } = check.expect;
      const given = words(check.run)
        .slice(1)
        .filter((word) => !/^-\D|\.\w{1,4}$/.test(word));
      const inputs = given.flatMap((word) => [
        word.replace(/^(["'])(.*)\1$/s, '$2'),
        ...literalsOf(word.slice(1, -1)),
      ]);
      return { inputs, answers: leavesOf([stdout, stdout_contains]) };
    }
    case 'call':
      return { inputs: literalsOf(check.call), answers: literalsOf(check.expect.value ?? '') };
    case 'http': {
      const inputs = check.steps.flatMap(({ path, body }) => [...valuesInPath(path), ...leavesOf(body)]);
      return { inputs, answers: leavesOf([check.expect.json, check.expect.body_contains]) };
    }
    case 'browser': {
      const typed = check.steps.flatMap((step) => (step.action === 'fill' ? step.value : []));
      const opened = check.steps.flatMap((step) => (step.action === 'open' ? valuesInPath(step.path) : []));
      const inputs = [...typed, ...opened];
      // If the check gives the page no input, the text that it expects is not counted as an answer. That text
      // is a fixed message, which rightly appears in the code.
      const seen = inputs.length > 0 ? check.expect.see : [];
      return { inputs, answers: leavesOf(seen?.map(({ name }) => name)) };
    }
    case 'file':
    case 'tests':
      return undefined;
  }
}

/**
 * The inputs in a URL's path: the segments that hold a digit, and the query's values. The other segments only
 * name the route.
 */
function valuesInPath(path: string): string[] {
  const [route = '', query] = path.split('?');
  return [...route.split('/').filter((part) => /\d/.test(part)), ...new URLSearchParams(query).values()];
}

export function examplesInChecks(checks: readonly Check[]): ExampleData[] {
  return checks.flatMap((check) => {
    const data = check.role === 'guard' ? undefined : dataOf(check);
    return data && data.answers.length > 0 ? { ...data, fromTest: false, isGiven: true } : [];
  });
}

/** For each sentence that illustrates a rule, the values that it quotes after "for example" or the like. */
export function illustrationsIn(prose: string): string[][] {
  return sentencesIn(prose).flatMap((sentence) => {
    const [, illustration] = ILLUSTRATION.exec(sentence) ?? [];
    if (!illustration) return [];
    const asCode = [...illustration.matchAll(/`([^`]+)`/g)].map(([, value = '']) => value);
    return [[...asCode, ...literalsOf(illustration)]];
  });
}

/** Takes each literal of a test as an input, and those beside it as its possible answers. */
export function examplesInTest(literals: readonly Literal[], isGiven: boolean): ExampleData[] {
  return literals.map(({ line, value }, index) => {
    const around = literals.slice(Math.max(0, index - MOST_NEIGHBOURS), index + MOST_NEIGHBOURS);
    const near = around.filter((other) => other.line >= line && other.line <= line + NEAR_LINES);
    const isEcho = near.filter((other) => other.line === line && other.value === value).length > 1;
    return {
      inputs: [value],
      answers: near.map((other) => other.value).filter((other) => other !== value),
      fromTest: true,
      isGiven,
      echoes: isEcho ? [value] : [],
    };
  });
}
