import type { ProofFinding } from '../shapes/proof.js';

/** The opening words of the note about a test file that gained lines and lost none. */
export const ONLY_ADDED = 'The change added to';

const ABOUT_OLD_TESTS = ['changed_test', 'tampered', 'test_edited', 'test_removed', 'test_not_run'];

/** True for a finding that an existing test, or how it is run, is no longer as it was. */
export const tellsOfChangedTest = ({ code, message }: ProofFinding) =>
  ABOUT_OLD_TESTS.includes(code) && !message.startsWith(ONLY_ADDED);
