// The cases for other test runners and languages.
import { OTHER_TOOLS_CASES } from '../../proof/corpus/index.js';
import { testCases } from '../../proof/test-cases.js';

testCases(OTHER_TOOLS_CASES);
