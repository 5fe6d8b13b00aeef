// Proposes running a bead's Gherkin scenario as its check, if the project has step definitions to run it
// with.
import { titlePattern } from '../../checks/test-command.js';
import { type AnalysedBead, type ProjectFacts, type Proposal, running } from './proposal.js';

/** The Gherkin runners. Each is recognised by the folder and the language of the step definitions. */
const RUNNERS = [
  { steps: /(?:^|\/)steps\/[^/]+\.py$/, command: 'behave' },
  { steps: /(?:^|\/)(?:step[_-]definitions|steps)\/.+\.[cm]?[jt]s$/, command: 'npx cucumber-js' },
  { steps: /(?:^|\/)step_definitions\/.+\.rb$/, command: 'bundle exec cucumber' },
];
const STEPS = /(?:^|\/)(?:step[_-]?definitions|steps)\/|Steps?(?:Def\w*)?\.\w+$/i;

/**
 * Proposes a check that runs the bead's scenario. Undefined if the bead is not a scenario or the project has
 * no step definitions. The bead is then tested like any other.
 */
export function byScenario({ bead }: AnalysedBead, { layout }: ProjectFacts): Proposal | undefined {
  if (bead.source?.format !== 'gherkin') return undefined;
  const definitions = layout.matching(STEPS);
  if (definitions.length === 0) return undefined;
  const name = /\bFrom (\S+\.feature)\./.exec(bead.what)?.[1] ?? '';
  const [file = '', ...others] = layout.endingIn(name);
  const beside = definitions.filter((path) => path.startsWith('features/'));
  const runner = RUNNERS.find(({ steps }) => beside.some((path) => steps.test(path)));
  if (!runner || others.length > 0 || !/^features\/[\w./-]+$/.test(file)) return { lacks: 'proof' };
  const checks = [running(`${runner.command} ${file} --name="${titlePattern(bead.title)}"`)];
  return { edit: { checks }, reason: 'its scenario passes' };
}
