import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

const shared = {
  // Time limits only catch hangs. Speed is measured by `npm run bench`.
  testTimeout: 120_000,
  hookTimeout: 300_000,
  expect: { poll: { timeout: 60_000 } },
  setupFiles: ['test/support/setup.js'],
  // Node loads the built library as it does for a user.
  server: { deps: { external: [/\/dist\/index\.js$/] } },
};

/** These start dozens of processes at once, which would starve any test beside them. */
const CROWDED = ['test/system/store/many-writers.test.js'];

/** Those that a command selects run one after another, in this order. */
const PROJECTS = [
  {
    name: 'main',
    include: ['test/**/*.test.js'],
    exclude: ['test/{system,install,unseen,fixtures}/**'],
    // This is twice the cores of CI, since a test often waits for the disk, a lock or a server.
    maxWorkers: 4,
    // No test replaces a module, so a worker loads each one once and keeps it for its next file.
    isolate: false,
  },
  { name: 'system', include: ['test/system/**/*.test.js'], exclude: CROWDED, maxWorkers: 3 },
  { name: 'system-alone', include: CROWDED },
  { name: 'unseen', include: ['test/unseen/**/*.test.js'] },
  { name: 'install', include: ['test/install/**/*.test.js'], testTimeout: 600_000 },
];

const isCorpus = ({ moduleId }) => moduleId.endsWith('corpus.test.js');

/** Vitest starts the largest files first. A corpus is the smallest and takes longest, so it would end on one core. */
class CorpusFirst extends BaseSequencer {
  async sort(files) {
    const sorted = await super.sort(files);
    return [...sorted.filter(isCorpus), ...sorted.filter((file) => !isCorpus(file))];
  }
}

export default defineConfig({
  test: {
    sequence: { sequencer: CorpusFirst },
    projects: PROJECTS.map((project, groupOrder) => ({
      test: { ...shared, ...project, sequence: { groupOrder } },
    })),
  },
});
