import { CASES } from './first/index.js';
import { measure } from './measure.js';

measure(CASES);
