import type { Command } from '../command.js';
import { agent } from './options.js';

const acceptGuards = {
  type: 'boolean',
  describe: "Add the project's type check, linter and build to the guards in config.yaml",
} as const;

export const planningCommands: Command[] = [
  {
    usage: 'interview',
    describe: 'Ask what to build, and write the spec',
    options: {
      light: { type: 'boolean', describe: 'Ask five questions at most' },
      profile: { type: 'string', describe: 'cli, api, library, ui, data, event or workflow' },
      session: { type: 'string', describe: "The session's name; made from the goal unless given" },
      answers: { type: 'string', describe: 'A JSON or YAML file of answers, or - for stdin' },
      questions: { type: 'boolean', describe: 'Print the questions and ask nothing' },
      'accept-guards': acceptGuards,
      force: { type: 'boolean', describe: 'Replace the spec of an existing session' },
    },
    examples: [
      'interview --light',
      'interview --profile api --questions --json',
      'interview --light --session slugs --answers answers.yaml',
    ],
    load: async () => (await import('../commands/interview.js')).run,
  },
  {
    usage: 'import <path>',
    describe: 'Make a spec and beads from a plan: a file, a folder, or - for stdin',
    options: {
      session: { type: 'string', describe: "The session's name; made from the plan unless given" },
      format: {
        type: 'string',
        describe: 'speckit, kiro, openspec, taskmaster, ralph, beads, gherkin, checklist or prose',
      },
      ...agent,
      'accept-commands': {
        type: 'boolean',
        describe: "Turn the plan's test commands into checks, which run",
      },
      'accept-guards': acceptGuards,
      force: { type: 'boolean', describe: 'Replace the spec of an existing session' },
    },
    examples: [
      'import docs/plan.md',
      'import docs/prd.md --agent',
      'import specs/001-photo-albums',
      'import .taskmaster/tasks/tasks.json --session shop',
    ],
    load: async () => (await import('../commands/exchange.js')).importCommand,
  },
  {
    usage: 'export <session>',
    describe: 'Print the beads for another tool',
    options: {
      format: {
        type: 'string',
        describe: 'beads, taskmaster, markdown, json, csv or mermaid',
        required: true,
      },
    },
    examples: ['export slugs --format taskmaster', 'export slugs --format mermaid'],
    load: async () => (await import('../commands/exchange.js')).exportCommand,
  },
  {
    usage: 'validate [session]',
    describe: 'Check the files in .intent against the schema',
    examples: ['validate'],
    load: async () => (await import('../commands/validate.js')).run,
  },
];
