// A Gherkin scenario is its own check, in a project that has step definitions to run it with.
import { titlePattern } from '../../checks/test-command.js';
import { type AnalysedBead, type ProjectFacts, type Proposal, running } from './proposal.js';

/** The folder that shows each runner, by the language of the steps in it. */
const RUNNERS = [
  { steps: /(?:^|\/)steps\/[^/]+\.py$/, command: 'behave' },
  { steps: /(?:^|\/)(?:step[_-]definitions|steps)\/.+\.[cm]?[jt]s$/, command: 'npx cucumber-js' },
  { steps: /(?:^|\/)step_definitions\/.+\.rb$/, command: 'bundle exec cucumber' },
];
const STEPS = /(?:^|\/)(?:step[_-]?definitions|steps)\/|Steps?(?:Def\w*)?\.\w+$/i;

/** Undefined where the project has no step definitions, so that the scenario is to be tested as any criterion is. */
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
