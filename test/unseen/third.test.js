// Measures the third set of cases, which cover nine small projects and are model-labelled.
import { CASES } from './third/index.js';
import { measure } from './measure.js';

measure(CASES);
