import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { project } from '../support/project.js';

const CONFIG = '.intent/config.yaml';
const GUARDS = ['npm run lint', 'npm run build'];
const FILES = {
  'package.json': { scripts: { test: 'node --test', lint: 'eslint .', build: 'vite build' } },
  'todo.md': '- [ ] Greet the user\n',
  'answers.json': { goal: 'Greet people', behaviors: ['Greet: node hi.js Ann -> Hi, Ann'] },
};
const INTERVIEW = ['interview', '--session', 'demo', '--answers', 'answers.json'];
const IMPORT = ['import', 'todo.md', '--session', 'demo'];

describe.each([
  ['interview', INTERVIEW, ['--accept-guards', '--force']],
  ['import', IMPORT, ['--accept-guards']],
])('%s', (_name, command, flags) => {
  test('names the guards, and writes them only with the flags that it gives', async () => {
    const at = project(FILES);
    const { stdout } = await at.run(command);
    expect(stdout).toContain(
      `  npm run lint\n  npm run build\nTo accept them, run this again with ${flags.join(' ')},`,
    );
    expect(at.exists(CONFIG)).toBe(false);

    expect(await at.ok([...command, ...flags])).toMatchObject({
      proposed_guards: GUARDS,
      guards_accepted: true,
    });
    expect(await at.ok([...command, ...flags])).toMatchObject({
      proposed_guards: [],
      guards_accepted: false,
    });
    expect(parse(at.read(CONFIG))).toEqual({ guards: GUARDS });
  });

  test('an agent in a run may not accept, and nothing is written', async () => {
    const at = project(FILES);
    const refused = await at.json([...command, '--accept-guards'], { env: { INTENT_ATTEMPT: '1' } });
    expect(refused).toMatchObject({ exit: 2, error: { code: 'not_for_agents' } });
    expect(at.exists('.intent')).toBe(false);
  });

  test('one command in place of the list is explained, and nothing is written', async () => {
    const at = project({ ...FILES, [CONFIG]: 'guards: npm run lint\n' });
    const { exit, error } = await at.json([...command, '--accept-guards']);
    expect(exit).toBe(2);
    expect(error.fix).toContain('Write the guards as a list');
    expect(at.exists('.intent/session-demo.cue')).toBe(false);
  });
});

test('a broken config costs an interview only its proposal', async () => {
  const result = await project({ ...FILES, [CONFIG]: 'guards: [' }).ok(INTERVIEW);
  expect(result.proposed_guards).toEqual([]);
  expect(result.warnings).toContainEqual(expect.stringContaining('No guards were proposed.'));
});

test('a test command from the answers counts as the one that runs', async () => {
  const answers = { ...FILES['answers.json'], test_command: 'npm run lint && npm test' };
  const result = await project({ ...FILES, 'answers.json': answers }).ok(INTERVIEW);
  expect(result.proposed_guards).toEqual(['npm run build']);
});

describe('the rest of the config stays', () => {
  const ADDED = '# What every bead must keep passing.\nguards:\n  - npm run lint\n  - npm run build\n';

  test.each([
    ['no guards', '# Ours.\nthreshold:   70 # Lower.', `# Ours.\nthreshold:   70 # Lower.\n\n${ADDED}`],
    ['only a comment', '# Ours.\n', `# Ours.\n\n${ADDED}`],
    [
      'a list',
      'guards:\n    - npm run lint # Style.\n\n# Lower.\nthreshold: 70\n',
      'guards:\n    - npm run lint # Style.\n    - npm run build\n\n# Lower.\nthreshold: 70\n',
    ],
    [
      'a list on one line',
      'guards: [npm run lint] # Ours.\n',
      'guards: [npm run lint, "npm run build"] # Ours.\n',
    ],
    [
      'lone CRs, which become line feeds',
      '# Ours.\rguards: [npm run lint]\r',
      '# Ours.\nguards: [npm run lint, "npm run build"]\n',
    ],
    ['an empty list', 'guards: []\n', 'guards: ["npm run lint", "npm run build"]\n'],
    [
      'a BOM and CRLF',
      '\uFEFFguards:\r\n- npm run lint\r\nthreshold: 70\r\n',
      '\uFEFFguards:\r\n- npm run lint\r\n- npm run build\r\nthreshold: 70\r\n',
    ],
    [
      'braces, which are printed anew',
      '# Ours.\n{threshold: 70}\n',
      '# Ours.\n{ threshold: 70, guards: [ npm run lint, npm run build ] }\n',
    ],
  ])('%s', async (_name, before, after) => {
    const at = project({ ...FILES, [CONFIG]: before });
    await at.ok([...IMPORT, '--accept-guards']);
    expect(at.read(CONFIG)).toBe(after);
  });
});
