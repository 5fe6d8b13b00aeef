import { CASES } from './second/index.js';
import { measure } from './measure.js';

measure(CASES);
