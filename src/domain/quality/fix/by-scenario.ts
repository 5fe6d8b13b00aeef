// Proposes running a bead's Gherkin scenario as its check, if the project has a runner for it.
import { titlePattern } from '../../checks/test-command.js';
import { statedCriteria } from '../testability.js';
import { type AnalysedBead, manifestsOf, type ProjectFacts, type Proposal, running } from './proposal.js';

/** The Gherkin runners. Each is recognised by its step definitions or, until there are any, by the manifest. */
const RUNNERS = [
  { steps: /(?:^|\/)steps\/[^/]+\.py$/, declared: /\bbehave\b/, command: 'behave' },
  {
    steps: /(?:^|\/)(?:step[_-]definitions|steps)\/.+\.[cm]?[jt]s$/,
    declared: /"(?:@cucumber\/)?cucumber"\s*:/,
    command: 'npx cucumber-js',
  },
  {
    steps: /(?:^|\/)step_definitions\/.+\.rb$/,
    declared: /^\s*gem ['"]cucumber/m,
    // Without this option, Cucumber for Ruby passes a scenario whose steps are undefined.
    command: 'bundle exec cucumber --strict',
  },
];
const STEPS = /(?:^|\/)(?:step[_-]?definitions|steps)\/|Steps?(?:Def\w*)?\.\w+$/i;

/**
 * Proposes a check that runs the bead's scenario. Undefined if the bead is not a scenario or the project has
 * no Gherkin runner. The bead is then tested like any other.
 */
export function byScenario({ bead }: AnalysedBead, project: ProjectFacts): Proposal | undefined {
  if (bead.source?.format !== 'gherkin') return undefined;
  const { layout } = project;
  const manifests = manifestsOf(project);
  const definitions = layout.matching(STEPS);
  const declared = RUNNERS.find((each) => each.declared.test(manifests));
  if (definitions.length === 0 && !declared) return undefined;
  const name = /\bFrom (\S+\.feature)\./.exec(bead.what)?.[1] ?? '';
  const [file = '', ...others] = layout.endingIn(name);
  const beside = definitions.filter((path) => path.startsWith('features/'));
  const runner =
    definitions.length === 0
      ? declared
      : RUNNERS.find(({ steps }) => beside.some((path) => steps.test(path)));
  const hasSteps = statedCriteria(bead).length > 0;
  if (!runner || !hasSteps || others.length > 0 || !/^features\/[\w./-]+$/.test(file))
    return { lacks: 'proof' };
  const checks = [running(`${runner.command} ${file} --name="${titlePattern(bead.title)}"`)];
  return { edit: { checks }, reason: 'its scenario passes' };
}
