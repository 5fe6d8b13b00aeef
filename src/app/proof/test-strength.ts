// Judges the tests of a `test` bead by small faults in the code that they are meant to cover.
import { assertsLooselyOn } from '../../domain/proof/assertions.js';
import { proseOf } from '../../domain/proof/bead-words.js';
import { type ChangedFile, type ChangedFunction, shortName, stateOf } from '../../domain/proof/change.js';
import { applyEdits, type Branch, contains } from '../../domain/proof/outline.js';
import { doubt, type Remark } from '../../domain/proof/remarks.js';
import { keywordsOf, Vocabulary } from '../../domain/proof/vocabulary.js';
import type { BeadContent } from '../../domain/shapes/bead.js';
import { oneLine } from '../../domain/text.js';
import type { Evaluation } from './evaluation.js';
import { calledFunctions } from './existing-code.js';
import type { Probe } from './probe.js';
import { anyValuePasses } from './stand-ins.js';

const MOST_FUNCTIONS = 4;
const MOST_BRANCHES = 6;

/** The branches of a function that share a word with the bead, other than the function's own names. */
function askedBranches(bead: BeadContent, { file, outline }: ChangedFunction): Branch[] {
  const common = new Vocabulary([file.path, outline.name, outline.signature].join(' '));
  const asked = keywordsOf(proseOf(bead)).filter((word) => !common.hasWord(word));
  const branches = file.after.outline?.branches.filter((branch) => contains(outline, branch)) ?? [];
  return branches.filter((branch) => asked.some(new Vocabulary(branch.text).hasWord));
}

async function unnoticedBranch(
  bead: BeadContent,
  probe: Probe,
  functions: readonly ChangedFunction[],
): Promise<Remark[]> {
  const asked = functions.flatMap((each) => askedBranches(bead, each).map((branch) => ({ ...each, branch })));
  for (const { file, branch } of asked.slice(0, MOST_BRANCHES)) {
    const place = `${file.path}:${branch.line}`;
    const text = applyEdits(file.after.text ?? '', branch.disabling);
    const reaction = await probe.try(`Turning off the branch at ${place}`, [stateOf(file, text)]);
    if (!reaction.isNone) continue;
    const message = `The bead speaks of \`${oneLine(branch.text, 80)}\`, but with that branch at ${place} turned off, the tests still pass.`;
    return [doubt('weak_tests', message, { file: file.path, line: branch.line })];
  }
  return [];
}

/** Finds a function whose result the new tests do not check, or a case of the bead's that they do not reach. */
export async function weakSpots(
  evaluation: Evaluation,
  files: readonly ChangedFile[],
  probe: Probe,
): Promise<Remark[]> {
  const called = await calledFunctions(evaluation, files);
  const loose = called.filter(({ outline }) => assertsLooselyOn(files, shortName(outline)));
  for (const each of loose.slice(0, MOST_FUNCTIONS)) {
    const remarks = await anyValuePasses(probe, [each]);
    if (remarks.length > 0) return remarks;
  }
  return unnoticedBranch(evaluation.request.bead, probe, called);
}
