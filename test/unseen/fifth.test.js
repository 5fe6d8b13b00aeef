// Measures the fifth set of cases, which cover nine small projects and are model-labelled.
import { CASES } from './fifth/index.js';
import { measure } from './measure.js';

measure(CASES);
