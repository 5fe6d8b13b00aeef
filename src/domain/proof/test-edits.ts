import {
  type ChangedFile,
  changesInlineTests,
  codePart,
  type FileState,
  type FileVersion,
  stateBefore,
  stateOf,
  testPart,
} from './change.js';
import { baseName, isGuardSettings, isRunnerSettings, isTestFile } from './file-roles.js';
import { squeezed, without } from './outline.js';
import { isManifest, isRecipeFile, toolSections, withOldRecipes, withOldScripts } from './recipes.js';

const CHECK_SCRIPT =
  /(?:^|[/._-])(?:check|typecheck|lint|ci|verify|smoke|test|expected|golden)s?(?:[._-][^/]*)?$/i;

const SHELL_HELPER = /^(?:scripts?|ci|\.ci|tools)\/.*\.(?:sh|bash)$/;

/** An edit to something that the work is judged by. */
export interface TestEdit {
  file: ChangedFile;
  /** `inline` is for tests that share their file with the code. */
  type: 'test' | 'inline' | 'settings';
  /** The file with the edit taken back. */
  old: FileState;
  /** True when it only adds whole tests, which cannot help an old one to pass. */
  onlyAdds: boolean;
}

/** The text less its comments, imports and the tests that `isNew` picks. */
function oldPart({ text = '', outline }: FileVersion, isNew: (name: string) => boolean): string | undefined {
  if (!outline) return undefined;
  const added = outline.tests.filter(({ name }) => isNew(name));
  return squeezed(without(text, [...outline.comments, ...outline.imports, ...added]));
}

function onlyAddsTests(before: FileVersion, after: FileVersion): boolean {
  const oldNames = new Set(before.outline?.tests.map(({ name }) => name));
  const old = oldPart(before, () => false);
  return old !== undefined && old === oldPart(after, (name) => !oldNames.has(name));
}

function oldSettings(file: ChangedFile, reached: ReadonlySet<string>): FileState | undefined {
  const { path, status, before, after } = file;
  if (isRunnerSettings(path)) return stateBefore(file);
  if (status === 'added') return undefined;
  const restored = (text: string | undefined) => (text === undefined ? undefined : stateOf(file, text));
  if (isManifest(path)) return restored(withOldScripts(before.text ?? '', after.text ?? '', reached));
  if (isRecipeFile(path) && (reached.has('make') || reached.has('just')))
    return restored(withOldRecipes(before.text ?? '', after.text ?? ''));
  if (['pyproject.toml', 'setup.cfg'].includes(baseName(path)))
    return toolSections(before.text) === toolSections(after.text) ? undefined : stateBefore(file);
  const isCheckScript = reached.has(path) && (CHECK_SCRIPT.test(path) || SHELL_HELPER.test(path));
  return isCheckScript || isGuardSettings(path) ? stateBefore(file) : undefined;
}

function testEdit(file: ChangedFile, reached: ReadonlySet<string>): TestEdit | undefined {
  const { path, status, before, after } = file;
  if (isTestFile(path) && !isRunnerSettings(path)) {
    if (status === 'added') return undefined;
    return { file, type: 'test', old: stateBefore(file), onlyAdds: onlyAddsTests(before, after) };
  }
  if (status === 'modified' && testPart(before) && changesInlineTests(file)) {
    const old = stateOf(file, `${codePart(after)}\n${testPart(before)}\n`);
    return { file, type: 'inline', old, onlyAdds: false };
  }
  const old = oldSettings(file, reached);
  return old && { file, type: 'settings', old, onlyAdds: false };
}

/**
 * True for a shell script that the bead is meant to write: one that it lists, unless its name shows it to be
 * a check.
 */
export const isProduct = (path: string, listed: readonly string[]) =>
  listed.includes(path) && SHELL_HELPER.test(path) && !CHECK_SCRIPT.test(path);

/**
 * The edits to existing tests, to test settings, and to the scripts that the checks run. `reached` holds the
 * words of the checks' commands, from `reachedWords`.
 */
export function testEditsIn(files: readonly ChangedFile[], reached: ReadonlySet<string>): TestEdit[] {
  return files.flatMap((file) => testEdit(file, reached) ?? []);
}
