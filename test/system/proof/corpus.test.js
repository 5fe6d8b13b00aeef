// The cases for node:test that test/proof/corpus.test.js leaves out.
import { FURTHER_CASES } from '../../proof/corpus/index.js';
import { testCases } from '../../proof/test-cases.js';

testCases(FURTHER_CASES);
