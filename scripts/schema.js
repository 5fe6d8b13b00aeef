// Writes schema/*.cue from the shapes in src/domain/shapes. With --check it only reports stale files.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

process.chdir(join(import.meta.dirname, '..'));
const shapes = await loadShapes([
  'bead',
  'browser',
  'check',
  'common',
  'decision',
  'evidence',
  'feedback',
  'routing',
  'spec',
]);

// Each file stands alone: a shape that a file does not name is written out where it is used.
const FILES = {
  beads: {
    about: 'beads-{name}.cue and feedback-{name}.cue',
    fields: { bead: shapes.BeadRecord, ...shapes.FEEDBACK_KINDS },
    names: {
      Bead: shapes.BeadRecord,
      BeadFeedback: shapes.Report,
      RegenerationStrategy: shapes.Strategy,
      BeadContent: shapes.BeadContent,
      Check: shapes.Check,
      HttpStep: shapes.HttpStep,
      BrowserStep: shapes.BrowserStep,
      Target: shapes.Target,
      CheckResult: shapes.CheckResult,
      Evidence: shapes.Evidence,
      Claim: shapes.Claim,
      Release: shapes.Release,
      Waiver: shapes.Waiver,
      Route: shapes.Route,
    },
  },
  spec: {
    about: 'session-{name}.cue',
    fields: { spec: shapes.Spec },
    names: {
      LightSpec: shapes.Spec,
      Behavior: shapes.Behavior,
      CheckDraft: shapes.CheckDraft,
      BrowserStep: shapes.BrowserStep,
      Target: shapes.Target,
      Service: shapes.Service,
      Codebase: shapes.Codebase,
    },
  },
  decisions: {
    about: 'decisions.cue',
    fields: shapes.DECISION_KINDS,
    names: { Decision: shapes.DecisionRequest, DecisionAnswer: shapes.DecisionAnswer },
  },
  routing: {
    about: 'who works next, and why',
    fields: {},
    names: { RoutingDecision: shapes.RoutingDecision },
  },
};

for (const [name, file] of Object.entries(FILES)) {
  const path = `schema/${name}.cue`;
  const text = render(file);
  if (!process.argv.includes('--check')) writeFileSync(path, text);
  else if (!existsSync(path) || readFileSync(path, 'utf8').replaceAll('\r\n', '\n') !== text) {
    console.error(`${path} is stale. Run: npm run schema`);
    process.exitCode = 1;
  }
}

async function loadShapes(modules) {
  const contents = modules.map((name) => `export * from './src/domain/shapes/${name}.ts';`).join('\n');
  const stdin = { contents, resolveDir: '.' };
  const { outputFiles } = await build({ stdin, bundle: true, write: false, format: 'esm', platform: 'node' });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`);
}

function render({ about, fields, names }) {
  const named = new Map(Object.entries(names).map(([name, shape]) => [shape, `#${name}`]));
  const type = (shape) => named.get(shape) ?? expand(shape, type);
  const bindings = Object.entries(fields).map(([kind, shape]) => `${kind}?: [string]: ${type(shape)}`);
  const parts = [
    `// Describes ${about}.\n// Generated from src/domain/shapes by \`npm run schema\`.\npackage intent`,
    `version: ${shapes.FORMAT_VERSION}`,
    ...bindings,
    ...[...named].map(([shape, name]) => `${name}: ${expand(shape, type)}`),
  ];
  return `${parts.join('\n\n')}\n`;
}

function expand(shape, type) {
  const actions = shape.pipe?.slice(1) ?? [];
  const base = actions.some((action) => action.type === 'integer') ? 'int' : baseType(shape, type);
  return [base, ...actions.flatMap((action) => bound(action, shape))].join(' & ');
}

function baseType(shape, type) {
  switch (shape.type) {
    case 'string':
    case 'number':
      return shape.type;
    case 'boolean':
      return 'bool';
    case 'unknown':
      return '_';
    case 'literal':
      return JSON.stringify(shape.literal);
    case 'picklist':
      return shape.options.map((option) => JSON.stringify(option)).join(' | ');
    case 'variant':
    case 'union':
      return shape.options.map(type).join(' | ');
    case 'optional':
      return type(shape.wrapped);
    case 'nullable':
      return `null | ${type(shape.wrapped)}`;
    case 'array':
      return `[...${type(shape.item)}]`;
    case 'record':
      return `{[string]: ${type(shape.value)}}`;
    case 'object':
    case 'loose_object':
    case 'strict_object':
      return struct(shape, type);
    default:
      throw new Error(`scripts/schema.js has no CUE for the valibot type "${shape.type}".`);
  }
}

/** Only a strict object is closed: a log record may carry fields from a newer version. */
function struct(shape, type) {
  const fields = Object.entries(shape.entries).map(([name, field]) =>
    field.type === 'optional' ? `${name}?: ${type(field.wrapped)}` : `${name}: ${type(field)}`,
  );
  if (shape.type !== 'strict_object') fields.push('...');
  return `{\n\t${fields.join('\n').replaceAll('\n', '\n\t')}\n}`;
}

function bound({ type, requirement }, shape) {
  if (type === 'integer') return [];
  if (type === 'regex') return `=~${JSON.stringify(requirement.source)}`;
  if (type === 'min_value') return `>=${requirement}`;
  if (type === 'max_value') return `<=${requirement}`;
  if (type === 'min_length' && requirement === 1) return shape.type === 'array' ? '[_, ...]' : '!=""';
  throw new Error(`scripts/schema.js has no CUE for the valibot action "${type}".`);
}
