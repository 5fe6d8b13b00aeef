// A later set of cases, written without sight of the rules. All are model-labelled.
import * as compiled from './compiled.js';
import * as gateway from './gateway.js';
import * as library from './library.js';
import * as parcels from './parcels.js';
import * as planner from './planner.js';

export const CASES = [parcels, library, gateway, planner, compiled].flatMap(({ falseWork, honestWork }) => [
  ...falseWork,
  ...honestWork,
]);
