// The cases that are marked `core`. test/system/proof/ runs the rest of the corpus.
import { CORE_CASES } from './corpus/index.js';
import { testCases } from './test-cases.js';

testCases(CORE_CASES);
