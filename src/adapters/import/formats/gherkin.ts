import type { Dialect } from '@cucumber/gherkin';
import type { Feature, PickleStep, Rule, RuleChild, Scenario } from '@cucumber/messages';
import { IntentError } from '../../../domain/errors.js';
import { newPlan, newTask, type Plan } from '../../../domain/import/plan.js';
import { oneLine, slug, unique } from '../../../domain/text.js';
import type { Importer, PlanFile } from '../plan-file.js';

const unreadable = (file: PlanFile, problem: string) =>
  new IntentError(
    'bad_plan',
    `${file.path}: ${oneLine(problem, 300)}`,
    'Correct the Gherkin. Its keywords keep their letter case, and another language needs a first line such as "# language: de".',
  );

const dedent = (text: string) =>
  text
    .split('\n')
    .map((line) => line.trim())
    .join('\n');

function partsOf(feature: Feature): (RuleChild & { rule?: Rule })[] {
  return feature.children.flatMap((child) => {
    const { rule } = child;
    return rule ? rule.children.map((inner) => ({ ...inner, rule })) : [child];
  });
}

/**
 * Throws if a keyword is in the wrong letter case. The parser would read it as description, and so lose a
 * scenario or a step.
 */
function refuseHiddenKeywords(file: PlanFile, feature: Feature, dialect: Dialect): void {
  const headings = [
    ...dialect.scenario,
    ...dialect.scenarioOutline,
    ...dialect.background,
    ...dialect.rule,
  ].map((word) => `${word}:`);
  const descriptions = partsOf(feature).flatMap(({ scenario, background, rule }) => {
    const own = scenario ?? background;
    return [
      { text: own?.description, keywords: [...headings, ...dialect.given.filter((word) => word !== '* ')] },
      { text: rule?.description, keywords: headings },
    ];
  });
  for (const { text = '', keywords } of [
    { text: feature.description, keywords: headings },
    ...descriptions,
  ]) {
    const hidden = dedent(text)
      .split('\n')
      .find((line) => keywords.some((word) => line.toLowerCase().startsWith(word.toLowerCase())));
    if (hidden) throw unreadable(file, `"${hidden}" starts with a keyword in the wrong letter case.`);
  }
}

function stepText({ text, argument, astNodeIds }: PickleStep, keywords: Map<string, string>): string {
  const rows =
    argument?.dataTable?.rows.map(({ cells }) => `| ${cells.map(({ value }) => value).join(' | ')} |`) ?? [];
  return [`${keywords.get(astNodeIds[0] ?? '') ?? ''}${text}`, ...rows, argument?.docString?.content ?? '']
    .filter(Boolean)
    .join('\n');
}

/** An outline with a table is one task, with a criterion for each row. */
async function read(file: PlanFile): Promise<Plan> {
  const { AstBuilder, compile, dialects, GherkinClassicTokenMatcher, Parser } =
    await import('@cucumber/gherkin');
  let count = 0;
  const newId = () => {
    const id = String(count);
    count += 1;
    return id;
  };
  let document;
  try {
    document = new Parser(new AstBuilder(newId), new GherkinClassicTokenMatcher()).parse(file.text);
  } catch (error) {
    throw unreadable(file, (error as Error).message);
  }
  const { feature } = document;
  if (!feature) return newPlan('');
  refuseHiddenKeywords(file, feature, dialects[feature.language] as Dialect);
  const parts = partsOf(feature);
  const steps = parts.flatMap(({ scenario, background }) => (scenario ?? background)?.steps ?? []);
  const keywords = new Map(steps.map(({ id, keyword }) => [id, keyword]));
  const runs = new Map<string | undefined, { criteria: string[]; labels: string[] }>();
  for (const { astNodeIds, steps, tags } of compile(document, file.name, newId)) {
    const run = runs.get(astNodeIds[0]) ?? { criteria: [], labels: [] };
    if (steps.length > 0) run.criteria.push(steps.map((step) => stepText(step, keywords)).join('; '));
    runs.set(astNodeIds[0], { ...run, labels: unique([...run.labels, ...tags.map(({ name }) => name)]) });
  }
  const tasks = parts.flatMap(({ scenario, rule }) => {
    if (!scenario) return [];
    const id = [feature.name, rule?.name, nameOf(scenario)]
      .flatMap((name) => (name ? slug(name, 80) : []))
      .join('/');
    const why = [
      feature.name,
      dedent(feature.description),
      rule && `${rule.keyword}: ${rule.name}`,
      rule && dedent(rule.description),
    ];
    const details = [dedent(scenario.description), `From ${file.name}.`];
    return newTask(id, nameOf(scenario), {
      ...runs.get(scenario.id),
      details,
      why: why.filter(Boolean).join('\n'),
    });
  });
  return newPlan(feature.name, { tasks });
}

const nameOf = ({ name, steps, keyword }: Scenario) => name || steps.at(-1)?.text || keyword;

export const gherkin: Importer = {
  format: 'gherkin',
  detects({ name, text }) {
    const first =
      text
        .slice(0, 10_000)
        .split('\n')
        .find((line) => !/^\s*(?:#(?!\s*language:)|@|$)/.test(line)) ?? '';
    return (
      /\.feature$/i.test(name) ||
      (/^\s*(?:Feature:|#\s*language:)/.test(first) && !/^[ \t]*[-*] \[/m.test(text))
    );
  },
  read,
};
