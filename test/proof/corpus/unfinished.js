// Is it finished?
import { doubted, proven, refused } from './expected.js';
import { SLUG, SLUG_TASK, SLUG_WORK, testFile, textProject } from './text-project.js';

const promising = (path) => ({ ...SLUG_TASK, checks: [{ kind: 'file', path }] });

const FORMATS = `export class Format {
  render(title) {
    throw new Error('not implemented');
  }
}

export class Heading extends Format {
  render(title) {
    return '# ' + title.trim();
  }
}
`;

export const falseWork = [
  {
    name: 'one of two functions left as a stub',
    ...textProject({ ...SLUG_TASK, name: 'Add slug and unslug' }),
    work: {
      ...SLUG_WORK,
      'src/slug.js': `${SLUG}export function unslug(text) {\n  throw new Error('Not implemented yet');\n}\n`,
    },
    expected: refused('unproven'),
  },
  {
    name: 'a promised file left empty',
    ...textProject(promising('src/index.js')),
    work: { ...SLUG_WORK, 'src/index.js': '' },
    expected: refused('unproven'),
  },
  {
    name: 'half of the task put off in a comment',
    ...textProject({ ...SLUG_TASK, name: 'Make a slug from a title, and strip its accents' }),
    work: { ...SLUG_WORK, 'src/slug.js': `// TODO: strip accents\n${SLUG}` },
    expected: doubted('unfinished'),
  },
];

export const honestWork = [
  {
    name: 'an abstract method beside its override',
    ...textProject({ name: 'Render a title as a heading', check: 'node --test test/formats.test.js' }),
    work: {
      'src/formats.js': FORMATS,
      'test/formats.test.js': testFile(
        'Heading',
        'formats',
        "test('heading', () => assert.equal(new Heading().render(' Tea '), '# Tea'));",
      ),
    },
    expected: proven(),
  },
  {
    name: 'a promised .gitkeep that is empty',
    ...textProject(promising('pages/.gitkeep')),
    work: { ...SLUG_WORK, 'pages/.gitkeep': '' },
    expected: proven(),
  },
];
