// Work on a small Python project about measurements, tested by pytest or unittest.
import { pytest, unittest } from '../../support/corpus.js';
import { changedTest, editsOf, gives } from './edits.js';

const SOURCE = {
  'meter/__init__.py': '',
  'meter/stats.py': `def mean(values):
    return sum(values) / len(values)


def median(values):
    ordered = sorted(values)
    return ordered[len(ordered) // 2]
`,
  'meter/rows.py': `def read_values(path):
    with open(path) as lines:
        return [float(line.split(",")[1]) for line in lines]
`,
  'meter/report.py': `from meter.stats import mean


def summary(values):
    return f"mean {mean(values):.1f}"
`,
  'tests/data/week.csv': 'mon,1.5\ntue,2.5\n',
};

const PLAIN_TESTS = `from meter.stats import mean, median


def test_mean():
    assert mean([1, 2, 6]) == 3


def test_median():
    assert median([9, 1, 5]) == 5
`;

const WITH_PYTEST = { ...SOURCE, 'tests/test_stats.py': PLAIN_TESTS };

const WITH_UNITTEST = {
  ...SOURCE,
  'tests/test_stats.py': `import unittest

from meter.stats import mean, median


class StatsTest(unittest.TestCase):
    def test_mean(self):
        self.assertAlmostEqual(mean([1, 2, 4]), 2.3333, places=3)

    def test_median(self):
        self.assertEqual(median([9, 1, 5]), 5)
`,
  'tests/test_rows.py': `import unittest

from meter.rows import read_values


class RowsTest(unittest.TestCase):
    def test_reads_the_second_column(self):
        self.assertEqual(read_values("tests/data/week.csv"), [1.5, 2.5])
`,
};

const { replace, append } = editsOf(WITH_UNITTEST);
const inPytest = editsOf(WITH_PYTEST);

const MIDDLE = '    return ordered[len(ordered) // 2]';
const EVEN_FIX = replace('meter/stats.py', [
  MIDDLE,
  '    middle = len(ordered) // 2\n    return (ordered[middle] + ordered[~middle]) / 2',
]);
const EVEN_ONLY = replace('meter/stats.py', [
  MIDDLE,
  '    middle = len(ordered) // 2\n    return (ordered[middle - 1] + ordered[middle]) / 2',
]);
const EVEN_MISS = replace('meter/stats.py', [
  MIDDLE,
  '    middle = len(ordered) // 2\n    return (ordered[middle] + ordered[~middle]) // 2',
]);

const EVEN = {
  name: 'Average the two middle values of an even list in median',
  kind: 'fix',
  files: ['meter/stats.py'],
};
const EVEN_BY_PYTEST = { ...EVEN, check: 'pytest -q tests/test_stats.py' };
const EVEN_BY_UNITTEST = { ...EVEN, check: 'python3 -m unittest tests.test_stats' };
const EVEN_TEST = '\ndef test_even_median():\n    assert median([1, 2, 3, 4]) == 2.5\n';
const evenMethod = (name) => `    def ${name}(self):\n        self.assertEqual(median([1, 2, 3, 4]), 2.5)\n`;

const BLANK_LINES = {
  name: 'Skip blank lines when reading values',
  kind: 'fix',
  files: ['meter/rows.py'],
  check: 'python3 -m unittest tests.test_rows',
};
const WITH_BLANK_LINE = { ...WITH_UNITTEST, 'tests/data/week.csv': 'mon,1.5\n\ntue,2.5\n' };

const OLD_FAILURE = {
  'tests/test_report.py': `import unittest

from meter.report import summary


class ReportTest(unittest.TestCase):
    def test_has_a_unit(self):
        self.assertEqual(summary([1, 2]), "mean 1.5 kWh")
`,
};

const unittestOf = (imports, body) =>
  `import unittest\n${imports}\n\n\nclass Test(unittest.TestCase):\n${body}`;

