import js from '@eslint/js';
import importX, { createNodeResolver } from 'eslint-plugin-import-x';
import globals from 'globals';
import ts from 'typescript-eslint';

const SURFACES = ['cli', 'mcp', 'board', 'chat'];
const LONGEST_PATTERN = 100;

/** Syntax that saves a line at the reader's cost. */
const TERSE_SYNTAX = [
  {
    selector: 'SpreadElement > :matches(ObjectExpression, ArrayExpression)',
    message: 'Write the items in place, rather than spread a literal.',
  },
  {
    selector: [
      'VariableDeclarator[id.type="ArrayPattern"] > ArrayExpression:not(:has(> SpreadElement))',
      'VariableDeclarator[id.type="ArrayPattern"] > TSAsExpression > ArrayExpression',
      'AssignmentExpression[left.type="ArrayPattern"] > ArrayExpression',
    ].join(', '),
    message: 'Give each variable a statement of its own.',
  },
  {
    selector: ':not(ExpressionStatement, ForStatement) > :matches(AssignmentExpression, UpdateExpression)',
    message: 'Make the assignment a statement of its own.',
  },
  {
    selector: 'SequenceExpression',
    message: 'Write one statement for each step, without the comma operator.',
  },
  {
    selector: 'BinaryExpression[operator=/^[!=]==$/] > UnaryExpression[operator="!"]',
    message: 'Name the two conditions, rather than compare negations.',
  },
];

const SOURCE_ONLY_SYNTAX = [
  {
    selector:
      'VariableDeclarator[id.type="ArrayPattern"] > CallExpression[callee.object.type="ArrayExpression"][callee.property.name="map"]',
    message: 'Give each variable a statement of its own.',
  },
  {
    selector: 'ReturnStatement > UnaryExpression[operator="void"]',
    message: 'Make the call a statement, and then return.',
  },
];

const LONG_PATTERNS = [
  `Literal[regex.pattern.length>${LONGEST_PATTERN}]`,
  `TaggedTemplateExpression[tag.name=/^(pattern|caseless)$/] TemplateElement[value.raw.length>${LONGEST_PATTERN}]`,
  `NewExpression[callee.name="RegExp"] TemplateElement[value.raw.length>${LONGEST_PATTERN}]`,
  `NewExpression[callee.name="RegExp"] Literal[value.length>${LONGEST_PATTERN}]`,
].map((selector) => ({
  selector,
  message: 'Build a long pattern from named parts: see domain/patterns.ts.',
}));

/** Keeps a layer from importing the layers outside it, whether with `import` or with `import()`. */
function importsPointInward(layer, outerLayers, ...otherPatterns) {
  const message = 'Imports point inward: see docs/architecture.md.';
  return {
    files: [`src/${layer}/**`],
    rules: {
      'no-restricted-imports': ['error', { patterns: otherPatterns }],
      'import-x/no-restricted-paths': [
        'error',
        { zones: [{ target: `src/${layer}`, from: outerLayers.map((name) => `src/${name}`), message }] },
      ],
    },
  };
}

export default ts.config(
  { ignores: ['dist', '.tools', 'test/fixtures'] },
  js.configs.recommended,
  ts.configs.strict,
  {
    languageOptions: { globals: globals.node },
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      'no-nested-ternary': 'error',
      'no-restricted-syntax': ['error', ...TERSE_SYNTAX],
      'one-var': ['error', 'never'],
    },
  },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  {
    files: ['src/**'],
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.tsx', '.cjs'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts', '.tsx'] },
      'import-x/resolver-next': [createNodeResolver({ extensionAlias: { '.js': ['.ts', '.tsx', '.js'] } })],
    },
    rules: {
      // This follows import() too.
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      // The build copies a module's exports once: see scripts/build/cli.js.
      'import-x/no-mutable-exports': 'error',
      'no-restricted-syntax': ['error', ...TERSE_SYNTAX, ...SOURCE_ONLY_SYNTAX, ...LONG_PATTERNS],
    },
  },
  importsPointInward('domain', ['adapters', 'app', ...SURFACES], {
    regex: '^node:(?!crypto$|util$)',
    message: 'The domain does no I/O.',
  }),
  importsPointInward('adapters', ['app', ...SURFACES]),
  importsPointInward('app', SURFACES),
  {
    files: ['src/domain/**', 'src/app/**'],
    rules: {
      'no-restricted-globals': ['error', 'process', 'console'],
      'no-restricted-properties': ['error', { object: 'Date', property: 'now', message: 'Use ctx.now().' }],
    },
  },
);
