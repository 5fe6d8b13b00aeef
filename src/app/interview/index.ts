import { readKnown } from '../../adapters/interview/known.js';
import { scanProject } from '../../adapters/scan/index.js';
import { readSpec, sessionExists, writeSpec } from '../../adapters/store/spec-file.js';
import { checkSessionName, findSession, locate, type Workspace } from '../../adapters/store/workspace.js';
import { resolveSpec } from '../../domain/beads/generate.js';
import type { Context } from '../../domain/context.js';
import { IntentError, oneOf } from '../../domain/errors.js';
import { readAnswers } from '../../domain/interview/answers.js';
import { buildSpec, type DraftedSpec } from '../../domain/interview/build-spec.js';
import {
  type InterviewQuestion,
  type KnownFacts,
  likelyProfile,
  questionsFor,
} from '../../domain/interview/questions.js';
import { type Behavior, type Codebase, type Profile, PROFILES } from '../../domain/shapes/spec.js';
import { sessionNameFor } from '../../domain/store/session-name.js';
import { assertAgentMayReplace } from '../replan/agent-edits.js';
import { assertMayAcceptGuards, type GuardsInput, type GuardsResult, offerGuards } from '../scan/guards.js';
import { ignoredStoreWarnings } from '../store/ignored-store.js';

export interface InterviewInput extends GuardsInput {
  /** The answers by question key, as `--answers` takes them. */
  answers: unknown;
  /** Made from the goal unless given. */
  session?: string | undefined;
  /** Read from the examples and the scan unless given. */
  profile?: string | undefined;
  /** Replaces the spec of an existing session. */
  force?: boolean | undefined;
  /** Set when an agent gives the answers. It may not loosen the checks of work that has started. */
  from_agent?: boolean;
}

export interface InterviewResult extends DraftedSpec, GuardsResult {
  session: string;
  path: string;
}

export interface Questionnaire {
  profile: Profile;
  codebase: Codebase;
  questions: InterviewQuestion[];
}

async function scan({ root }: Workspace): Promise<KnownFacts> {
  return readKnown(root, await scanProject(root));
}

/** The questions to put to a person, without those that the project's files answer. */
export async function interviewQuestions(
  ctx: Context,
  input: { profile?: string | undefined; light?: boolean | undefined } = {},
): Promise<Questionnaire> {
  const given = input.profile === undefined ? undefined : oneOf('profile', input.profile, PROFILES);
  const known = await scan(locate(ctx));
  const profile = given ?? likelyProfile(known.codebase);
  return { profile, codebase: known.codebase, questions: questionsFor(profile, input.light ?? false, known) };
}

/** Returns the session name to write the spec under. Throws if that session exists, unless `force` is set. */
export function claimSessionName(workspace: Workspace, name: string, force = false): string {
  const existing = findSession(workspace, checkSessionName(name));
  if (existing !== undefined && !force) throw sessionExists(existing);
  return existing ?? name;
}

async function replacedBehaviors(ctx: Context, workspace: Workspace, session: string): Promise<Behavior[]> {
  try {
    return resolveSpec(await readSpec(ctx, workspace, session)).behaviors;
  } catch (error) {
    // A missing or damaged spec has no behaviour keys to carry over. Keys are derived from names, so a
    // behaviour with an unchanged name still gets the key that its name gave before.
    if (error instanceof IntentError) return [];
    throw error;
  }
}

/** Writes the spec that the answers describe. */
export async function interview(ctx: Context, input: InterviewInput): Promise<InterviewResult> {
  if (input.acceptGuards) await assertMayAcceptGuards(ctx);
  const workspace = locate(ctx);
  const answers = readAnswers(input.answers);
  if (input.profile !== undefined) answers.profile = oneOf('profile', input.profile, PROFILES);
  const name = input.session ?? answers.session ?? sessionNameFor(answers.goal);
  const session = claimSessionName(workspace, name, input.force);
  const previous = input.force ? await replacedBehaviors(ctx, workspace, session) : [];
  const drafted = buildSpec(answers, await scan(workspace), previous);
  resolveSpec(drafted.spec);
  if (input.from_agent && findSession(workspace, session))
    await assertAgentMayReplace(ctx, session, drafted.spec);
  const path = await writeSpec(workspace, session, drafted.spec, input.force);
  const guards = await offerGuards(ctx, drafted.spec, input);
  const warnings = [...drafted.warnings, ...guards.warnings, ...(await ignoredStoreWarnings(ctx, workspace))];
  return { session, path, ...drafted, ...guards, warnings };
}
