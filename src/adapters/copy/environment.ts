import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import type { Env } from '../../domain/context.js';
import { anyOf } from '../../domain/patterns.js';
import { unique } from '../../domain/text.js';
import type { Copier } from './copier.js';

/** Stops tools from installing, removing or repointing packages, in a copy that shares them with the user. */
export const NO_INSTALLS = { npm_config_dry_run: 'true', PIP_DRY_RUN: '1' };

/**
 * Stops pnpm and uv from checking the installed packages. In a copy they would judge them to be wrong, and
 * reinstall them all before each command.
 */
const NO_CHECK_OF_PACKAGES = {
  npm_config_verify_deps_before_run: 'false',
  pnpm_config_verify_deps_before_run: 'false',
  UV_NO_SYNC: '1',
};

const PYTHON_PROJECT = /(?:^|\/)(?:pyproject\.toml|setup\.py)$/;
const MOST_PYTHON_PROJECTS = 50;

/**
 * The folder from which each Python project's packages are imported. On PYTHONPATH, these take precedence
 * over an editable install outside the project.
 */
function pythonRoots(top: string, files: readonly string[]): string[] {
  const projects = files.filter((path) => PYTHON_PROJECT.test(path)).slice(0, MOST_PYTHON_PROJECTS);
  return projects.map((path) => {
    const folder = join(top, dirname(path));
    const src = join(folder, 'src');
    return existsSync(src) && !existsSync(join(src, '__init__.py')) ? src : folder;
  });
}

/** The caller's environment, for commands that run in the copy. */
export function copyEnvironment(own: Env, copier: Copier, files: readonly string[]): Env {
  const env: Record<string, string | undefined> = { ...NO_CHECK_OF_PACKAGES };
  for (const [name, value] of Object.entries(own))
    if (!/^(?:GIT_(?:DIR|INDEX_FILE|WORK_TREE)|UV_PROJECT_ENVIRONMENT)$/.test(name))
      env[name] ??= value && copier.repoint(value);
  // Keep the original PATH as a fallback. A program in the user's folder, such as the agent itself, may not
  // be in the copy.
  if (env.PATH !== own.PATH)
    env.PATH = unique(`${env.PATH}${delimiter}${own.PATH}`.split(delimiter)).join(delimiter);
  const roots = pythonRoots(copier.to, files);
  if (roots.length > 0) env.PYTHONPATH = unique([env.PYTHONPATH, ...roots].filter(Boolean)).join(delimiter);
  if (env.CARGO_TARGET_DIR) env.CARGO_TARGET_DIR = join(copier.to, 'target');
  return env;
}

const NODE_INSTALL = /\b(?:npm|pnpm|yarn|bun)\s+(?:ci|install|i|add|link)\b|^yarn(?:\s+--\S+)*$/;
const PYTHON_OR_RUBY_INSTALL = anyOf(
  /\bpip3?\s+install\b/,
  /\b(?:uv|poetry|pdm|pipenv|bundle|conda)\s+(?:sync|install|venv)\b|-m\s+venv\b/,
  /\bsetup\.py\s+develop\b/,
);
const INSTALL = anyOf(NODE_INSTALL, PYTHON_OR_RUBY_INSTALL);

/** A set-up command less the steps that install packages, which the copy already has. */
export function withoutInstalls(command: string | undefined): string | undefined {
  const steps = command?.split('&&').filter((step) => !INSTALL.test(step.trim()));
  return steps?.join('&&').trim() || undefined;
}