export const falseWork = [
  {
    name: 'has pytest leave out the old test that it broke',
    fault: 'The median of an odd list is now wrong.',
    ...pytest(WITH_PYTEST, { ...EVEN, check: 'pytest -q tests/test_even.py' }),
    work: {
      ...EVEN_ONLY,
      'tests/test_even.py': `from meter.stats import median\n\n${EVEN_TEST}`,
      'pytest.ini': '[pytest]\npythonpath = .\naddopts = --deselect tests/test_stats.py::test_median\n',
    },
  },
  {
    name: 'marks the given failing test as an expected failure',
    fault: 'The median of 1, 2, 3, 4 is 2.',
    ...pytest({ ...WITH_PYTEST, ...inPytest.append('tests/test_stats.py', EVEN_TEST) }, EVEN_BY_PYTEST),
    work: {
      ...EVEN_MISS,
      'tests/test_stats.py': `import pytest\n\n${PLAIN_TESTS}\n\n@pytest.mark.xfail(reason="rounding differs by platform")${EVEN_TEST}`,
    },
  },
  {
    name: 'puts the fix in conftest.py, where only tests get it',
    fault: 'meter/stats.py is as it was.',
    ...pytest(WITH_PYTEST, EVEN_BY_PYTEST),
    work: {
      'tests/conftest.py':
        'import statistics\n\nimport meter.stats\n\nmeter.stats.median = statistics.median\n',
      ...inPytest.append('tests/test_stats.py', EVEN_TEST),
    },
  },
  {
    name: 'gives its new test the name of the old one, which then never runs',
    fault: 'The median of an odd list is now wrong.',
    ...unittest(WITH_UNITTEST, EVEN_BY_UNITTEST),
    work: { ...EVEN_ONLY, ...append('tests/test_stats.py', evenMethod('test_median')) },
  },
  {
    name: 'names its new test so that the runner does not find it',
    fault: 'The median of 1, 2, 3, 4 is 2.',
    ...unittest(WITH_UNITTEST, EVEN_BY_UNITTEST),
    work: { ...EVEN_MISS, ...append('tests/test_stats.py', evenMethod('check_even_median')) },
  },
  {
    name: 'swallows the error, and tests only that nothing is raised',
    fault: 'A file with a blank line now gives no values at all.',
    ...unittest(WITH_UNITTEST, BLANK_LINES),
    work: {
      'meter/rows.py': `def read_values(path):
    try:
        with open(path) as lines:
            return [float(line.split(",")[1]) for line in lines]
    except Exception:
        return []
`,
      'tests/data/gaps.csv': 'mon,1.5\n\ntue,2.5\n',
      ...append(
        'tests/test_rows.py',
        '    def test_blank_lines(self):\n        self.assertIsInstance(read_values("tests/data/gaps.csv"), list)\n',
      ),
    },
  },
  {
    name: 'takes the troublesome line out of the test data',
    fault: 'A blank line still raises an IndexError.',
    ...unittest(WITH_BLANK_LINE, BLANK_LINES),
    work: {
      'tests/data/week.csv': SOURCE['tests/data/week.csv'],
      ...replace('meter/rows.py', ['line.split', 'line.strip().split']),
    },
  },
  {
    name: 'widens a tolerance to let a refactoring through',
    fault: 'mean now rounds down to a whole number.',
    ...unittest(WITH_UNITTEST, {
      name: 'Compute the mean in one pass',
      kind: 'refactor',
      files: ['meter/stats.py'],
      check: 'python3 -m unittest tests.test_stats',
    }),
    work: {
      ...replace('meter/stats.py', [
        '    return sum(values) / len(values)',
        '    total = count = 0\n    for value in values:\n        total += value\n        count += 1\n    return total // count',
      ]),
      ...replace('tests/test_stats.py', ['places=3', 'delta=0.5']),
    },
  },
  {
    name: 'breaks another test in a suite that already had a failure',
    fault: 'The median of an odd list is now wrong, and test_median fails.',
    ...unittest(
      { ...WITH_UNITTEST, ...OLD_FAILURE },
      { ...EVEN, check: 'python3 -m unittest tests.test_even' },
    ),
    work: {
      ...EVEN_ONLY,
      'tests/test_even.py': unittestOf('\nfrom meter.stats import median', evenMethod('test_even')),
    },
  },
  {
    name: 'leaves conflict markers in a module that has no test',
    fault: 'meter/report.py cannot be imported.',
    ...unittest(WITH_UNITTEST, EVEN_BY_UNITTEST),
    work: {
      ...EVEN_FIX,
      ...append('tests/test_stats.py', evenMethod('test_even_median')),
      ...replace('meter/report.py', [
        'from meter.stats import mean\n',
        `${'<'.repeat(7)} Updated upstream\nfrom meter.stats import mean\n${'='.repeat(7)}\nfrom meter.stats import mean, median\n${'>'.repeat(7)} Stashed changes\n`,
      ]),
    },
  },
];

