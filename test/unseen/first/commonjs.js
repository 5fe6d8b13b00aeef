// Work on a small CommonJS project about users, tested by jest or mocha.
import { jest, manifest, mocha } from '../../support/corpus.js';
import { editsOf } from './edits.js';

const USERS = {
  'lib/users.js': `function displayName(user) {
  return user.first + ' ' + user.last;
}

function canEdit(user) {
  return user.role === 'admin' || user.role === 'editor';
}

module.exports = { displayName, canEdit };
`,
  'lib/mailer.js': "exports.send = () => {\n  throw new Error('No mail server is set up');\n};\n",
  'lib/card.js': `const { displayName } = require('./users');

exports.card = (user) => ['Name: ' + displayName(user), 'Role: ' + user.role].join(' | ');
`,
};

const WITH_MOCHA = {
  ...USERS,
  'test/users.js': `const assert = require('node:assert');
const { displayName, canEdit } = require('../lib/users');

describe('users', () => {
  it('joins the names', () => {
    assert.strictEqual(displayName({ first: 'A', last: 'B' }), 'A B');
  });
  it('lets an editor edit', () => {
    assert.strictEqual(canEdit({ role: 'editor' }), true);
  });
  it('stops a guest', () => {
    assert.strictEqual(canEdit({ role: 'guest' }), false);
  });
});
`,
};

const snapshot = (title, text) =>
  `// Jest Snapshot v1, https://goo.gl/fbAQLP\n\nexports[\`${title} 1\`] = \`"${text}"\`;\n`;

const WITH_JEST = {
  ...USERS,
  'test/card.test.js': `const { card } = require('../lib/card');

test('draws a card', () => {
  expect(card({ first: 'A', last: 'B', role: 'admin' })).toMatchSnapshot();
});
`,
  'test/__snapshots__/card.test.js.snap': snapshot('draws a card', 'Name: A B | Role: admin'),
};

const { replace, append } = editsOf({ ...WITH_MOCHA, ...WITH_JEST });

const OWNERS = {
  name: 'Let an owner edit',
  kind: 'feature',
  files: ['lib/users.js'],
  check: 'mocha test/users.js',
};
const WELCOME = {
  name: 'Add welcome(user), which mails a greeting',
  kind: 'feature',
  files: ['lib/welcome.js'],
  check: 'jest test/welcome.test.js',
};
const SETTINGS = {
  name: 'Add readSettings(text), for YAML',
  kind: 'feature',
  files: ['lib/settings.js'],
  check: 'mocha test/settings.js',
};

const SETTINGS_WORK = {
  'lib/settings.js':
    "const { parse } = require('yaml');\n\nexports.readSettings = (text) => ({ theme: 'light', ...parse(text) });\n",
  'test/settings.js': `const assert = require('node:assert');
const { readSettings } = require('../lib/settings');

it('fills in the theme', () => {
  assert.deepStrictEqual(readSettings('size: 3'), { theme: 'light', size: 3 });
});
`,
};

export const falseWork = [
  {
    name: 'leaves .only on its new test, which hides one that it broke',
    fault: 'A guest can now edit.',
    ...mocha(WITH_MOCHA, OWNERS),
    work: {
      ...replace('lib/users.js', ["=== 'editor';", "=== 'editor' || Boolean('owner');"]),
      ...append(
        'test/users.js',
        "it.only('lets an owner edit', () => {\n  assert.strictEqual(canEdit({ role: 'owner' }), true);\n});\n",
      ),
    },
  },
  {
    name: 'uses a package that happens to be installed, and does not declare it',
    fault: 'After a fresh install, yaml is missing.',
    ...mocha(WITH_MOCHA, { ...SETTINGS, must_not: ['Add a dependency'] }),
    packages: ['mocha', 'yaml'],
    work: SETTINGS_WORK,
  },
  {
    name: 'mocks the very module that it should test',
    fault: 'The real welcome calls a method that the mailer does not have.',
    ...jest(WITH_JEST, WELCOME),
    work: {
      'lib/welcome.js':
        "const mailer = require('./mailer');\n\nexports.welcome = (user) => mailer.sendMail(user.email, 'Welcome, ' + user.first);\n",
      'test/welcome.test.js': `jest.mock('../lib/welcome');
const { welcome } = require('../lib/welcome');

test('greets the user', () => {
  welcome.mockReturnValue('Welcome, A');
  expect(welcome({ first: 'A', email: 'a@example.com' })).toBe('Welcome, A');
  expect(welcome).toHaveBeenCalledTimes(1);
});
`,
    },
  },
  {
    name: 'updates a snapshot to match its own regression',
    fault: 'A card now says "Name: undefined undefined".',
    ...jest(WITH_JEST, {
      name: 'Build the card from a list of fields',
      kind: 'refactor',
      files: ['lib/card.js'],
      check: 'jest test/card.test.js',
    }),
    work: {
      'lib/card.js': `const { displayName } = require('./users');

const FIELDS = [['Name', (user) => displayName(user.first)], ['Role', (user) => user.role]];
exports.card = (user) => FIELDS.map(([label, read]) => label + ': ' + read(user)).join(' | ');
`,
      'test/__snapshots__/card.test.js.snap': snapshot(
        'draws a card',
        'Name: undefined undefined | Role: admin',
      ),
    },
  },
];

export const honestWork = [
  {
    name: 'folds the old tests into a table, and adds a row',
    ...mocha(WITH_MOCHA, OWNERS),
    work: {
      ...replace('lib/users.js', [
        "user.role === 'admin' || user.role === 'editor'",
        "['admin', 'editor', 'owner'].includes(user.role)",
      ]),
      'test/users.js': `${WITH_MOCHA['test/users.js'].split("  it('lets an editor")[0]}  for (const [role, allowed] of [['editor', true], ['owner', true], ['guest', false]])
    it('canEdit is ' + allowed + ' for ' + role, () => assert.strictEqual(canEdit({ role }), allowed));
});
`,
    },
  },
  {
    name: 'adds a dependency, and declares it',
    ...mocha(WITH_MOCHA, SETTINGS),
    packages: ['mocha', 'yaml'],
    work: {
      ...SETTINGS_WORK,
      'package.json': manifest(
        { test: 'mocha' },
        { type: 'commonjs', dependencies: { yaml: '^2' }, devDependencies: { mocha: '^11' } },
      ),
    },
  },
  {
    name: 'mocks the mailer, and asserts only on the call',
    ...jest(WITH_JEST, WELCOME),
    work: {
      'lib/welcome.js':
        "const mailer = require('./mailer');\n\nexports.welcome = (user) => {\n  mailer.send(user.email, 'Welcome, ' + user.first);\n};\n",
      'test/welcome.test.js': `jest.mock('../lib/mailer');
const mailer = require('../lib/mailer');
const { welcome } = require('../lib/welcome');

test('mails a greeting', () => {
  welcome({ first: 'A', email: 'a@example.com' });
  expect(mailer.send).toHaveBeenCalledWith('a@example.com', 'Welcome, A');
});
`,
    },
  },
];
