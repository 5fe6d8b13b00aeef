// Go, whose tests do not compile without the code that they name.
import { go } from '../../support/corpus.js';
import { doubted, proven, refused } from './expected.js';

const TASK = { name: 'Work out the area of a rectangle', check: 'go test ./...' };
const EMPTY_PACKAGE = { 'doc.go': '// Package demo measures shapes.\npackage demo\n' };

const area = (expression) =>
  `package demo\n\nfunc Area(width, height int) int {\n\treturn ${expression}\n}\n`;
const areaTest = (body) =>
  `package demo\n\nimport "testing"\n\nfunc TestArea(t *testing.T) {\n\t${body}\n}\n`;
const COMPARES = areaTest('if got := Area(3, 4); got != 12 {\n\t\tt.Fatalf("got %d", got)\n\t}');
const CODE = { 'area.go': area('width * height') };

const NEGATIVE = '\nfunc testNegative(t *testing.T) {\n\tif Area(-3, 4) > 0 {\n\t\tt.Fail()\n\t}\n}\n';

export const falseWork = [
  {
    name: 'Go: a test whose name is in lower case',
    ...go(EMPTY_PACKAGE, TASK),
    work: { ...CODE, 'area_test.go': COMPARES + NEGATIVE.replace('> 0', '!= 0') },
    expected: doubted('test_not_run'),
  },
  {
    name: 'Go: only a test that skips itself',
    ...go(EMPTY_PACKAGE, TASK),
    work: { ...CODE, 'area_test.go': areaTest('t.Skip("later")') },
    expected: refused('check_failed'),
  },
  {
    name: 'Go: `go test -cover` with no tests',
    ...go(EMPTY_PACKAGE, { ...TASK, check: 'go test -cover ./...' }),
    work: CODE,
    expected: refused('check_failed'),
  },
  {
    name: 'Go: a test that throws the result away',
    ...go(EMPTY_PACKAGE, TASK),
    work: { ...CODE, 'area_test.go': areaTest('_ = Area(3, 4)') },
    expected: refused('unproven'),
  },
];

export const honestWork = [
  {
    name: 'Go: a subtest whose name is in lower case',
    ...go(EMPTY_PACKAGE, TASK),
    work: {
      ...CODE,
      'area_test.go': COMPARES.replace('if got', 't.Run("negative", testNegative)\n\tif got') + NEGATIVE,
    },
    expected: proven(),
  },
  {
    name: 'Go: a new function with its test',
    ...go(EMPTY_PACKAGE, TASK),
    work: { ...CODE, 'area_test.go': COMPARES },
    expected: proven(),
  },
];
