import { existsSync } from 'node:fs';
import type { Context } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import { toStrictJson } from '../../domain/json.js';
import { FORMAT_VERSION, parseShape } from '../../domain/shapes/common.js';
import { Spec } from '../../domain/shapes/spec.js';
import { decodeText, MB, readIfPresent, tooLarge } from '../files/read.js';
import { cached } from './cache.js';
import { HEADER, newerFormat } from './cue-text.js';
import { ensureWorkspace, specPath, type Workspace } from './workspace.js';

export const MAX_SPEC_BYTES = 32 * MB;
const OWN_FORM = /^package intent\n+version: (\d+)\n+spec: ("[^"\n]*"): (?=\{)/;

/**
 * Parses a spec without CUE, if it is exactly in the form that intent writes. Anything else, such as a file
 * with a repeated key, gives undefined and is left to CUE.
 */
export function parseOwnForm(raw: string): unknown {
  const text = raw.replaceAll('\r\n', '\n');
  const [lead, version, label = ''] = OWN_FORM.exec(text) ?? [];
  if (lead === undefined) return undefined;
  try {
    const body = text.slice(lead.length).trimEnd();
    const spec: unknown = JSON.parse(body);
    return toStrictJson(spec, 2) === body
      ? { version: Number(version), spec: { [JSON.parse(label)]: spec } }
      : undefined;
  } catch {
    return undefined;
  }
}

function specIn(value: unknown, path: string, session: string): Spec {
  const { version, spec } = value as { version?: unknown; spec?: Record<string, unknown> | null };
  if (typeof version === 'number' && version > FORMAT_VERSION) throw newerFormat(path, version);
  const bodies = Object.values(spec ?? {});
  if (bodies.length !== 1) {
    throw new IntentError(
      'bad_spec',
      `${path} must hold one spec.`,
      `Write it as: spec: "${session}": { … }`,
    );
  }
  const fix = 'Correct the spec. `intent validate` gives the line and column.';
  return parseShape(Spec, bodies[0], { code: 'bad_spec', source: path, fix });
}

export async function readSpec(ctx: Context, workspace: Workspace, session: string): Promise<Spec> {
  const path = specPath(workspace, session);
  const bytes = readIfPresent(path, MAX_SPEC_BYTES);
  if (!bytes) throw new IntentError('spec_not_found', `${path} is missing.`, 'Restore it from git.');
  return cached(workspace, path, bytes, async () => {
    const own = parseOwnForm(decodeText(bytes, path));
    const value = own ?? (await (await import('../cue/evaluate.js')).evaluateCue(path, ctx.env));
    return specIn(value, path, session);
  });
}

export function sessionExists(session: string): IntentError {
  return new IntentError(
    'session_exists',
    `The session "${session}" already exists.`,
    'Choose another name with --session, or replace its spec with --force.',
  );
}

/** Writes a spec. An existing one is replaced only when `replace` says so. */
export async function writeSpec(
  workspace: Workspace,
  session: string,
  spec: Spec,
  replace = false,
): Promise<string> {
  const path = specPath(workspace, session);
  const checked = parseShape(Spec, spec, {
    code: 'bad_spec',
    source: 'The spec',
    fix: 'Correct that answer.',
  });
  const bytes = Buffer.from(`${HEADER}\nspec: ${toStrictJson(session)}: ${toStrictJson(checked, 2)}\n`);
  if (bytes.length > MAX_SPEC_BYTES) throw tooLarge('The spec', MAX_SPEC_BYTES);
  ensureWorkspace(workspace);
  const { replaceFile } = await import('./replace.js');
  await replaceFile(path, () => {
    if (existsSync(path) && !replace) throw sessionExists(session);
    const version = Number(/^"?version"?:\s*(\d+)/m.exec(String(readIfPresent(path, MAX_SPEC_BYTES)))?.[1]);
    if (version > FORMAT_VERSION) throw newerFormat(path, version);
    return [bytes];
  });
  return path;
}
