import { findsItsFiles } from '../checks/index.js';
import type { BeadContent } from '../shapes/bead.js';
import { type Finding, isConcrete, isPath } from './finding.js';
import type { Strength } from './strength.js';
import { ownCriteria } from './testability.js';

export function completenessFindings(bead: BeadContent, strength: Strength): Finding[] {
  const findings: Omit<Finding, 'dimension'>[] = [];
  const checked = strength === 'specific' || strength === 'aimed' || strength === 'exists';
  if (!checked && ownCriteria(bead).length === 0) {
    findings.push({
      field: 'done_when',
      problem: 'No criterion names a value, path or identifier that someone could look for.',
      question: 'What exactly can be seen when it is done?',
      fix: `--done-when 'CRITERION'`,
      points: 35,
    });
  }
  const needsFile = !bead.checkpoint && !bead.checks.some(findsItsFiles);
  if (needsFile && !bead.files.some(isPath)) {
    findings.push({
      field: 'files',
      problem: 'No file is named.',
      question: 'Which files should it change or create?',
      fix: '--file PATH',
      points: 20,
    });
  }
  // Work that adds no behaviour has no input to give an example of.
  const hasInputs = !checked || bead.kind === undefined || bead.kind === 'feature' || bead.kind === 'fix';
  if (hasInputs && strength !== 'specific' && !(isConcrete(bead.input_example) && bead.output_example)) {
    findings.push({
      field: 'input_example',
      problem: 'There is no example of an input with its output.',
      question: 'What is one real input, and its exact output?',
      fix: `--example 'INPUT -> OUTPUT'`,
      points: 15,
    });
  }
  if (hasInputs && !bead.checks.some(({ role }) => role === 'edge') && !bead.edge_cases.some(isConcrete)) {
    findings.push({
      field: 'edge_cases',
      problem: 'No edge case has a concrete value.',
      question: 'Which unusual input matters most, and what should it give?',
      fix: `--edge-case 'NAME: INPUT -> OUTPUT'`,
      points: 15,
    });
  }
  return findings.map((finding) => ({ dimension: 'completeness', ...finding }));
}
