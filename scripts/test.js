// Usage: test.js main|system|install|unseen [arguments for vitest]
import { installAndBuild, must } from './prepare.js';

const [project, ...more] = process.argv.slice(2);
installAndBuild();
if (project === 'system' || project === 'unseen') (await import('./tools.js')).installTools();
must(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', '--project', `${project}*`, ...more]);
