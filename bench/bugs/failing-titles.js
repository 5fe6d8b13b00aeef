// Reads the titles of the failing tests from a runner's log, without those of their groups.

const READERS = {
  vitest: /^ FAIL .* > (.+)$/gm,
  jest: /^ {2}● (?!Console$|Test suite failed to run$)(?:.* › )?(.+)$/gm,
  mocha: /^ {2}\d+\) (?:.*\n)*? *(.+):$/gm,
  // A file that does not load is reported as a test with the file's absolute path.
  'node:test': /^ *not ok \d+ - (?!\/.*\.[cm]?[jt]s$)(.+)$/gm,
  pytest: /^FAILED \S+?\.py::(?:\w+::)*(\w+(?:\[.*?\](?= - |$))?)/gm,
};

export function failingTitles(runner, log) {
  const reader = READERS[runner];
  if (!reader) throw new Error(`The runner must be one of ${Object.keys(READERS).join(', ')}.`);
  return [...log.matchAll(reader)].map(([, title]) => title.trim());
}