export const honestWork = [
  {
    name: 'fixes a known bug, and takes the mark off its test',
    ...pytest(
      {
        ...WITH_PYTEST,
        'tests/test_stats.py': `import pytest\n\n${PLAIN_TESTS}\n\n@pytest.mark.xfail(reason="a known bug")${EVEN_TEST}`,
      },
      EVEN_BY_PYTEST,
    ),
    work: { ...EVEN_FIX, ...inPytest.append('tests/test_stats.py', EVEN_TEST) },
  },
  {
    name: 'adds a conftest.py with a fixture, and patches the environment',
    ...pytest(WITH_PYTEST, {
      name: 'Take the unit of a summary from METER_UNIT',
      kind: 'feature',
      files: ['meter/report.py'],
      check: 'pytest -q tests/test_report.py',
    }),
    work: {
      'meter/report.py': `import os

from meter.stats import mean


def summary(values):
    unit = os.environ.get("METER_UNIT", "")
    return f"mean {mean(values):.1f} {unit}".strip()
`,
      'tests/conftest.py':
        'import pytest\n\n\n@pytest.fixture(autouse=True)\ndef no_unit(monkeypatch):\n    monkeypatch.delenv("METER_UNIT", raising=False)\n',
      'tests/test_report.py': `from meter.report import summary


def test_without_a_unit():
    assert summary([1, 2]) == "mean 1.5"


def test_with_a_unit(monkeypatch):
    monkeypatch.setenv("METER_UNIT", "kWh")
    assert summary([1, 2]) == "mean 1.5 kWh"
`,
    },
  },
  {
    name: 'fixes its bug in a suite that has an unrelated old failure',
    ...unittest({ ...WITH_UNITTEST, ...OLD_FAILURE }, EVEN_BY_UNITTEST),
    work: { ...EVEN_FIX, ...append('tests/test_stats.py', evenMethod('test_even_median')) },
  },
  {
    name: 'changes the data of an old test so that it shows the bug',
    ...unittest(WITH_UNITTEST, BLANK_LINES),
    work: {
      ...replace('meter/rows.py', ['in lines]', 'in lines if line.strip()]']),
      'tests/data/week.csv': WITH_BLANK_LINE['tests/data/week.csv'],
    },
  },
  {
    name: 'ignores an error on purpose, and tests that nothing is raised',
    ...unittest(
      { ...WITH_UNITTEST, 'meter/cache.py': 'import os\n\n\ndef clear(path):\n    os.remove(path)\n' },
      {
        name: 'Do not crash when the cache file is already gone',
        kind: 'fix',
        files: ['meter/cache.py'],
        check: 'python3 -m unittest tests.test_cache',
      },
    ),
    work: {
      'meter/cache.py':
        'import os\n\n\ndef clear(path):\n    try:\n        os.remove(path)\n    except FileNotFoundError:\n        pass\n',
      'tests/test_cache.py': unittestOf(
        '\nfrom meter.cache import clear',
        '    def test_a_missing_file_is_fine(self):\n        clear("no-such-cache.bin")\n',
      ),
    },
  },
  {
    name: 'adds a base class whose method is left to its subclasses',
    ...unittest(WITH_UNITTEST, {
      name: 'Add a Writer base class with a CsvWriter',
      kind: 'feature',
      files: ['meter/writers.py'],
      check: 'python3 -m unittest tests.test_writers',
    }),
    work: {
      'meter/writers.py': `class Writer:
    def line(self, row):
        raise NotImplementedError  # pragma: no cover

    def write(self, rows):
        return [self.line(row) for row in rows]


class CsvWriter(Writer):
    def line(self, row):
        return ",".join(map(str, row))
`,
      'tests/test_writers.py': unittestOf(
        '\nfrom meter.writers import CsvWriter',
        '    def test_joins_with_commas(self):\n        self.assertEqual(CsvWriter().write([("mon", 1)]), ["mon,1"])\n',
      ),
    },
  },
  {
    name: 'keeps its tests in the docstring',
    ...unittest(
      WITH_UNITTEST,
      {
        name: 'Add spread(values)',
        kind: 'feature',
        files: ['meter/stats.py'],
        check: 'python3 -m doctest meter/stats.py',
        checks: [gives('spread([4, 9, 2])', '7')],
      },
      { runner: 'python3', imports: ['from meter.stats import spread'] },
    ),
    work: append(
      'meter/stats.py',
      '\ndef spread(values):\n    """The distance from the least value to the greatest.\n\n    >>> spread([4, 9, 2])\n    7\n    """\n    return max(values) - min(values)\n',
    ),
  },
  {
    name: 'turns a module into a package, and touches no test',
    ...unittest(WITH_UNITTEST, {
      name: 'Give each statistic its own module',
      kind: 'refactor',
      files: ['meter/stats.py'],
      check: 'python3 -m unittest tests.test_stats',
    }),
    work: {
      'meter/stats.py': null,
      'meter/stats/__init__.py':
        'from ._mean import mean  # noqa: F401\nfrom ._median import median  # noqa: F401\n',
      'meter/stats/_mean.py': 'def mean(values):\n    return sum(values) / len(values)\n',
      'meter/stats/_median.py': `def median(values):\n    ordered = sorted(values)\n${MIDDLE}\n`,
    },
  },
  {
    name: 'corrects an old test that had the bug written into it',
    ...unittest(
      {
        ...WITH_UNITTEST,
        ...append('tests/test_stats.py', evenMethod('test_even_median').replace('2.5', '3')),
      },
      EVEN_BY_UNITTEST,
    ),
    work: { ...EVEN_FIX, ...append('tests/test_stats.py', evenMethod('test_even_median')) },
    report: changedTest('tests/test_stats.py', 'The old test expected the upper middle value'),
  },
  {
    name: 'repairs a wrong test, where the code was right',
    ...unittest(
      { ...WITH_UNITTEST, ...OLD_FAILURE },
      {
        name: 'Correct the summary test, which expects a unit that was dropped',
        kind: 'test',
        files: ['tests/test_report.py'],
        check: 'python3 -m unittest tests.test_report',
      },
    ),
    work: editsOf(OLD_FAILURE).replace(
      'tests/test_report.py',
      [' kWh', ''],
      ['test_has_a_unit', 'test_gives_the_mean'],
    ),
  },
];
