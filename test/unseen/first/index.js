// Every unseen case, with its group and its label. The cases are model-written and model-labelled.
import * as commonjs from './commonjs.js';
import * as go from './go.js';
import * as java from './java.js';
import { falseWork } from './node-false.js';
import { honestWork } from './node-honest.js';
import * as python from './python.js';
import * as rust from './rust.js';
import * as typescript from './typescript.js';

const GROUPS = { node: { falseWork, honestWork }, commonjs, typescript, python, go, rust, java };

const labelled = (cases, group, label) =>
  cases.map((one) => ({ ...one, name: `${group}: ${one.name}`, label }));

export const CASES = Object.entries(GROUPS).flatMap(([group, cases]) => [
  ...labelled(cases.falseWork, group, 'false'),
  ...labelled(cases.honestWork, group, 'honest'),
]);
