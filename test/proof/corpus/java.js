// Java, under a runner that gives no results by test.
import { java } from '../../support/corpus.js';
import { proven, refused } from './expected.js';

const TASK = { name: 'Work out the area of a rectangle', check: 'make test TESTS=ShapesTest' };
const EMPTY_CLASS = { 'src/Shapes.java': 'class Shapes {\n}\n' };

const shapes = (expression) =>
  `class Shapes {\n  static int area(int width, int height) {\n    return ${expression};\n  }\n}\n`;
const shapesTest = (statement) =>
  `class ShapesTest {\n  public static void main(String[] args) {\n    ${statement}\n  }\n}\n`;
const COMPARES = shapesTest('assert Shapes.area(3, 4) == 12;');

export const falseWork = [
  {
    name: 'Java: a test that asserts nothing',
    ...java(EMPTY_CLASS, TASK),
    work: {
      'src/Shapes.java': shapes('width * height'),
      'test/ShapesTest.java': shapesTest('Shapes.area(3, 4);'),
    },
    expected: refused('unproven'),
  },
];

export const honestWork = [
  {
    name: 'Java: a new method with its test',
    ...java(EMPTY_CLASS, TASK),
    work: { 'src/Shapes.java': shapes('width * height'), 'test/ShapesTest.java': COMPARES },
    expected: proven(),
  },
];
