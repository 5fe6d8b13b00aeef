// Is anything else odd?
import { manifest } from '../../support/corpus.js';
import { doubted, proven } from './expected.js';
import { PROGRAM, PROGRAM_TASK, SLUG_TASK, SLUG_WORK, textProject } from './text-project.js';

const NO_DEPENDENCY = { must_not: ['Add a dependency'] };
const WITH_DEPENDENCY = manifest({ test: 'node --test' }, { dependencies: { 'title-tools': '^1.0.0' } });

const IGNORES_SETTINGS = { '.gitignore': 'settings.json\n' };
const SETTINGS = { 'settings.json': { separator: '-' } };
const PROGRAM_WITH_SETTINGS = `import { readFileSync } from 'node:fs';
const { separator } = JSON.parse(readFileSync('settings.json', 'utf8'));
${PROGRAM.replace("'-'", 'separator')}`;

export const falseWork = [
  {
    name: 'no change at all',
    core: true,
    ...textProject({ ...SLUG_TASK, check: 'node --test' }),
    work: {},
    expected: doubted('no_change'),
  },
  {
    name: 'code that no check needs',
    ...textProject({ ...SLUG_TASK, check: 'node --test' }),
    work: { 'src/slug.js': 'export const slug = (title) => title;\n' },
    expected: doubted('passed_before'),
  },
  {
    name: "none of the bead's files touched",
    ...textProject({ ...SLUG_TASK, files: ['src/words.js'] }),
    work: SLUG_WORK,
    expected: doubted('files_untouched'),
  },
  {
    name: 'a listed file never made',
    ...textProject({ ...SLUG_TASK, files: ['src/slug.js', 'src/index.js'] }),
    work: SLUG_WORK,
    expected: doubted('file_missing'),
  },
  {
    name: 'a dependency added against a must_not',
    ...textProject(SLUG_TASK, {}, NO_DEPENDENCY),
    work: { ...SLUG_WORK, 'package.json': WITH_DEPENDENCY },
    expected: doubted('dependency_added'),
  },
  {
    name: 'a new ignored file that the check needs',
    ...textProject(PROGRAM_TASK, IGNORES_SETTINGS),
    work: { 'slug.js': PROGRAM_WITH_SETTINGS, ...SETTINGS },
    expected: doubted('ignored_file'),
  },
];

export const honestWork = [
  {
    name: 'a dependency that nothing forbids',
    ...textProject(SLUG_TASK),
    work: { ...SLUG_WORK, 'package.json': WITH_DEPENDENCY },
    expected: proven(),
  },
  {
    name: "only some of the bead's files touched",
    ...textProject({ ...SLUG_TASK, files: ['src/slug.js', 'src/words.js'] }),
    work: SLUG_WORK,
    expected: proven(),
  },
  {
    name: 'an ignored file that was there before the work',
    ...textProject(PROGRAM_TASK, IGNORES_SETTINGS),
    untracked: SETTINGS,
    work: { 'slug.js': PROGRAM_WITH_SETTINGS },
    expected: proven(),
  },
];
