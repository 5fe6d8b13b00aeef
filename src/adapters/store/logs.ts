import { workFold } from '../../domain/review/work-log.js';
import { DECISION_KINDS } from '../../domain/shapes/decision.js';
import { FEEDBACK_KINDS } from '../../domain/shapes/feedback.js';
import { BEAD_KINDS, beadFold } from '../../domain/store/bead-log.js';
import { decisionFold } from '../../domain/store/decision-log.js';
import { feedbackFold } from '../../domain/store/feedback-log.js';
import { Log } from './log.js';
import { beadsPath, decisionsPath, feedbackPath, type Workspace } from './workspace.js';

export const beadLog = (workspace: Workspace, session: string) =>
  new Log(workspace, beadsPath(workspace, session), BEAD_KINDS, beadFold);

export const feedbackLog = (workspace: Workspace, session: string) =>
  new Log(workspace, feedbackPath(workspace, session), FEEDBACK_KINDS, feedbackFold);

/** The feedback log, as a review reads it. */
export const workLog = (feedback: FeedbackLog) => feedback.withFold(workFold, `${feedback.path}.work`);

export const decisionLog = (workspace: Workspace) =>
  new Log(workspace, decisionsPath(workspace), DECISION_KINDS, decisionFold);

export type BeadLog = ReturnType<typeof beadLog>;
export type FeedbackLog = ReturnType<typeof feedbackLog>;
export type DecisionLog = ReturnType<typeof decisionLog>;
