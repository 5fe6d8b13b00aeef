import { importsInUse } from '../../checks/index.js';
import { isShortValue } from '../../failure/values.js';
import { type FailureCase, subjectOf, unexported } from '../case.js';
import { checkValuesOf, outcomeOf } from '../observed.js';
import { listed, quote } from '../wording.js';
import { type Advice, at, said } from './advice.js';

/** What the failing test or check did, as a phrase that follows its name. */
export function whatItDid(failure: FailureCase): string | undefined {
  const [test] = failure.evidence.tests;
  if (test) return outcomeOf(test);
  const values = checkValuesOf(failure);
  if (!values || values.expected === 'exit 0') return undefined;
  if (!values.isShort) return 'gave another result than is expected';
  return `gave ${quote(values.actual)} where ${quote(values.expected)} is expected`;
}

export function wrongValue(failure: FailureCase): Advice {
  const did = whatItDid(failure);
  if (!did) return { cause: `Wrong result${at(failure)}: ${quote(failure.evidence.message, 400)}.` };
  return { cause: `Wrong value${at(failure)}: ${subjectOf(failure)} ${did}.` };
}

export function compileError(failure: FailureCase): Advice {
  return {
    cause: `${failure.evidence.tool === 'eslint' ? 'Lint' : 'Compile'} error${at(failure)}: ${said(failure)}.`,
  };
}

export function timeout(failure: FailureCase): Advice {
  const { result, evidence } = failure;
  const isKilled = result?.timed_out && result.actual && isShortValue(result.actual);
  if (isKilled) return { cause: `Timeout${at(failure)}: ${quote(result.command)} ${result.actual}.` };
  const how = evidence.tests[0] ? outcomeOf(evidence.tests[0]) : `did not finish (${said(failure)})`;
  return { cause: `Timeout${at(failure)}: ${subjectOf(failure)} ${how}.` };
}

function notExported(failure: FailureCase, name: string): Advice {
  const { owner, imports } = importsInUse(failure.check, failure.around.spec);
  const from =
    imports.length > 0 ? `the ${owner}'s imports (${listed(imports)})` : `the ${owner}, which has no imports`;
  return {
    cause: `Missing export: ${subjectOf(failure)} finds no ${quote(name)} in ${from}, so it never reached the code.`,
    steps: [
      `If it is exported under another name or from elsewhere, the ${owner}'s \`imports\` must name it, which is for a person to change: report the bead as blocked, and give the import statement that works.`,
    ],
  };
}

export function crash(failure: FailureCase): Advice {
  const name = unexported(failure);
  if (name) return notExported(failure, name);
  const [test] = failure.evidence.tests;
  return {
    cause: `Crash${at(failure)}: ${subjectOf(failure)} ${test ? outcomeOf(test) : `ended with ${said(failure)}`}.`,
  };
}
