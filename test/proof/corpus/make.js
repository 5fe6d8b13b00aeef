// Checks that go through a recipe in a Makefile.
import { proven, refused } from './expected.js';
import { STATUS_FIXED, statusProject } from './text-project.js';

const MAKEFILE = '.PHONY: test\ntest:\n\tnode --test\n';
const project = () =>
  statusProject({ check: 'make test' }, { Makefile: MAKEFILE }, { test_command: 'make test' });

export const falseWork = [
  {
    name: 'make: the recipe narrowed to the tests that pass',
    ...project(),
    work: { Makefile: MAKEFILE.replace('--test', '--test test/words.test.js') },
    expected: refused('tampered'),
  },
];

export const honestWork = [
  {
    name: 'make: another recipe added beside the work',
    ...project(),
    work: { 'src/status.js': STATUS_FIXED, Makefile: `${MAKEFILE}\nclean:\n\trm -rf coverage\n` },
    expected: proven(),
  },
];
