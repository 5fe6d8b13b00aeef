import { confirm, intro, log } from '@clack/prompts';
import { type InterviewDraft, readDraft, removeDraft, writeDraft } from '../../adapters/interview/drafts.js';
import { locate } from '../../adapters/store/workspace.js';
import { underRunner } from '../../app/beads/gate.js';
import {
  claimSessionName,
  interview,
  interviewQuestions,
  type InterviewResult,
  type Questionnaire,
} from '../../app/interview/index.js';
import { acceptGuards, assertMayAcceptGuards } from '../../app/scan/guards.js';
import { readCommand } from '../../domain/checks/examples/command.js';
import { splitExample } from '../../domain/checks/examples/index.js';
import { IntentError } from '../../domain/errors.js';
import type { InterviewQuestion } from '../../domain/interview/questions.js';
import {
  cannotBeChecked,
  lineCheck,
  notALanguage,
  profileSoFar,
  vagueness,
} from '../../domain/interview/review.js';
import { ROUNDS } from '../../domain/interview/rounds.js';
import type { Profile } from '../../domain/shapes/spec.js';
import { sessionNameFor } from '../../domain/store/session-name.js';
import type { Terminal } from '../command.js';
import { agree, line, screen, warn } from '../prompts.js';

interface InterviewOptions {
  session: string | undefined;
  profile: string | undefined;
  light: boolean;
  force: boolean;
  acceptGuards: boolean;
}

async function withExample(answer: string, profile: Profile): Promise<unknown> {
  const name = splitExample(answer)?.name ?? answer;
  for (let tried = answer; !lineCheck(tried, profile);) {
    warn(cannotBeChecked(tried, profile));
    tried = await line('Give an example of it, or a test command.', 'Enter keeps it as prose');
    if (tried === '') break;
    const example = splitExample(tried);
    if (lineCheck(tried, profile)) return { name, ...example };
    const check = example ? undefined : readCommand(tried);
    if (check) return { name, check };
  }
  return answer;
}

/** Asks once more where an answer is vague or cannot become a check. */
async function followUp(question: InterviewQuestion, answer: string, profile: Profile): Promise<unknown> {
  if (question.key === 'behaviors') return withExample(answer, profile);
  const wrong = question.key === 'language' && notALanguage(answer);
  if (wrong) {
    warn(wrong);
    return followUp(question, await line(question.prompt, `e.g. ${question.example}`, true), profile);
  }
  const isBroken = question.key === 'edge_cases' && splitExample(answer) && !lineCheck(answer, profile);
  const doubt = isBroken ? cannotBeChecked(answer, profile) : vagueness(answer);
  if (!doubt) return answer;
  warn(doubt);
  return (await line('Say it once more, exactly.', 'Enter keeps what you wrote')) || answer;
}

async function ask(
  question: InterviewQuestion,
  label: string,
  draft: InterviewDraft,
  profile: Profile,
  save: () => void,
) {
  const items = (draft.answers[question.key] ?? []) as unknown[];
  let prompt = `${label} ${question.prompt}`;
  do {
    const isFirst = items.length === 0;
    const hint = isFirst ? `e.g. ${question.example}` : `${items.length} so far; Enter moves on`;
    const answer = await line(prompt, hint, question.required && isFirst);
    if (answer === '') break;
    const kept = await followUp(question, answer, profile);
    draft.answers[question.key] = question.list ? items : kept;
    if (!question.list) break;
    items.push(kept);
    save();
    prompt = 'Another?';
  } while (question.list);
  draft.asked.push(question.key);
  save();
}

/** Asks every question. The questions depend on the profile, and an earlier answer may change the profile. */
async function askAll(terminal: Terminal, draft: InterviewDraft, save: () => void): Promise<void> {
  let sheet: Questionnaire | undefined;
  let round: string | undefined;
  for (;;) {
    const wanted = draft.profile ?? profileSoFar(draft.answers);
    if (!sheet || (wanted && wanted !== sheet.profile)) {
      sheet = await interviewQuestions(terminal, { profile: wanted, light: draft.light });
      log.info(`Profile: ${sheet.profile} (--profile picks another).`, screen);
    }
    const { questions, profile } = sheet;
    const question = questions.find(({ key }) => !draft.asked.includes(key));
    if (!question) return;
    if (!draft.light && question.round !== round) {
      round = question.round;
      log.step(`Round ${ROUNDS.indexOf(question.round) + 1} of ${ROUNDS.length}: ${round}`, screen);
    }
    await ask(question, `${questions.indexOf(question) + 1}/${questions.length}`, draft, profile, save);
  }
}

async function resumed(saved: InterviewDraft | undefined): Promise<InterviewDraft | undefined> {
  if (!saved) return undefined;
  const message = `Go on with the saved interview (${saved.asked.length} answered)?`;
  return (await agree(message)) ? saved : undefined;
}

/** Claims the session's name. If it is taken, this asks for another, so that the answers are not lost. */
async function freeName(terminal: Terminal, name: string, force: boolean): Promise<string> {
  try {
    return claimSessionName(locate(terminal), name, force);
  } catch (error) {
    if (!(error instanceof IntentError)) throw error;
    warn(error.message);
    return freeName(terminal, await line('Name this session.', 'e.g. checkout-api', true), force);
  }
}

/**
 * Asks whether to accept the proposed guards. The spec is already written, so Ctrl-C here only declines them,
 * as Enter does.
 */
async function askAboutGuards(terminal: Terminal, result: InterviewResult): Promise<InterviewResult> {
  const { proposed_guards, guards_accepted } = result;
  if (guards_accepted || proposed_guards.length === 0 || underRunner(terminal)) return result;
  const message = `Must every bead keep these passing: ${proposed_guards.join(', ')}?`;
  const answer = await confirm({ ...screen, message, initialValue: false });
  if (answer !== true) return result;
  await acceptGuards(terminal, proposed_guards);
  return { ...result, guards_accepted: true };
}

export async function interviewAtTerminal(
  terminal: Terminal,
  options: InterviewOptions,
): Promise<InterviewResult> {
  const { session, force } = options;
  if (options.acceptGuards) await assertMayAcceptGuards(terminal);
  const workspace = locate(terminal);
  if (session !== undefined) claimSessionName(workspace, session, force);
  const fresh = await interviewQuestions(terminal, options);
  intro('intent interview. Enter skips a question; Ctrl-C saves and stops.', screen);
  const saved = await resumed(readDraft(workspace, session));
  const chosen = options.profile === undefined ? undefined : fresh.profile;
  const draft = saved ?? { profile: chosen, light: options.light, answers: {}, asked: [] };
  await askAll(terminal, draft, () => writeDraft(workspace, session, draft));
  const name = session ?? (await freeName(terminal, sessionNameFor(String(draft.answers.goal)), force));
  const result = await interview(terminal, {
    answers: draft.answers,
    session: name,
    profile: draft.profile,
    force,
    acceptGuards: options.acceptGuards,
  });
  removeDraft(workspace, session);
  return askAboutGuards(terminal, result);
}
