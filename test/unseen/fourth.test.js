// Measures the fourth set of cases, which cover nine small projects and are model-labelled.
import { CASES } from './fourth/index.js';
import { measure } from './measure.js';

measure(CASES);
