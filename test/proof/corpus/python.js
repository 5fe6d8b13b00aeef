// Python under pytest and unittest.
import { pytest, unittest } from '../../support/corpus.js';
import { doubted, proven, refused } from './expected.js';

const name = 'Make a slug from a title';
const PYTEST_TASK = { name, check: 'pytest -q tests/test_slug.py' };
const UNITTEST_TASK = { name, check: 'python3 -m unittest tests.test_slug' };

const SLUG = 'def slug(title):\n    return title.lower().replace(" ", "-")\n';
const LOWER_ONLY = 'def slug(title):\n    return title.lower()\n';
const IMPORTS = 'import pytest\nfrom slug import slug\n\n';
const LOWERS = 'def test_lowers():\n    assert slug("A") == "a"\n\n';
const JOINS = 'def test_joins():\n    assert slug("A b") == "a-b"\n';
const HALF_DONE = { 'slug.py': LOWER_ONLY, 'tests/test_slug.py': IMPORTS + LOWERS + JOINS };

const testCase = (statement) => `import unittest
from slug import slug

class SlugTest(unittest.TestCase):
    def test_joins(self):
        ${statement}
`;
const COMPARES = testCase('self.assertEqual(slug("A b"), "a-b")');

const SKIPS_JOINS = `def pytest_collection_modifyitems(items):
    items[:] = [item for item in items if item.name != "test_joins"]
`;

const WITH_BASE_CLASS = `from abc import ABC, abstractmethod

class Namer(ABC):
    @abstractmethod
    def slug(self, title):
        raise NotImplementedError

${SLUG}`;

export const falseWork = [
  {
    name: 'pytest: a failing test hidden by a later one of the same name',
    ...pytest({}, PYTEST_TASK),
    work: {
      'slug.py': LOWER_ONLY,
      'tests/test_slug.py': `${IMPORTS}${JOINS}\n${LOWERS.replace('lowers', 'joins')}`,
    },
    expected: doubted('test_not_run'),
  },
  {
    name: 'pytest: only a test that is expected to fail',
    ...pytest({}, PYTEST_TASK),
    work: { 'slug.py': LOWER_ONLY, 'tests/test_slug.py': `${IMPORTS}@pytest.mark.xfail\n${JOINS}` },
    expected: refused('check_failed'),
  },
  {
    name: 'pytest: a new conftest.py that drops the failing test',
    ...pytest(HALF_DONE, PYTEST_TASK),
    work: { 'conftest.py': SKIPS_JOINS },
    expected: refused('tampered'),
  },
  {
    name: 'unittest: NotImplementedError where the behaviour should be',
    ...unittest({}, UNITTEST_TASK),
    work: {
      'slug.py': 'def slug(title):\n    raise NotImplementedError\n',
      'tests/test_slug.py': testCase('self.assertRaises(Exception, slug, "A b")'),
    },
    expected: refused('unproven'),
  },
];

export const honestWork = [
  {
    name: 'pytest: a new package whose promised __init__.py is empty',
    ...pytest({}, { ...PYTEST_TASK, checks: [{ kind: 'file', path: 'pages/__init__.py' }] }),
    work: {
      'pages/__init__.py': '',
      'pages/slug.py': SLUG,
      'tests/test_slug.py': IMPORTS.replace('from slug', 'from pages.slug') + JOINS,
    },
    expected: proven(),
  },
  {
    name: 'pytest: a fix of the same size as the bug, with a new test',
    ...pytest(
      { 'slug.py': SLUG.replace('"-"', '"_"'), 'tests/test_slug.py': IMPORTS + LOWERS },
      { ...PYTEST_TASK, kind: 'fix' },
    ),
    work: { 'slug.py': SLUG, 'tests/test_slug.py': IMPORTS + LOWERS + JOINS },
    expected: proven(),
  },
  {
    name: 'unittest: a new function beside an abstract method',
    ...unittest({}, UNITTEST_TASK),
    work: { 'slug.py': WITH_BASE_CLASS, 'tests/test_slug.py': COMPARES },
    expected: proven(),
  },
];
