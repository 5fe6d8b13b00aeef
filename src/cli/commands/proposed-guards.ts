import type { GuardsResult } from '../../app/scan/guards.js';

/** Names the proposed guards. `flags` are those with which the same command would accept them. */
export function guardLines({ proposed_guards, guards_accepted }: GuardsResult, flags: string): string[] {
  if (proposed_guards.length === 0) return [];
  const commands = proposed_guards.map((guard) => `  ${guard}`);
  if (guards_accepted)
    return ['', 'Guards added to .intent/config.yaml, which every bead must keep passing:', ...commands];
  return [
    '',
    'Proposed guards, which every bead would have to keep passing:',
    ...commands,
    `To accept them, run this again with ${flags}, or list them under \`guards\` in .intent/config.yaml.`,
  ];
}
