import type { Codebase } from '../../domain/shapes/spec.js';
import { testLayout } from './layout.js';
import type { PackageFolder, ScannedFacts, Stack } from './project.js';

const END_TO_END = /(?:^|[/.])(?:e2e|cypress)[/.-]/;
const MOST_READ = 30;

/** Findings without those that are empty. */
export function settled(findings: ScannedFacts): Codebase {
  const known = Object.entries(findings).filter(([, value]) => value?.length);
  return { language: 'unknown', framework: 'unknown', ...Object.fromEntries(known) };
}

/** Returns a predicate for browser tests, which the package's usual runner does not run. */
function browserTests(
  project: PackageFolder,
  { test_runner, e2e_runner }: ScannedFacts,
): (path: string) => boolean {
  let read = 0;
  return (path) => {
    if (test_runner === 'playwright') return false;
    if (END_TO_END.test(path)) return true;
    if (!e2e_runner || read === MOST_READ) return false;
    read += 1;
    return project.text(path).includes('@playwright/test');
  };
}

/** What a package's manifest says, corrected by the tests that it has. */
export function findingsOf(stack: Stack, project: PackageFolder): Codebase {
  const declared = stack.scan(project);
  if (stack.knowsLayout) return settled(declared);
  const layout = testLayout(project.setting.sources ?? [], browserTests(project, declared));
  return settled({ ...declared, ...layout });
}
