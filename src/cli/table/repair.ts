import type { Command } from '../command.js';
import { agent, flag, list, text } from './options.js';

export const repairCommands: Command[] = [
  {
    usage: 'beads-regenerate <session>',
    describe: 'Look into each failure, running its checks in a copy, and improve the bead',
    options: {
      strategy: text('auto (the default), inversion, second-order, pre-mortem or hybrid'),
      'dry-run': flag('Show what would change, and write nothing'),
      bead: list('Only this bead'),
      'log-only': flag('Make no experiments: run no check, and work from the reports'),
      ...agent,
    },
    examples: ['beads-regenerate slug', 'beads-regenerate slug --strategy pre-mortem --dry-run'],
    load: async () => (await import('../commands/regenerate.js')).regenerate,
  },
  {
    usage: 'doctor',
    describe: 'Check the files in .intent/ and the set-up',
    options: { fix: flag('Repair what can be repaired, keeping a backup') },
    examples: ['doctor', 'doctor --fix'],
    load: async () => (await import('../commands/doctor.js')).doctor,
  },
  {
    usage: 'restore <snapshot>',
    describe: 'Bring back what a run has kept of your work, as `doctor` lists it',
    options: { discard: flag('Delete the snapshot instead') },
    examples: ['restore SLUG-001-20260105093000-7GQ2KD'],
    load: async () => (await import('../commands/restore.js')).restore,
  },
  {
    usage: 'scan',
    describe: "Show the project's language, framework and commands",
    examples: ['scan'],
    load: async () => (await import('../commands/scan.js')).scan,
  },
];
